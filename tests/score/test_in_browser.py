"""The page that a score's link opens, and the code as a camera sees it."""

import pytest
from playwright.sync_api import expect

from companion.transfer.score_link.fragment import FOR_A_CHAT, write_fragment
from companion.transfer.score_link.game import open_link
from companion.transfer.score_link.packing import pack_plain
from tests.score.camera import photo, scan
from tests.score.games import SENT, SIX, busy_game, fragment_of, link_to, long_game
from tests.support.browser import PHONE, SMALL, flaws


def address(circle, game):
    return f"/score#{fragment_of(link_to(circle, game))}"


def spoken(page, selector):
    """The text of each match as a screen reader meets it, cell by cell."""
    script = """(all) => all.map((each) => [...each.children].map((part) =>
      [...part.childNodes].filter((node) => node.ariaHidden !== "true").map((node) => node.textContent).join("")
    ).join(" | "))"""
    return page.locator(selector).evaluate_all(script)


@pytest.mark.parametrize("spelling", ["for_a_chat", "for_a_code"])
def test_a_link_that_was_sent_shows_its_board_and_its_rounds(new_phone, spelling):
    page = new_phone(timezone_id="Europe/Rome")
    page.goto(f"/score#{SENT[spelling]}")
    expect(page.locator("header")).to_have_text("Scala 40 limit 121 · after round 3")
    assert spoken(page, ".shown-board li") == ["Anna | 52", "Bruno | 37", "Niccolò | 127 | out", "Dario | 16"]
    assert spoken(page, "tr") == [
        "Round | Anna | Bruno | Niccolò | Dario",
        "Round 1 | 0 | 12 | 130 | not in play",
        "Niccolò came back in at 12",
        "Dario joined at 12",
        "Penalty for Bruno: +25 · Looked at the stock",
        "Round 2 | 20 | 0 | 115 | sat out",
        "Round 3 | 32 | 0 | not in play | 4",
        "Totals | 52 | 37 | 127 | 16",
    ]
    expect(page.locator(".shown-when")).to_contain_text("Snapshot of Jan 2, 2027, 8:")
    expect(page.locator(".shown-when")).to_contain_text("It does not update.")


def test_a_second_link_in_the_same_tab_shows_its_own_game_and_a_cut_one_shows_none(new_phone, circle):
    pairs = circle.start("scopa", "Anna+Carla", "Bruno+Dario")
    circle.play(pairs, points=[12, 7])
    page = new_phone(language="it")
    page.goto(address(circle, busy_game(circle)))
    expect(page.locator("h1")).to_have_text("Scala 40")
    page.goto(whole := address(circle, pairs))
    expect(page.locator("h1")).to_have_text("Vincono Anna e Carla")
    assert spoken(page, ".shown-board li") == ["Anna e Carla | 12 | vittoria", "Bruno e Dario | 7"]
    expect(page.locator("a[data-keep]")).to_have_attribute("href", f"/score/keep#{fragment_of(whole)}")
    not_a_game = write_fragment(pack_plain([1, None, False, None, False, [7], [], 0, []]), FOR_A_CHAT)
    swapped = whole[:40] + "xy"[whole[40] == "x"] + whole[41:]
    for damaged in (whole[:-1], whole[:-11], swapped, "/score#", f"/score#{not_a_game}"):
        page.goto(whole)
        expect(page.locator("table")).to_be_visible()
        page.goto(damaged)
        expect(page.get_by_role("alert")).to_contain_text("tagliato o rovinato")
        expect(page.locator("table, .shown-board, a")).to_have_count(0)
    assert flaws(page) == []
    page.goto(whole.replace("#1", "#2"))
    expect(page.get_by_role("alert")).to_contain_text("più recente")


def test_a_link_opens_whatever_a_chat_put_in_it_and_from_the_box_for_any_link(new_phone):
    page, whole = new_phone(), SENT["for_a_chat"]
    page.goto(f"/score#{whole[:70]}%0A{whole[70:].upper()}).")
    expect(page.locator("a[data-keep]")).to_have_attribute("href", f"/score/keep#{whole}")
    page.goto("/open")
    page.get_by_role("textbox").fill(f"https://table.test/score#{whole}")
    page.get_by_role("button", name="Open the link").tap()
    expect(page.get_by_label("Paste its link here")).to_have_value(whole)


