"""Italian cards look like Italian cards."""

import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from companion.web.shared.assets import assets

PIPS = {"coins": "#coin", "cups": "#cup", "swords": "#sword", "batons": "#baton"}
COURTS = {8: "#fante", 9: "#cavallo", 10: "#re"}


@pytest.mark.parametrize("suit", PIPS)
def test_a_number_card_has_as_many_pips_as_it_says_and_a_court_holds_one(suit):
    pack = ElementTree.fromstring(assets()["italian.svg"].body)
    parts = {card.get("id"): [part.get("href") for part in card] for card in pack}
    assert [parts[f"{suit}-{number}"].count(PIPS[suit]) for number in range(2, 11)] == [2, 3, 4, 5, 6, 7, 1, 1, 1]
    assert {number: parts[f"{suit}-{number}"][0] for number in COURTS} == COURTS
    assert parts[f"{suit}-1"]


@pytest.mark.parametrize("path", ["/referee?game=scopa", "/rules/scopa"])
def test_no_italian_card_has_a_letter(phone, path):
    phone.goto(path)
    assert set(phone.locator(".face").all_text_contents()) == {str(number) for number in range(1, 11)}


def test_the_pack_is_fetched_with_the_first_large_card_which_keeps_its_spoken_name(phone):
    phone.goto("/referee?game=scopa")
    assert "italian.svg" not in phone.content()
    phone.tap("[name=tap][value=Qs]")
    card = phone.locator(".laid .pictured")
    expect(card).to_have_attribute("aria-label", "knight of swords")
    expect(card.locator("use")).to_have_attribute("href", re.compile("italian.svg#swords-9$"))


def test_french_cards_keep_their_letters(phone):
    phone.goto("/")
    phone.get_by_text("French suits").tap()
    expect(phone.locator(".tile").first.locator(".face")).to_have_text(["9Q", "10K", "7"])
    expect(phone.locator(".pictured")).to_have_count(0)
