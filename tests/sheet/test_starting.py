"""The new-game form and opening a link, in a browser."""

from playwright.sync_api import expect

from tests.support.browser import flaws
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
