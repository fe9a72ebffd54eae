"""A player who goes out is offered the way back in, as an exception where the house rules give none."""

import pytest
from playwright.sync_api import expect

from companion.rules.sheet.changes import Reenter
from tests.support import table
from tests.support.browser import flaws
from tests.support.clients import Circle, Visitor
from tests.support.forms import form_at
from tests.support.paper import Game
from tests.support.tour import LONG_NAMES
from tests.tournaments.club import Event

EXCEPTION = "An exception to your house rules."


@pytest.fixture
def game(circle):
    game = circle.start("scala40", "Anna", "Bruno", "Carla")
    circle.play(game, points=[0, 87, 130])
    return game


def offer(phone, game):
    return form_at(phone, f"/games/{game}", "Bring back")


def test_one_tap_brings_a_player_back_and_leaves_the_rules_alone(owner, circle, game):
    assert f"Carla is out. Bring back at 87? {EXCEPTION}" in owner.read(f"/games/{game}")
    form = offer(owner, game)
    assert [form.send("Carla").status_code, form.send("Carla").status_code] == [303, 303]
    sheet = circle.sheet(game)
    assert (sheet["totals"], sheet["out"], sheet["rules"]["reentries"]) == ([0, 87, 87], [], 0)
    assert "Re-entry of Carla An exception to the house rules" in owner.read(f"/games/{game}/changes")
    sheet = circle.change(game, "POST", "undo")
    assert (sheet["out"], sheet["undo"]) == ([2], "round 1")


def test_the_offer_says_for_whom_it_is_an_exception(owner, circle):
    game = circle.start("scala40", "Anna", "Bruno", "Carla", "Dario", reentries=1)
    circle.play(game, points=[0, 5, 130, 5])
    assert "exception" not in owner.read(f"/games/{game}")
    offer(owner, game).send("Carla")
    circle.play(game, points=[0, 5, 130, 130])
    assert "2 are out. Bring back at 10? For Carla, an exception" in owner.read(f"/games/{game}")


def test_the_offer_ends_with_the_next_round(owner, circle, game):
    late = offer(owner, game)
    circle.play(game, points=[0, 0, None])
    assert (offer(owner, game), late.send("Carla").status_code) == (None, 409)


def test_an_offer_that_has_become_an_exception_is_not_taken_unseen(owner, circle, game):
    circle.change(game, "PUT", "rules", rules={"reentries": 1})
    form = offer(owner, game)
    circle.change(game, "POST", "undo")
    assert form.send("Carla").status_code == 409


def test_nobody_comes_back_into_a_game_that_their_going_out_has_ended(owner, circle):
    game = circle.start("scala40", "Anna", "Bruno", "Carla")
    version = circle.play(game, points=[0, 125, 130])["version"]
    answer = circle.call("POST", f"games/{game}/reenter", {"version": version, "side": 1, "exception": True})
    assert (offer(owner, game), answer.json["error"]["code"]) == (None, "game_over")


def test_a_watcher_is_offered_nothing(app, circle, game):
    assert offer(Visitor(app, circle.key_to("watch", game)), game) is None


def test_the_api_makes_an_exception_only_when_asked(circle, game):
    assert circle.sheet(game)["may_reenter"] == []
    answer = circle.call("POST", f"games/{game}/reenter", {"version": 2, "side": 2})
    assert (answer.status_code, answer.json["error"]["code"]) == (409, "no_reentries_left")
    assert circle.change(game, "POST", "reenter", side=2, exception=True)["totals"] == [0, 87, 87]


def test_at_a_tournament_only_the_organiser_makes_or_undoes_an_exception(app, owner, circle):
    event = Event(circle, 3, game="scala40", table_size=3).draw()
    [game], phone = event.tables[0]["games"], Visitor(app, event.key(table=1))
    circle.play(game, points=[0, 87, 130])
    fields = {"version": 2, "token": "t", "side": circle.saved(game).sheet.side_ids[2]}
    assert (offer(phone, game), phone.post(f"/games/{game}/reenter", fields).status_code) == (None, 409)
    assert offer(owner, game).send("Bring back").status_code == 303
    fields = {"version": 3, "token": "u", "target": circle.sheet(game)["undo_target"]}
    assert (phone.post(f"/games/{game}/undo", fields).status_code, circle.sheet(game)["out"]) == (403, [])


def test_an_exception_moves_with_the_round_in_which_the_player_went_out():
    game = Game("scala40", "Anna", "Bruno", "Carla").round(0, 9, 130).do(Reenter("Carla", exception=True))
    game.round(0, 9, 30).round(0, 1, 1).correct(1, 0, 9, 100)
    assert (game.totals, [each.after_round for each in game.sheet.arrivals]) == ([0, 19, 19], [2])


@pytest.mark.parametrize("file", ["history.csv", "games/{}/sheet.csv"])
def test_a_spreadsheet_keeps_more_reentries_than_any_rule_allows(app, circle, file):
    game = circle.start("scala40", "Anna", "Bruno", "Carla")
    for _ in range(10):
        circle.play(game, points=[0, 1, 130])
        circle.change(game, "POST", "reenter", side=2, exception=True)
    circle.change(game, "POST", "end")
    answer = Circle(app).call("POST", "import?game=scala40", data=circle.call("GET", file.format(game)).data).json
    assert [each["totals"] for each in answer.get("games", ())] == [[0, 10, 10]], answer


def test_three_who_go_out_together_share_one_offer(phone, circle):
    game = circle.start("scala40", *LONG_NAMES)
    circle.play(game, points=[0, 87, 130, 140, 150, 5])
    expect(table.open_sheet(phone, game).locator(".reentry")).to_have_count(1)
    assert flaws(phone) == []
    table.tap(phone, f"Bring back {LONG_NAMES[3]} at 87")
    table.expect_totals(phone, 0, 87, 130, 87, 150, 5)
    expect(phone.locator(".reentry button")).to_have_count(2)


def test_a_round_that_waits_on_the_phone_ends_the_offer(phone, game):
    expect(table.open_sheet(phone, game).locator(".reentry")).to_be_visible()
    phone.context.set_offline(True)
    table.scala40_round(phone, "Anna", Bruno=2)
    phone.tap("#save")
    expect(phone.locator("#board.waiting")).to_be_visible()
    expect(phone.locator(".reentry")).to_be_hidden()
    phone.context.set_offline(False)
    table.expect_totals(phone, 0, 89, 130)
