"""After any refusal the next tap works, in a browser with its scripts on. Nothing is replaced unseen."""

import json

import pytest
from playwright.sync_api import expect

from tests.support import table
from tests.support.browser import flaws
from tests.support.clients import text_of
from tests.support.forms import form_at, form_in
from tests.support.table import expect_totals, save, scala40_round, tap

CHANGED = "The game has changed on another phone."
CORRECTED = "Round 1 has been corrected meanwhile."
SAVED_BEFORE = "This was saved the first time"


@pytest.fixture
def game(circle):
    game = circle.start("scala40", "Anna", "Bruno", "Carla", "Dario", reentries=1)
    circle.play(game, closer=0, hands=[None, 1, 2, 3])
    return game


@pytest.fixture
def first_round(circle, game):
    return f"/games/{game}/rounds/{circle.sheet(game)['rounds'][0]['id']}"


def expect_said(page, text):
    expect(page.get_by_text(text).first).to_be_visible()


def give_bruno_ten(page, first_round):
    page.goto(f"{first_round}/correct")
    table.open_hand(page, "Bruno")
    table.press(page, "1", "0")
    expect(table.seat(page, "Bruno")).to_contain_text("0 + 10 = 10")


def give_carla_twenty(circle, game):
    circle.change(game, "PUT", "rounds/1", entry={"closer": 0, "hands": [None, 1, 20, 3]})


def expect_both_corrections(page):
    expect_said(page, CORRECTED)
    expect(page.locator(".compare tbody tr")).to_have_text(["Anna00", "Bruno110 ≠", "Carla202 ≠", "Dario33"])


def open_without_polls(page, game):
    """The sheet stays as it is until a form has been sent, as if the other phone's change had only just been made."""
    posted = []
    page.on("request", lambda request: request.method == "POST" and "preview" not in request.url and posted.append(1))
    page.route("**/live?*", lambda route: route.continue_() if posted else route.fulfill(status=204))
    return table.open_sheet(page, game)


def send_and_lose_the_reply(page):
    page.evaluate("""async () => {
      const form = document.querySelector("main form");
      await fetch(form.action, { method: "POST", body: new URLSearchParams(new FormData(form)) });
    }""")


def test_a_correction_left_half_done_saves_after_the_next_round(phone, game, first_round):
    give_bruno_ten(phone, first_round)
    scala40_round(table.open_sheet(phone, game), "Anna", Bruno=5, Carla=5, Dario=5)
    save(phone, 0, 6, 7, 8)
    phone.goto(f"{first_round}/correct")
    expect_said(phone, "These are the changes that you left unsaved.")
    stored = phone.evaluate("Object.values(localStorage).map(JSON.parse)[0].draft.fields")
    assert not {"version", "token", "csrf_token", "begun_on"} & {name for name, _ in stored}
    save(phone, 0, 15, 7, 8)


def test_a_correction_refused_because_a_round_was_added_saves_at_the_second_tap(phone, circle, game, first_round):
    give_bruno_ten(phone, first_round)
    circle.play(game, points=[0, 5, 5, 5])
    phone.tap("#save")
    expect_said(phone, CHANGED)
    save(phone, 0, 15, 7, 8)
    assert phone.evaluate("localStorage.length") == 0


@pytest.mark.parametrize(
    ("choice", "totals"),
    [("Save correction", (0, 10, 2, 3)), ("Use mine instead", (0, 10, 2, 3)), ("Keep the saved one", (0, 1, 20, 3))],
)
def test_the_other_phones_correction_is_shown_before_ours_replaces_it(phone, circle, game, first_round, choice, totals):
    give_bruno_ten(phone, first_round)
    give_carla_twenty(circle, game)
    phone.tap("#save")
    expect_both_corrections(phone)
    expect(phone.get_by_text(CORRECTED)).to_be_in_viewport()
    assert circle.sheet(game)["totals"] == [0, 1, 20, 3]
    phone.get_by_text(choice).tap()
    expect_totals(phone, *totals)
    assert phone.evaluate("localStorage.length") == 0


