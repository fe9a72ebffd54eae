"""Real names on small phones: every name can be read, and nothing that scores is hidden."""

import pytest
from playwright.sync_api import expect

from tests.support import table
from tests.support.browser import PHONE, SMALL, flaws
from tests.support.tour import scopa_screens

FAMILY = ("Nonna Pina", "Zio Gennaro", "Maria Grazia", "Maria Teresa")
SIX = (*FAMILY, "Massimiliano", "Alessandra")
PAIRS = ("Nonna Pina+Maria Grazia", "Zio Gennaro+Maria Teresa")
EVERY_POINT = {"napola": True, "re_bello": True, "bonus_points": True}

CUT_OFF = """() => [...document.querySelectorAll(
    ".names > *, .name > *, .who, .closer-key span, .hand-head h2, .turn b, .standing span")]
  .filter((name) => {
    const text = document.createRange();
    text.selectNodeContents(name);
    const box = name.closest("button, label, li, p, a, section, table, form").getBoundingClientRect();
    const { left, right, width } = text.getBoundingClientRect();
    const room = name.closest(".staggered") ? { left: 0, right: innerWidth } : box;
    return width && (left < room.left - 1 || right > room.right + 1 || name.textContent.includes("…"));
  }).map((name) => name.outerHTML)"""
ALL_POINTS_IN_VIEW = """() => [...document.querySelectorAll("[name^=points-]")].every((field) => {
  const { left, top, width, height } = field.getBoundingClientRect();
  return document.elementFromPoint(left + width / 2, top + height / 2) === field;
})"""


@pytest.mark.parametrize(("size", "language"), [(PHONE, "en"), (SMALL, "it")])
def test_every_name_is_whole_on_every_screen_of_scopa(new_phone, circle, size, language):
    page = new_phone(circle.key, size=size, language=language)
    for sides in (FAMILY[2:], PAIRS, FAMILY[1:], FAMILY, SIX):
        game = circle.start("scopa", *sides, **EVERY_POINT)
        circle.play(game, points=[1] * len(sides))
        table.open_sheet(page, game)
        assert {screen: cut for screen in scopa_screens(page) if (cut := page.evaluate(CUT_OFF))} == {}
        table.mode(page, "points")
        assert page.evaluate(CUT_OFF) == []
    page.goto(f"/games/{game}/large")
    assert page.evaluate(CUT_OFF) == []
    page.goto("/")
    assert page.evaluate(CUT_OFF) == []


def test_the_family_plays_a_round_and_is_led_to_the_napola(new_phone, circle):
    page = table.open_sheet(new_phone(circle.key, size=SMALL), circle.start("scopa", *PAIRS, **EVERY_POINT))
    expect(page.locator(".turn")).to_have_text("Nonna Pina deals · Zio Gennaro plays first")
    table.sweep(page, "Maria Teresa")
    table.scopa_winners(page, "Grazia", "Grazia", "Grazia", "Teresa")
    table.choose(page, "Re bello", "Teresa")
    napola = page.get_by_label("Napola: Nonna Pina and Maria Grazia")
    expect(napola).to_be_in_viewport(ratio=0.99)
    napola.select_option("3")
    table.save(page, 6, 3)
    page.get_by_role("button", name="Undo round 1").tap()
    table.expect_totals(page, 0, 0)


def test_three_are_asked_for_the_primiera_one_card_at_a_time_and_can_change_one(new_phone, circle):
    names = FAMILY[1:]
    page = table.open_sheet(new_phone(circle.key, size=SMALL), circle.start("scopa", *names))
    table.scopa_winners(page, "Gennaro", "Teresa")
    table.tap(page, "Count the Primiera for me")
    for suit, held in {"coins": "7 6 5", "cups": "J J 7", "swords": "6 7 none", "batons": "2 7 6"}.items():
        ranks = dict(zip(held.split(), names, strict=True))
        table.has_seven(page, ranks["7"])
        for name, rank in zip(names, held.split(), strict=True):
            if rank != "7":
                expect(page.locator("[data-best]:visible")).to_contain_text(f"{name}: the best card in {suit}?")
                expect(page.locator("[data-best]:visible")).to_be_in_viewport(ratio=1)
                table.best_card(page, name, rank)
    sums = page.locator("[data-sum] strong")
    expect(sums).to_have_text(["61", "70", "–"])
    assert flaws(page) == []
    table.tap(page, "Maria Teresa, swords")
    table.best_card(page, "Maria Teresa", 5)
    expect(sums).to_have_text(["61", "70", "69"])
    table.save(page, 2, 1, 1)


@pytest.mark.parametrize("size", [PHONE, SMALL])
def test_with_six_each_hand_has_its_name_its_keys_and_the_way_on_in_view(new_phone, circle, size):
    page = table.open_sheet(new_phone(circle.key, size=size), circle.start("scala40", *SIX, preset="traditional"))
    assert page.evaluate(CUT_OFF) == []
    assert page.locator("#entry").bounding_box()["height"] < 0.4 * size[1]
    table.closed(page, SIX[0])
    for name in SIX[1:]:
        expect(page.get_by_role("heading", name=name, level=2)).to_be_in_viewport(ratio=1)
        assert page.evaluate("document.documentElement.scrollHeight") == size[1]
        table.hand(page, name, "K")
        expect(page.locator(".foot .go:visible")).to_be_in_viewport(ratio=1)
        assert page.evaluate(CUT_OFF) == []
        if name != SIX[-1]:
            table.tap(page, "Next:")
    table.save(page, 0, *[10] * 5)


def test_a_correction_that_changes_much_for_six_leaves_its_fields_in_view_and_its_names_whole(new_phone, circle):
    game = circle.start("scala40", *SIX, limit=101)
    for points in ([0, 60, 45, 55, 90, 11], [5, 35, 0, 20, 30, 7]):
        circle.play(game, points=points)
    page = new_phone(circle.key, size=SMALL)
    page.goto(f"/games/{game}/rounds/{circle.saved(game).sheet.rounds[1].id}/correct")
    for name, points in zip(SIX[1:5], ("45", "70", "50", "3"), strict=True):
        page.get_by_label(f"Points: {name}").fill(points)
    expect(page.locator(".would-change")).to_contain_text("Massimiliano 120 → 93")
    page.evaluate("scrollTo(0, 0)")
    page.wait_for_function(ALL_POINTS_IN_VIEW)
    assert [name.bounding_box()["height"] < 20 for name in page.locator(".sums .who").all()] == [True] * 6
    table.save(page, 5, 105, 115, 105, 93, 18)


def test_one_of_three_may_sit_out_at_scopa_but_not_one_of_two(circle):
    refused = circle.offer(circle.start("scopa", "Anna", "Bruno"), points=[3, None])
    assert (refused.status_code, refused.json["error"]["code"]) == (422, "too_few_playing")
    assert circle.play(circle.start("scopa", *FAMILY[:3]), points=[3, None, 1])["totals"] == [3, 0, 1]


def test_a_total_of_ten_digits_is_too_large_and_no_card(circle, owner):
    game = circle.start("scala40", "Anna", "Bruno")
    anna, bruno = circle.saved(game).sheet.side_ids
    said = owner.post(f"/games/{game}/preview", {"closer": anna, f"hand-{bruno}": "1234567890"}).text
    assert "1234567890 is far too large a number." in said
