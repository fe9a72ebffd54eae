"""The new-game form and opening a link, in a browser."""

import re

from playwright.sync_api import expect

from tests.support.browser import flaws
from tests.support.forms import form_at
from tests.support.table import expect_totals, type_names

FOUR = ["Nonna Pina", "Zio Gennaro", "Maria Grazia", "Maria Teresa"]


def test_four_names_make_two_boxes_and_a_preset_keeps_napola(new_phone, circle):
    page = new_phone(circle.key)
    page.goto("/new/scopa")
    type_names(page, *FOUR)
    expect(page.get_by_role("group", name="Team 1", exact=True)).to_contain_text("Nonna Pina & Maria Grazia")
    page.get_by_label("Each alone").tap()
    expect(page.locator("[data-team]:visible")).to_have_count(0)
    page.get_by_label("Two teams").tap()
    page.get_by_label("Name of team 1").fill("Le Nonne")
    page.get_by_text("More house rules").tap()
    page.check("[name='rules.napola']")
    page.fill("[name='rules.target']", "16")
    page.get_by_label("Scientifico", exact=True).tap()
    expect(page.locator("[data-preset-line]")).to_contain_text("choice for: Play to. Your own rules stay: Napola.")
    page.get_by_role("button", name="Draw lots").tap()
    expect(page.locator("[data-drawn]")).to_be_visible()
    assert not flaws(page)
    page.locator(".pinned .go").tap()
    expect_totals(page, 0, 0)
    sheet = circle.sheet(page.url.rpartition("/")[2])
    assert (sheet["teams"], sheet["rules"]["napola"], sheet["rules"]["target"]) == (["Le Nonne", None], True, 21)


def test_teams_are_dropped_when_the_names_no_longer_make_them(phone):
    phone.goto("/new/plain?preset=briscola")
    type_names(phone, *FOUR, "Ugo")
    phone.locator(".pinned .go").tap()
    expect_totals(phone, 0, 0, 0, 0, 0)

    phone.goto("/new/scopa")
    type_names(phone, *FOUR)
    type_names(phone, *FOUR[:3], "")
    phone.locator(".pinned .go").tap()
    expect_totals(phone, 0, 0, 0)


def test_a_folded_group_says_what_differs_from_the_preset(phone, circle):
    game = circle.start("scala40", "Anna", "Bruno", preset="traditional", jokers_per_meld=2, unopened_penalty=None)
    phone.goto(f"/games/{game}/rules")
    differs = phone.locator("[data-differs]")
    expect(differs).to_have_text(["Flat penalty for never opening: count the cards", "", "Jokers in a meld: 2", ""])
    expect(phone.get_by_label("Flat penalty for never opening")).to_be_visible()
    expect(phone.get_by_label("Open with the discard")).to_be_hidden()
    phone.get_by_text("Opening and discards").tap()
    phone.get_by_label("Open with the discard").tap()
    expect(differs.nth(1)).to_have_text("Open with the discard: no")
    assert flaws(phone) == []
    phone.get_by_role("button", name="Drop my own rules").tap()
    expect(differs).to_have_text([""] * 4)


def test_the_group_that_holds_a_refused_rule_opens_by_itself(owner):
    def open_groups(page):
        return re.findall(r'<details class="rule-group" open>\s*<summary><span[^>]*>([^<]+)', page.text)

    assert "More house rules" not in open_groups(owner.get("/new/scopa"))
    form = form_at(owner, "/new/scopa", "Start the game").fill({"name": ["Anna", "Bruno"], "rules.deal": "9"})
    assert open_groups(form.send()) == ["More house rules", "Extra points", "The deal and the queen"]


def test_each_game_that_home_names_is_one_tap_away(owner):
    links = re.findall(r'href="(/new/plain\?preset=\w+)">(\w+)', owner.get("/").text)
    assert [name for _address, name in links] == ["Briscola", "Tressette", "Burraco", "Ramino"]
    assert all(f"{name} New game" in owner.read(address) for address, name in links)