def test_totals_that_count_rounds_won_say_so(new_phone, circle):
    game = circle.start("plain", "Anna", "Bruno", preset="briscola")
    for points in ([49, 71], [60, 60]):
        circle.play(game, points=points)
    page = new_phone()
    page.goto(address(circle, game))
    expect(page.locator("header")).to_have_text("Briscola first to win 2 rounds · after round 2")
    rows = ["Round 1 | 49 | 71 Round won", "Round 2 | 60 | 60", "Rounds won", "Totals | 0 | 1"]
    assert spoken(page, ":is(tbody, tfoot) tr") == rows


def test_names_and_reasons_are_text(new_phone, circle):
    names = ["<img src=x onerror=alert(1)>", "{total} $& </template>", "0123456789abcdef"]
    game = circle.start("plain", *names, title="<b>Bold</b>")
    circle.play(game, points=[-5, 300, 0])
    circle.change(game, "POST", "penalty", side=1, points=3, reason="<i>why</i>")
    page = new_phone()
    page.goto(address(circle, game))
    expect(page.locator("h1")).to_have_text("<b>Bold</b>")
    assert spoken(page, ".shown-board li") == [f"{names[0]} | −5", f"{names[1]} | 297", f"{names[2]} | 0"]
    expect(page.locator(".is-note")).to_have_text(f"Penalty for {names[1]}: −3 · <i>why</i>")
    assert flaws(page) == []


def test_rounds_after_a_correction_has_ended_the_game_are_marked(new_phone, circle):
    game = circle.start("scopa", "Anna", "Bruno")
    for _ in range(2):
        circle.play(game, points=[3, 1])
    circle.change(game, "PUT", "rounds/1", entry={"points": [11, 1]})
    page = new_phone()
    page.goto(address(circle, game))
    expect(page.locator("h1")).to_have_text("Anna wins")
    assert spoken(page, "tbody tr") == [
        "Round 1 | 11 | 1",
        "The game was over by now, so the rounds below do not count.",
        "Round 2 | 3 | 1",
    ]


@pytest.mark.parametrize(("size", "dark"), [(PHONE, False), (SMALL, True)])
def test_every_page_suits_poor_sight(new_phone, circle, size, dark):
    game = circle.start("scala40", *SIX)
    circle.play(game, points=[0, 12, 140, 7, None, 33])
    circle.change(game, "POST", "penalty", side=1, points=25, reason="Looked at the stock")
    page = new_phone(circle.key, size=size, dark=dark)
    for path in (f"/games/{game}/score", "/score/keep", address(circle, game)):
        page.goto(path)
        assert flaws(page) == []
    page.goto(f"/score#{SENT['for_a_chat']}")
    page.get_by_role("link", name="Keep score on this phone").tap()
    expect(page.locator("h1")).to_have_text("Where does it go?")
    assert flaws(page) == []


def test_the_game_is_taken_at_one_tap_but_never_without_one(new_phone):
    page = new_phone()
    page.goto(f"/score/keep#{SENT['for_a_chat']}")
    expect(page.get_by_label("Paste its link here")).to_have_value(SENT["for_a_chat"])
    page.goto(f"/score#{SENT['for_a_chat']}")
    page.get_by_role("link", name="Keep score on this phone").tap()
    # Had the first visit taken the game, this one would say that the phone has it already.
    expect(page.locator(".flash")).to_contain_text("your own copy")
    expect(page.locator("#board")).to_contain_text("127")
    assert "#" not in page.url


@pytest.mark.parametrize(("size", "density"), [(PHONE, 3), (SMALL, 2)])
def test_thirty_rounds_for_six_scan_from_the_screen(new_phone, circle, size, density):
    game = long_game(circle)
    page = new_phone(circle.key, size=size, device_scale_factor=density)
    page.goto(f"/games/{game}/score")
    box = page.locator(".score-code").bounding_box()
    assert (box["width"], box["y"] + box["height"] < size[1]) == (size[0], True)
    screen = page.screenshot()
    link = scan(screen)
    assert open_link(fragment_of(link)).tip == circle.saved(game).change_ids[-1]
    assert scan(photo(screen, across=540, blur=0.8)) == link
    assert scan(photo(screen, across=640, blur=1, tilt=0.15, turn=7)) == link
    assert scan(photo(screen, across=800, blur=1.3, tilt=0.25, turn=-20)) == link
    page.goto(link)
    expect(page.locator("tbody th")).to_have_count(30)
    expect(page.locator(".shown-board b")).to_have_text([str(total) for total in circle.sheet(game)["totals"]])