def test_a_draft_reopened_later_shows_the_correction_made_since(phone, circle, game, first_round):
    give_bruno_ten(phone, first_round)
    table.open_sheet(phone, game)
    give_carla_twenty(circle, game)
    for _ in range(2):
        phone.goto(f"{first_round}/correct")
        expect_both_corrections(phone)
    expect(phone.get_by_text("For a player who has gone out")).to_be_hidden()
    assert flaws(phone) == []
    tap(phone, "Use mine instead")
    expect_totals(phone, 0, 10, 2, 3)


def test_a_reopened_draft_replaces_nothing_if_save_is_tapped_before_the_comparison_has_come(
    phone, circle, game, first_round
):
    give_bruno_ten(phone, first_round)
    give_carla_twenty(circle, game)
    phone.route("**/preview", lambda route: route.abort())
    phone.reload()
    phone.tap("#save")
    expect_both_corrections(phone)
    circle.change(game, "PUT", "rounds/1", entry={"points": [0, 1, 2, 44]})
    phone.tap("#save")
    expect(phone.locator(".compare")).to_contain_text("Dario443 ≠")
    save(phone, 0, 10, 2, 3)


def test_starting_again_begins_on_the_other_phones_correction(phone, circle, game, first_round):
    give_bruno_ten(phone, first_round)
    give_carla_twenty(circle, game)
    phone.reload()
    expect_both_corrections(phone)
    tap(phone, "Start again")
    expect(phone.locator(".compare")).to_have_count(0)
    table.open_hand(phone, "Dario")
    table.press(phone, "3", "0")
    save(phone, 0, 1, 20, 30)


@pytest.mark.parametrize("corrected", [False, True])
def test_a_draft_that_holds_its_version_as_release_1_1_left_it_saves(phone, circle, game, first_round, corrected):
    anna, *others = circle.saved(game).sheet.side_ids
    hands = [(f"hand-{side}", hand) for side, hand in zip(others, ("10", "2", "3"), strict=True)]
    fields = [("mode", "hands"), ("closer", anna), *hands, ("keypad", f"{others[0]} total"), ("version", "2")]
    phone.goto("/open")
    stored = {f"companion:{first_round}/correct": json.dumps({"queue": [], "draft": {"fields": fields}})}
    phone.evaluate("(stored) => Object.assign(localStorage, stored) && null", stored)
    circle.play(game, points=[0, 5, 5, 5])
    if corrected:
        give_carla_twenty(circle, game)
    phone.goto(f"{first_round}/correct")
    if corrected:
        expect_both_corrections(phone)
    tap(phone, "Use mine instead" if corrected else "Save correction")
    expect_totals(phone, 0, 15, 7, 8)


def test_without_scripts_a_preview_does_not_hide_the_other_correction(owner, circle, game, first_round):
    form = form_at(owner, f"{first_round}/correct", "Save correction")
    give_carla_twenty(circle, game)
    assert CORRECTED in text_of(previewed := form.send("Preview"))
    assert form_in(owner, previewed, "Save correction").send().status_code == 303
    assert circle.sheet(game)["totals"] == [0, 1, 2, 3]


def test_an_impossible_correction_keeps_its_draft_and_saves_once_it_is_mended(phone, first_round):
    give_bruno_ten(phone, first_round)
    table.press(phone, "0", "0")
    with phone.expect_response(lambda answer: answer.status == 422):
        phone.tap("#save")
    expect(phone.locator("#draft-back")).to_have_count(0)
    table.open_hand(phone, "Bruno")
    table.press(phone, "Backspace", "0")
    phone.goto(f"{first_round}/correct")
    table.expect_hands(phone, "✓", 1000, 2, 3)
    table.press(phone, "Backspace")
    save(phone, 0, 100, 2, 3)


def test_correcting_a_round_that_was_taken_back_says_so_and_works_once_it_is_back(phone, circle, game, first_round):
    give_bruno_ten(phone, first_round)
    circle.change(game, "POST", "undo")
    phone.tap("#save")
    expect(phone.locator("#toast")).to_have_text("That round is no longer on the sheet.")
    circle.change(game, "POST", "redo")
    phone.reload()
    save(phone, 0, 10, 2, 3)


