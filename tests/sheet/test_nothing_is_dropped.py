"""What was entered is never dropped or renumbered, whatever happens to the sheet meanwhile."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import table
from tests.support.clients import Visitor, text_of
from tests.support.table import expect_totals, save, scala40_round, tap

FOUR = ("Anna", "Bruno", "Carla", "Dario")


def points_of(circle, game):
    return [each["points"] for each in circle.sheet(game)["rounds"]]


def queue(page, closer, **hands):
    scala40_round(page, closer, **hands)
    page.tap("#save")


def expect_provisional(page, *totals):
    expect(page.locator(".waiting .totals > li > b")).to_have_text([str(total) for total in totals])
    expect(page.get_by_text("Provisional totals")).to_be_visible()


@pytest.fixture
def game(circle):
    game = circle.start("scala40", "Anna", "Bruno", "Carla")
    circle.play(game, points=[0, 1, 2])
    circle.play(game, points=[0, 10, 20])
    return game


@pytest.mark.parametrize("reload", [False, True])
def test_a_hand_stays_when_another_phone_puts_its_player_out(phone, circle, reload):
    game = circle.start("scala40", *FOUR)
    circle.play(game, points=[0, 1, 2, 60])
    scala40_round(table.open_sheet(phone, game), "Anna", Bruno=5, Carla=6, Dario=19)
    circle.play(game, closer=0, hands=[None, 5, 6, 91])
    expect_totals(phone, 0, 6, 8, 151)
    if reload:
        phone.reload()
    expect(table.seat(phone, "Dario")).to_contain_text("60 + 19 = 79")
    table.open_hand(phone, "Dario")
    phone.tap("#save")
    expect(phone.locator(".compare tbody tr")).to_have_text(["Anna00", "Bruno55", "Carla66", "Dario9119 ≠"])
    tap(phone, "Use mine instead")
    expect_totals(phone, 0, 6, 8, 79)
    expect(table.seat(phone, "Dario")).to_contain_text("79 + ?")


@pytest.mark.parametrize("keep", [True, False])
def test_a_form_stays_when_another_phones_round_ends_the_game(phone, circle, keep):
    game = circle.start("scopa", "Anna", "Bruno")
    circle.play(game, points=[8, 1])
    table.scopa_winners(table.open_sheet(phone, game), "Anna", "Bruno", "Bruno")
    circle.play(game, points=[4, 0])
    expect(phone.locator(".win")).to_be_attached()
    expect(phone.locator(".overtaken")).to_contain_text("Round 2 is on the sheet already.")
    if keep:
        table.choose(phone, "Primiera", "Bruno")
        phone.tap("#save")
        tap(phone, "Use mine instead")
        expect_totals(phone, 9, 4)
    else:
        tap(phone, "Clear mine")
        table.expect_result(phone, "Anna wins", 12, 1)


def test_a_draft_waits_while_the_game_is_ended_and_comes_back_with_it(phone, circle, game):
    scala40_round(table.open_sheet(phone, game), "Anna", Bruno=5)
    circle.change(game, "POST", "end")
    expect(phone.locator("#outbox")).to_contain_text("What you entered for round 3 is kept")
    tap(phone, "Undo ending the game")
    table.hand(phone, "Carla", 6)
    save(phone, 0, 16, 28)


def test_a_draft_keeps_its_round_through_undo_and_redo(phone, circle, game):
    scala40_round(table.open_sheet(phone, game), "Anna", Bruno=5)
    table.to_closer(phone)
    tap(phone, "Undo round 2")
    expect(phone.locator("#outbox")).to_contain_text("What you entered for round 3 is kept")
    tap(phone, "Redo round 2")
    expect_totals(phone, 0, 11, 22)
    table.hand(phone, "Carla", 6)
    save(phone, 0, 16, 28)
    assert points_of(circle, game) == [[0, 1, 2], [0, 10, 20], [0, 5, 6]]


def test_an_undone_round_is_entered_again_and_then_the_draft_is_back(phone, circle, game):
    scala40_round(table.open_sheet(phone, game), "Anna", Bruno=5)
    table.to_closer(phone)
    tap(phone, "Undo round 2")
    expect(phone.locator("#save")).to_have_text("Save round 2")
    scala40_round(phone, "Anna", Bruno=30, Carla=40)
    save(phone, 0, 31, 42)
    table.hand(phone, "Carla", 6)
    save(phone, 0, 36, 48)


def test_a_draft_takes_an_undone_rounds_place_only_when_asked(phone, circle, game):
    scala40_round(table.open_sheet(phone, game), "Anna", Bruno=5, Carla=6)
    table.to_closer(phone)
    tap(phone, "Undo round 2")
    tap(phone, "Use it as round 2")
    tap(phone, "Carry on")
    save(phone, 0, 6, 8)


def test_a_draft_follows_its_round_when_an_earlier_one_is_deleted_and_brought_back(phone, circle, game):
    scala40_round(table.open_sheet(phone, game), "Anna", Bruno=5, Carla=6)
    circle.call("DELETE", f"games/{game}/rounds/1", query_string={"version": 3})
    expect(phone.locator("#save")).to_have_text("Save round 2")
    table.expect_hands(phone, "✓", 5, 6)
    circle.change(game, "POST", "undo")
    expect(phone.locator("#save")).to_have_text("Save round 3")
    save(phone, 0, 16, 28)


@pytest.mark.parametrize(("held", "points"), [(130, None), (30, 0)])
def test_offline_the_table_says_who_sits_out_and_the_server_says_who_is_out(phone, circle, held, points):
    game = circle.start("scala40", *FOUR)
    table.open_sheet(phone, game).context.set_offline(True)
    queue(phone, "Anna", Bruno=held, Carla="K 9 A JK", Dario="7")
    expect_provisional(phone, 0, held, 55, 7)
    expect(phone.locator("#board")).not_to_contain_text(re.compile(r"\bout\b|deals|plays first"), use_inner_text=True)
    expect(phone.locator(".totals .out")).to_have_count(0)
    scala40_round(phone, "Carla", Anna=3, Dario=4)
    expect(phone.locator("#save")).to_be_hidden()
    tap(phone, "Next: Bruno")
    expect(phone.get_by_text("For a player who has gone out")).to_be_visible()
    tap(phone, "Sat out")
    phone.tap("#save")
    queue(phone, "Dario", Anna=1, Bruno="-", Carla=2)
    expect_provisional(phone, 4, held, 57, 11)
    phone.context.set_offline(False)
    expect_totals(phone, 4, held, 57, 11)
    assert points_of(circle, game)[1:] == [[3, points, 0, 4], [1, points, 2, 0]]


def test_offline_a_doubling_that_was_taken_back_doubles_nothing_and_puts_nobody_out(phone, circle):
    game = circle.start("scala40", "Anna", "Bruno", "Carla", limit=101, double_on_one_turn_close=True)
    table.open_sheet(phone, game).context.set_offline(True)
    scala40_round(phone, "Anna", Bruno=10, Carla=60)
    phone.tap(".one-turn")
    table.to_closer(phone)
    tap(phone, "Nobody closed")
    table.hand(phone, "Anna", 10)
    phone.tap("#save")
    expect_provisional(phone, 10, 10, 60)
    queue(phone, "Anna", Bruno=5, Carla=6)
    phone.context.set_offline(False)
    expect_totals(phone, 10, 15, 66)
    assert points_of(circle, game) == [[10, 10, 60], [0, 5, 6]]


def test_offline_a_round_with_no_closer_has_no_save(phone, game):
    table.open_sheet(phone, game).context.set_offline(True)
    expect(phone.locator("#save")).to_be_hidden()
    expect(phone.locator("#save")).to_have_text("Save round 3")


def test_offline_the_board_adds_the_servers_figures_and_leaves_doubling_to_it(phone, circle):
    rules = {"limit": None, "lone_ace": 1, "unopened_penalty": 100, "double_on_one_turn_close": True}
    game = circle.start("scala40", *FOUR, **rules)
    table.open_sheet(phone, game).context.set_offline(True)
    for doubled in (False, True):
        scala40_round(phone, "Anna", Bruno="A", Carla="A A")
        tap(phone, "Dario never opened")
        if doubled:
            phone.tap(".one-turn")
        phone.tap("#save")
    expect(phone.locator("#outbox")).to_contain_text("Still to add to the totals: round 2.")
    expect_provisional(phone, 0, 1, 22, 100)
    phone.context.set_offline(False)
    expect_totals(phone, 0, 3, 66, 300)


def test_offline_scopa_is_added_up_and_the_winner_waits_for_the_server(phone, circle):
    game = circle.start("scopa", "Anna", "Bruno", napola=True, re_bello=True)
    circle.play(game, points=[5, 8])
    table.open_sheet(phone, game).context.set_offline(True)
    table.sweep(phone, "Bruno")
    table.scopa_winners(phone, "Anna", "Anna", "Bruno", "Bruno")
    table.choose(phone, "Re bello", "Anna")
    phone.get_by_label("Napola: Anna").select_option("3")
    phone.tap("#save")
    expect_provisional(phone, 11, 11)
    table.scopa_winners(phone, "Tie", "Bruno", "Bruno", "Anna")
    table.choose(phone, "Re bello", "Bruno")
    phone.tap("#save")
    expect_provisional(phone, 12, 14)
    expect(phone.locator(".screen")).not_to_contain_text(re.compile("wins|goes to|ends|deals"), use_inner_text=True)
    phone.context.set_offline(False)
    table.expect_result(phone, "Bruno wins", 14, 12)


def test_offline_the_board_uses_the_last_preview_and_says_what_is_still_to_add(phone, circle):
    table.open_sheet(phone, circle.start("scopa", "Anna", "Bruno"))
    table.scopa_winners(phone, "Anna", "Anna", "Anna", "Bruno")
    expect(phone.locator(".outcome")).to_contain_text("0 + 3 = 3")
    phone.context.set_offline(True)
    phone.tap("#save")
    table.mode(phone, "pile")
    table.choose(phone, "Whose pile?", "Anna")
    table.tap_pile(phone, "2h")
    phone.tap("#save")
    expect_provisional(phone, 3, 1)
    expect(phone.locator("#outbox")).to_contain_text("Still to add to the totals: round 2.")
    phone.context.set_offline(False)
    expect_totals(phone, 3, 5)


@pytest.mark.parametrize(("mode", "field"), [("hands", "hand"), ("points", "points")])
@pytest.mark.parametrize(("typed", "status"), [("-", 303), ("", 303), ("20", 422)])
def test_someone_who_is_out_may_sit_out_but_their_points_are_not_dropped(app, circle, game, mode, field, typed, status):
    circle.play(game, points=[0, 0, 130])
    anna, bruno, carla = circle.saved(game).sheet.side_ids
    fields = {"mode": mode, "closer": anna, f"{field}-{anna}": "0", f"{field}-{bruno}": "5", f"{field}-{carla}": typed}
    answer = Visitor(app, circle.key).post(f"/games/{game}", fields | {"number": 4, "token": "t"})
    assert answer.status_code == status
    assert status == 303 or "Not in play in this round: Carla" in text_of(answer)


def test_fixing_a_round_takes_out_the_hand_of_someone_who_was_out(phone, circle, game):
    table.open_sheet(phone, game).context.set_offline(True)
    queue(phone, "Anna", Bruno=5, Carla=6)
    circle.change(game, "PUT", "rounds/2", entry={"points": [0, 10, 130]})
    phone.context.set_offline(False)
    expect_totals(phone, 0, 11, 132)
    tap(phone, "Fix it")
    save(phone, 0, 16, 132)


def test_using_mine_instead_can_be_fixed_when_it_has_a_hand_that_the_saved_round_could_not(phone, circle, game):
    table.open_sheet(phone, game).context.set_offline(True)
    queue(phone, "Anna", Bruno=5, Carla=6)
    circle.change(game, "PUT", "rounds/2", entry={"points": [0, 10, 130]})
    circle.play(game, points=[0, 50, None])
    phone.context.set_offline(False)
    expect_totals(phone, 0, 61, 132)
    tap(phone, "Use mine instead")
    tap(phone, "Fix it")
    phone.tap("#save")
    tap(phone, "Use mine instead")
    expect_totals(phone, 0, 16, 132)


@pytest.mark.parametrize("way", ["correct", "undo"])
def test_a_round_behind_a_mistyped_winning_one_is_saved_once_that_is_put_right(phone, circle, way):
    game = circle.start("scala40", "Anna", "Bruno")
    table.open_sheet(phone, game).context.set_offline(True)
    queue(phone, "Anna", Bruno=130)
    queue(phone, "Bruno", Anna=7)
    phone.context.set_offline(False)
    expect(phone.locator(".held-round")).to_contain_text("this round is kept")
    if way == "correct":
        phone.get_by_role("link", name="Correct round 1").tap()
        table.open_hand(phone, "Bruno")
        table.press(phone, "Backspace")
    else:
        tap(phone, "Undo round 1")
        expect(phone.locator("#save")).to_have_text("Save round 1")
        scala40_round(phone, "Anna", Bruno=13)
    save(phone, 7, 13)
    assert points_of(circle, game) == [[0, 13], [7, 0]]


def test_a_half_entered_correction_comes_back_until_it_is_saved_or_given_up(phone, circle):
    game = circle.start("scala40", "Anna", "Bruno", double_on_one_turn_close=True)
    played = circle.play(game, closer=0, hands=[None, 4], one_turn=True)["rounds"][0]
    address = f"/games/{game}/rounds/{played['id']}/correct"
    phone.goto(address)
    for give_up in (True, False):
        phone.tap(".one-turn")
        phone.reload()
        expect(phone.locator("#draft-back")).to_be_visible()
        expect(phone.locator("[name=one_turn]")).not_to_be_checked()
        if give_up:
            tap(phone, "Start again")
            phone.reload()
            expect(phone.locator("[name=one_turn]")).to_be_checked()
    save(phone, 0, 4)
    assert phone.evaluate("localStorage.length") == 0


def test_a_queued_round_meets_its_twin_though_an_earlier_round_was_deleted_unseen(phone, circle, game):
    table.open_sheet(phone, game).context.set_offline(True)
    queue(phone, "Anna", Bruno=5, Carla=6)
    circle.play(game, points=[0, 5, 6])
    circle.call("DELETE", f"games/{game}/rounds/1", query_string={"version": 4})
    polls = []
    phone.route(lambda url: "stamp=" in url, lambda route: polls.append(route))
    phone.context.set_offline(False)
    expect(phone.locator("#outbox")).to_contain_text("Round 2 is on the sheet already. Yours has the same points.")
    tap(phone, "Keep the saved one")
    assert points_of(circle, game) == [[0, 10, 20], [0, 5, 6]]
