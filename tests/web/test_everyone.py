"""Fit for everyone at the table: any size of phone or text, either theme, a keyboard, a slow connection."""

import pytest
from playwright.sync_api import expect

from tests.support import table
from tests.support.browser import PHONE, SMALL, flaws
from tests.support.tour import LONG_NAMES, NAMES, tour


@pytest.mark.parametrize(
    ("language", "dark", "size", "names"), [("en", False, PHONE, NAMES), ("it", True, SMALL, LONG_NAMES)]
)
def test_no_screen_has_a_flaw(new_phone, circle, language, dark, size, names):
    page = new_phone(circle.key, language=language, dark=dark, size=size)
    assert {screen: found for screen in tour(page, circle, names) if (found := flaws(page))} == {}


def test_the_notices_of_a_clash_and_of_a_lost_connection_have_no_flaw(new_phone, circle):
    game = circle.start("scopa", *LONG_NAMES[:2])
    page = table.open_sheet(new_phone(circle.key, dark=True, size=SMALL), game)
    page.context.set_offline(True)
    table.scopa_winners(page, *["Massimiliano"] * 4)
    page.tap("#save")
    expect(page.locator("#link-state")).to_have_text("No connection")
    assert flaws(page) == []
    circle.play(game, points=[1, 3])
    page.context.set_offline(False)
    expect(page.locator(".compare")).to_be_visible()
    assert flaws(page) == []


def test_a_round_of_each_game_is_entered_by_keyboard_alone_and_its_totals_are_announced(phone, circle):
    def press(*keys):
        for key in keys:
            phone.keyboard.press(key)

    def tab_to(selector):
        for _ in range(40):
            press("Tab")
            if phone.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"{selector} cannot be reached")

    table.open_sheet(phone, circle.start("scopa", "Anna", "Bruno"))
    tab_to("[name=won-carte]")
    press("Space")
    tab_to("[name=won-denari]")
    press("Space", "Tab", "ArrowRight", "Tab", "ArrowRight")
    tab_to("#save")
    press("Enter")
    expect(phone.locator("#said")).to_have_text("Scores now: Anna 2. Bruno 1.")

    table.open_sheet(phone, circle.start("scala40", "Anna", "Bruno"))
    tab_to("[data-closer]")
    press("Enter", "k", "7", "7", "Backspace")
    tab_to("#save")
    press("Enter")
    table.expect_totals(phone, 0, 17)


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_a_scopa_and_a_win_get_a_flourish_unless_motion_is_reduced(new_phone, circle, motion, moves):
    game = circle.start("scopa", "Anna", "Bruno", target=5)
    page = table.open_sheet(new_phone(circle.key, reduced_motion=motion), game)
    table.sweep(page, "Anna")
    expect(page.locator(".step .art").first).to_have_css("animation-name", "sweep" if moves else "none")
    table.scopa_winners(page, *["Anna"] * 4)
    page.tap("#save")
    expect(page.locator(".spark").first).to_have_css("animation-name", "twinkle" if moves else "none")


@pytest.mark.parametrize("first", ["/", "sheet", "/referee?game=scala40", "/rules/scala40", "/rules/scopa"])
def test_a_first_visit_costs_at_most_100_kb_and_the_next_only_its_page(phone, circle, first):
    path = f"/games/{circle.start('scopa', 'Anna', 'Bruno')}" if first == "sheet" else first

    def sent():
        phone.goto(path, wait_until="networkidle")
        entries = phone.evaluate("performance.getEntries().map((each) => [each.name, each.transferSize])")
        return {name: size for name, size in entries if size and "/live?" not in name and "/preview" not in name}

    sizes = sent()
    assert {"js", "css", "svg"} <= {name.partition("#")[0].rpartition(".")[2] for name in sizes}
    assert sum(sizes.values()) <= 100_000, sizes
    assert list(sent()) == [phone.url]