def test_deleting_a_round(phone, circle, game, first_round):
    phone.goto(first_round)
    circle.play(game, points=[0, 5, 5, 5])
    tap(phone, "Delete this round")
    expect_said(phone, CHANGED)
    tap(phone, "Delete this round")
    expect_totals(phone, 0, 5, 5, 5)


@pytest.mark.parametrize("among_the_changes", [False, True])
def test_undo(phone, circle, game, among_the_changes):
    phone.goto(f"/games/{game}/changes") if among_the_changes else open_without_polls(phone, game)
    circle.play(game, points=[0, 5, 5, 5])
    tap(phone, "Undo round 1")
    expect_said(phone, "Nothing was undone")
    tap(phone, "Undo round 2")
    expect(phone.locator("#board-redo")).to_have_text("Redo round 2")
    expect_totals(phone, 0, 1, 2, 3)


@pytest.mark.parametrize("among_the_changes", [False, True])
def test_redo(phone, circle, game, among_the_changes):
    circle.play(game, points=[0, 5, 5, 5])
    circle.change(game, "POST", "undo")
    phone.goto(f"/games/{game}/changes") if among_the_changes else open_without_polls(phone, game)
    circle.change(game, "POST", "undo")
    tap(phone, "Redo round 2")
    expect_said(phone, "Nothing was redone")
    tap(phone, "Redo round 1")
    expect_totals(phone, 0, 1, 2, 3)


def test_coming_back_in(phone, circle, game):
    circle.play(game, points=[0, 130, 5, 5])
    open_without_polls(phone, game)
    give_carla_twenty(circle, game)
    tap(phone, "Bring back Bruno at 8")
    expect_said(phone, CHANGED)
    tap(phone, "Bring back Bruno at 25")
    expect_totals(phone, 0, 25, 25, 8)


@pytest.mark.parametrize(("choice", "limit"), [("Use what I chose", 201), ("Keep what is saved", 151)])
def test_house_rules_after_a_typing_mistake_and_a_clash(phone, circle, game, choice, limit):
    phone.goto(f"/games/{game}/rules")
    circle.change(game, "PUT", "rules", rules={"limit": 151})
    phone.fill("[name='rules.limit']", "2o1")
    tap(phone, "Save the rules")
    expect_said(phone, "is not a whole number")
    phone.fill("[name='rules.limit']", "201")
    tap(phone, "Save the rules")
    tap(phone, choice)
    expect_totals(phone, 0, 1, 2, 3)
    assert circle.sheet(game)["rules"]["limit"] == limit


def test_house_rules_after_a_warning_that_was_out_of_date(phone, circle, game):
    circle.play(game, points=[0, 60, 5, 5])
    phone.goto(f"/games/{game}/rules")
    phone.fill("[name='rules.limit']", "51")
    tap(phone, "Save the rules")
    expect(phone.locator(".consequences")).to_contain_text("Bruno")
    circle.play(game, points=[0, 0, 60, 0])
    tap(phone, "Change them anyway")
    expect(phone.locator(".consequences")).to_contain_text("Carla")
    tap(phone, "Change them anyway")
    expect(phone.locator(".totals .out")).to_have_count(2)


@pytest.mark.parametrize(("choice", "name"), [("Use what I chose", "Annalisa"), ("Keep what is saved", "Annina")])
def test_seats_after_a_name_twice_and_a_clash(phone, circle, game, choice, name):
    phone.goto(f"/games/{game}/seats")
    phone.get_by_label("Name: Anna").fill("Bruno")
    tap(phone, "Save")
    expect_said(phone, "Two players are called")
    circle.change(game, "PUT", "seats", order=[0, 1, 2, 3], sides=[["Annina"], ["Bruno"], ["Carla"], ["Dario"]])
    phone.get_by_label("Name: Anna").fill("Annalisa")
    tap(phone, "Save")
    tap(phone, choice)
    expect(phone.locator(".totals .name").first).to_have_text(name)


