"""Phones at one table: joining, following, saving at once, undoing and correcting."""

import pytest
from playwright.sync_api import expect

from tests.support import table
from tests.support.table import expect_totals, save, scopa_winners


@pytest.fixture
def game(circle):
    return circle.start("scopa", "Anna", "Bruno")


@pytest.fixture
def two(new_phone, circle, game):
    return [table.open_sheet(new_phone(key), game) for key in (circle.key, circle.key_to("score", game))]


def stop_the_clock(page):
    """Needs `page.clock.install()`. The margin keeps the moment in the future on a slow machine."""
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))


def polls_within(page, seconds):
    """Counted in the page as they are sent, with its clock stopped before and after."""
    # A phone sends no poll while its last is unanswered.
    expect(page.locator("#link-state.htmx-request")).to_have_count(0)
    page.evaluate(
        """() => {
          window.countPoll ||= ({ target }) => (polls += target.id === "link-state");
          addEventListener("htmx:beforeSend", countPoll);
          window.polls = 0;
        }"""
    )
    page.clock.run_for(int(seconds * 1000))
    return page.evaluate("polls")


def look_away(page, hidden):
    page.evaluate(
        """(hidden) => {
          Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def test_others_join_by_a_link_to_score_or_only_to_watch(phone, new_phone, game):
    table.from_menu(table.open_sheet(phone, game), "Add other phones")
    scorer, watcher = new_phone(), new_phone()
    scorer.goto(phone.locator("[data-address]").inner_text())
    phone.get_by_role("link", name="Only to watch").tap()
    expect(phone.get_by_text("change nothing")).to_be_visible()
    watcher.goto(phone.locator("[data-address]").inner_text())
    scopa_winners(scorer, "Anna", "Anna", "Anna", "Bruno")
    save(scorer, 3, 1)
    expect_totals(watcher, 3, 1)
    expect(watcher.locator("form")).to_have_count(0)
    expect(watcher).to_have_url(f"/games/{game}")
    scorer.tap("#to-menu")
    expect(scorer).to_have_url(f"/games/{game}/menu")


def test_a_new_round_shows_without_disturbing_what_is_being_typed(phone, circle, game):
    table.mode(table.open_sheet(phone, game), "counts")
    field = phone.get_by_label("Carte: Anna")
    field.press_sequentially("2")
    circle.play(game, points=[4, 1])
    expect_totals(phone, 4, 1)
    phone.keyboard.type("3")
    expect(field).to_have_value("23")
    expect(phone.locator(".overtaken")).to_contain_text("Round 1 is on the sheet already.")


def test_a_begun_round_that_another_phone_saves_first_says_so_at_rest_too(phone, circle):
    game = circle.start("scala40", "Anna", "Bruno", "Carla")
    table.scala40_round(table.open_sheet(phone, game), "Anna", Bruno="K")
    table.to_closer(phone)
    circle.play(game, points=[0, 10, 4])
    expect_totals(phone, 0, 10, 4)
    expect(phone.get_by_text("Round 1 is on the sheet already.")).to_be_in_viewport()
    table.tap(phone, "Clear mine")
    expect(phone.locator(".overtaken")).to_be_hidden()
    table.scala40_round(phone, "Carla", Anna=2, Bruno=3)
    table.save(phone, 2, 13, 4)


def test_a_phone_asks_within_three_seconds_but_not_while_hidden_abandoned_or_refused(phone, circle, game):
    phone.clock.install()
    stop_the_clock(table.open_sheet(phone, game))
    assert polls_within(phone, 2.5)

    look_away(phone, True)
    circle.play(game, points=[4, 1])
    assert not polls_within(phone, 60)
    expect_totals(phone, 0, 0)
    look_away(phone, False)
    expect_totals(phone, 4, 1)

    phone.clock.fast_forward("03:00:00")
    expect(phone.locator("#link-state")).to_have_text("Paused: tap to update")
    assert not polls_within(phone, 60)
    phone.locator(".totals").tap()
    assert polls_within(phone, 2.5)

    expect(phone.locator("#link-state")).to_be_empty()

    circle.call("DELETE", "circle")
    polls_within(phone, 2.5)
    expect(phone.locator("#link-state")).to_have_text("This link no longer works")
    assert not polls_within(phone, 60)


@pytest.mark.parametrize(
    ("choice", "totals"), [("Keep the saved one", (4, 0)), ("Use mine instead", (1, 3)), ("as round 2", (5, 3))]
)
def test_of_two_phones_that_save_at_once_one_is_kept_and_the_other_compares(two, circle, game, choice, totals):
    first, second = two
    scopa_winners(first, "Anna", "Anna", "Anna", "Anna")
    scopa_winners(second, "Anna", "Bruno", "Bruno", "Bruno")
    held = []
    second.route(lambda url: f"{game}?shape=" in url, held.append, times=1)
    with second.expect_request(lambda request: f"{game}?shape=" in request.url):
        second.tap("#save")
    save(first, 4, 0)
    held.pop().continue_()
    expect(second.locator(".compare tbody tr")).to_have_text(["Anna41 ≠", "Bruno03 ≠"])
    second.reload()
    dock, offered = second.locator("#entry"), second.get_by_role("button", name=choice)
    bottom = offered.evaluate("(key) => key.getBoundingClientRect().bottom")
    assert bottom <= dock.bounding_box()["y"]
    offered.tap()
    expect(second.locator(".held-round")).to_have_count(0)
    for page in two:
        expect_totals(page, *totals)
    assert circle.sheet(game)["totals"] == list(totals)


def test_a_double_tap_saves_one_round(phone, circle, game):
    scopa_winners(table.open_sheet(phone, game), "Anna", "Anna", "Anna", "Bruno")
    phone.dblclick("#save")
    expect_totals(phone, 3, 1)
    expect(phone.locator(".problem:not(:empty)")).to_have_count(0)
    assert circle.sheet(game)["version"] == 2


def test_a_double_tap_on_the_winning_round_starts_no_rematch(phone, circle, game):
    circle.play(game, points=[8, 1])
    phone.clock.install()
    scopa_winners(table.open_sheet(phone, game), "Anna", "Anna", "Anna", "Anna")
    stop_the_clock(phone)
    box = phone.locator("#save").bounding_box()
    asked = []
    phone.on("request", lambda request: asked.append(request.url))
    for _ in range(2):
        phone.touchscreen.tap(box["x"] + 60, box["y"] + 20)
        table.expect_result(phone, "Anna wins", 12, 1)
    phone.clock.resume()
    phone.reload()
    assert not [url for url in asked if url.endswith("/rematch")]


def test_every_phone_follows_to_the_rematch(two, circle, game):
    circle.play(game, points=[11, 0])
    expect(two[1].locator(".win")).to_be_visible()
    two[0].get_by_role("button", name="Rematch").tap()
    expect_totals(two[1], 0, 0)
    assert two[1].url.endswith(circle.sheet(game)["rematch"])


def test_undo_and_redo_name_the_change_survive_a_reload_and_cover_the_end(phone, circle, game):
    circle.play(game, points=[5, 2])
    circle.play(game, points=[6, 0])
    table.open_sheet(phone, game).get_by_role("button", name="Undo round 2").tap()
    expect_totals(phone, 5, 2)
    phone.reload()
    phone.get_by_role("button", name="Redo round 2").tap()
    table.expect_result(phone, "Anna wins", 11, 2)

    phone.get_by_role("link", name="Round 1").tap()
    phone.get_by_role("button", name="Delete this round").tap()
    expect_totals(phone, 6, 0)
    table.from_menu(phone, "End the game now")
    phone.get_by_role("radio", name="Bruno 0").tap()
    phone.get_by_role("button", name="End the game").tap()
    table.expect_result(phone, "Bruno wins", 0, 6)
    phone.get_by_role("button", name="Undo ending the game").tap()
    phone.get_by_role("button", name="Undo deleting round 1").tap()
    table.expect_result(phone, "Anna wins", 11, 2)

    table.from_menu(phone, "All changes")
    expect(phone.locator(".rows li").first).to_contain_text("Undone: deleting round 1")


def test_a_correction_opens_on_what_was_entered_and_recomputes_the_rest(phone, circle):
    game = circle.start("scala40", "Anna", "Bruno", "Carla")
    circle.play(game, closer=0, hands=[None, 130, ["K", "9"]])
    circle.play(game, closer=0, hands=[None, None, 5])
    table.open_sheet(phone, game).get_by_role("link", name="Round 1").tap()
    expect(phone.locator(".work")).to_contain_text("10 + 9")
    phone.get_by_role("link", name="Correct this round").tap()
    table.open_hand(phone, "Bruno")
    table.press(phone, "Backspace")
    save(phone, 0, 13, 24)
    phone.get_by_role("link", name="Round 2 needs a look.").tap()
    expect(phone.locator("p.notice", has_text="The hand of Bruno is missing")).to_be_visible()


def test_new_rules_warn_before_they_change_the_scores(phone, circle, game):
    circle.play(game, scope=[0, 0], piles=[["Kd"], None])
    table.from_menu(table.open_sheet(phone, game), "House rules")
    phone.get_by_label("Re bello").tap()
    phone.get_by_role("button", name="Save the rules").tap()
    expect(phone.locator(".consequences li")).to_have_text(["Totals: Anna 0 → 1."])
    assert circle.sheet(game)["totals"] == [0, 4]
    phone.get_by_role("button", name="Change them anyway").tap()
    expect_totals(phone, 1, 4)


def test_a_half_entered_round_stays_with_its_players_when_names_and_seats_change(phone, game):
    scopa_winners(table.open_sheet(phone, game), "Anna", "Anna", "Anna")
    table.tap(phone, "Back")
    table.from_menu(phone, "Players")
    phone.get_by_label("Name: Anna").fill("Annalisa")
    phone.get_by_role("button", name="Move Bruno up").tap()
    expect(phone.get_by_role("button", name="Move Bruno up")).to_be_disabled()
    phone.get_by_role("button", name="Save").tap()
    table.tap(phone, "Who won")
    table.choose(phone, "Primiera", "Bruno")
    save(phone, 1, 3)
    expect(phone.locator(".totals .name")).to_have_text(["Bruno", "Annalisa"])
