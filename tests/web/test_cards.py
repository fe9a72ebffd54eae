"""Italian cards look like Italian cards, and French cards like French ones."""

import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from companion.web.shared.assets import assets

PIPS = {"coins": "#coin", "cups": "#cup", "swords": "#sword", "batons": "#baton"}
COURTS = {8: "#fante", 9: "#cavallo", 10: "#re"}


def choose(phone, server, suits):
    phone.context.add_cookies([{"name": "companion_suits", "value": suits, "url": server}])


@pytest.mark.parametrize("suit", PIPS)
def test_a_number_card_has_as_many_pips_as_it_says_and_a_court_holds_one(suit):
    pack = ElementTree.fromstring(assets()["italian.svg"].body)
    parts = {card.get("id"): [part.get("href") for part in card] for card in pack}
    assert [parts[f"{suit}-{number}"].count(PIPS[suit]) for number in range(2, 11)] == [2, 3, 4, 5, 6, 7, 1, 1, 1]
    assert {number: parts[f"{suit}-{number}"][0] for number in COURTS} == COURTS
    assert parts[f"{suit}-1"]


@pytest.mark.parametrize("path", ["/referee?game=scopa", "/rules/scopa"])
def test_no_italian_card_has_a_letter(phone, server, path):
    choose(phone, server, "italian")
    phone.goto(path)
    assert set(phone.locator(".face").all_text_contents()) == {str(number) for number in range(1, 11)}


def test_the_pack_is_fetched_with_the_first_large_card_which_keeps_its_spoken_name(phone, server):
    choose(phone, server, "italian")
    phone.goto("/referee?game=scopa")
    assert "italian.svg" not in phone.content()
    phone.tap("[name=tap][value=Qs]")
    card = phone.locator(".laid .pictured")
    expect(card).to_have_attribute("aria-label", "knight of swords, captures as 9")
    expect(card.locator("use")).to_have_attribute("href", re.compile("italian.svg#swords-9$"))


@pytest.mark.parametrize("suit", ["hearts", "diamonds", "spades", "clubs"])
def test_a_french_card_has_as_many_pips_as_it_says_and_a_court_has_two_heads(suit):
    pack = ElementTree.fromstring(assets()["french.svg"].body)
    parts = {each.get("id"): [part.get("href") for part in each] for each in pack.iter()}
    assert [parts[f"{suit}-{rank}"].count(f"#{suit[:-1]}") for rank in ("A", *range(2, 11))] == list(range(1, 11))
    for letter, court in (("J", "#jack"), ("Q", "#queen"), ("K", "#king")):
        assert (parts[f"{suit}-{letter}"][0], parts[letter].count(court)) == (f"#{letter}", 2)


@pytest.mark.parametrize(("rules", "jack", "queen"), [("", "8", "9"), ("&queen_is_eight=true", "9", "8")])
def test_a_french_court_keeps_its_letter_and_notes_what_it_captures_as(phone, server, rules, jack, queen):
    choose(phone, server, "french")
    phone.goto(f"/referee?game=scopa&ask=captures&played=Jh&table=Qs{rules}")
    for letter, name, number in (("J", "jack of hearts", jack), ("Q", "queen of spades", queen)):
        large, small = phone.get_by_role("img", name=f"{name}, captures as {number}").all()[:2]
        expect(large.locator("text").first).to_have_text(letter)
        expect(small.locator("span")).to_have_text(letter)
        assert [card.locator("small").inner_text() for card in (large, small)] == [number, number]