@pytest.mark.parametrize(
    ("page", "field", "typed", "saved"),
    [
        ("rules", "[name='rules.limit']", "201", lambda sheet: str(sheet["rules"]["limit"])),
        ("seats", "[name^=name-] >> nth=0", "Annalisa", lambda sheet: sheet["sides"][0][0]),
    ],
)
def test_a_form_drawn_at_a_version_that_the_game_has_lost(phone, circle, game, page, field, typed, saved):
    """As after a backup is restored."""
    phone.goto(f"/games/{game}/{page}")
    phone.locator("[name=version]").evaluate("(field) => (field.value = 9)")
    phone.fill(field, typed)
    tap(phone, "Save")
    expect_said(phone, CHANGED)
    tap(phone, "Save")
    expect_totals(phone, 0, 1, 2, 3)
    assert saved(circle.sheet(game)) == typed


def test_ending_the_game_after_the_leader_has_changed(phone, circle, game):
    phone.goto(f"/games/{game}/end")
    circle.play(game, points=[50, 0, 5, 5])
    tap(phone, "End the game")
    expect_said(phone, CHANGED)
    tap(phone, "End the game")
    table.expect_result(phone, "Bruno wins", 1, 7, 8, 50)


def test_ending_the_game_for_a_winner_who_has_gone_out_shows_who_wins_instead(phone, circle, game):
    phone.goto(f"/games/{game}/end")
    phone.get_by_label("Dario").tap()
    circle.play(game, points=[0, 5, 5, 130])
    tap(phone, "End the game")
    expect_said(phone, "Not in play in this round: Dario")
    expect(phone.get_by_label("The lowest total")).to_be_checked()
    tap(phone, "End the game")
    table.expect_result(phone, "Anna wins", 0, 6, 7, 133)


def test_joining_after_a_name_twice_and_a_lost_reply(phone, game):
    phone.goto(f"/games/{game}/join")
    phone.fill("[name=name]", "Anna")
    tap(phone, "Add the player")
    expect_said(phone, "Two players are called")
    phone.fill("[name=name]", "Eva")
    send_and_lose_the_reply(phone)
    phone.fill("[name=name]", "Fabio")
    tap(phone, "Add the player")
    expect_said(phone, SAVED_BEFORE)
    tap(phone, "Add the player")
    expect_totals(phone, 0, 1, 2, 3, 3, 3)


def test_a_penalty_after_a_missing_reason_and_a_lost_reply(phone, game):
    phone.goto(f"/games/{game}/penalty")
    phone.get_by_label("Bruno").tap()
    phone.fill("[name=points]", "10")
    tap(phone, "Give the penalty")
    expect_said(phone, "Say in a few words")
    phone.fill("[name=reason]", "Misdeal")
    send_and_lose_the_reply(phone)
    phone.fill("[name=points]", "20")
    tap(phone, "Give the penalty")
    expect_said(phone, SAVED_BEFORE)
    tap(phone, "Give the penalty")
    expect_totals(phone, 0, 31, 2, 3)


def test_a_match_after_the_session_has_expired_and_the_game_has_moved_on(phone, circle, game):
    phone.goto(f"/games/{game}/match")
    circle.play(game, points=[0, 5, 5, 5])
    phone.context.clear_cookies(name="companion_session")
    tap(phone, "Save")
    expect_said(phone, "This page was out of date")
    tap(phone, "Save")
    expect_totals(phone, 0, 6, 7, 8)
    assert circle.sheet(game)["best_of"] == 3


@pytest.mark.parametrize(
    ("first", "second", "totals"),
    [("Use mine instead", "Use mine instead", (9, 15, 16, 17)), ("as round 3", "as round 4", (9, 20, 21, 22))],
)
def test_a_choice_about_a_clash_that_is_itself_overtaken(phone, circle, game, first, second, totals):
    phone.route("**/live?*", lambda route: route.fulfill(status=204))
    scala40_round(table.open_sheet(phone, game), "Anna", Bruno=5, Carla=5, Dario=5)
    circle.play(game, points=[0, 5, 5, 5])
    phone.tap("#save")
    expect_said(phone, "Round 2 is on the sheet already.")
    circle.play(game, points=[9, 9, 9, 9])
    with phone.expect_response(lambda answer: answer.status == 409):
        tap(phone, first)
    tap(phone, second)
    expect_totals(phone, *totals)
