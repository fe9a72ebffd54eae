import pytest
from playwright.sync_api import expect

from tests.support import table
from tests.support.browser import flaws
from tests.support.clients import Circle


def penalise(circle, game, side, points, reason="Out of turn"):
    return circle.change(game, "POST", "penalty", side=side, points=points, reason=reason)


def test_a_penalty_counts_against_the_side_whichever_total_wins(circle):
    assert penalise(circle, circle.start("scala40", "Anna", "Bruno"), 1, 25)["totals"] == [0, 25]
    assert penalise(circle, circle.start("scopa", "Anna", "Bruno"), 1, 2)["totals"] == [0, -2]


def test_a_penalty_can_put_a_player_out_and_is_undone_like_any_change(circle):
    game = circle.start("scala40", "Anna", "Bruno", "Carla")
    circle.play(game, points=[0, 100, 5])
    sheet = penalise(circle, game, 1, 21)
    assert (sheet["out"], sheet["undo"]) == ([1], "penalty for Bruno")
    sheet = circle.change(game, "POST", "undo")
    assert (sheet["out"], sheet["totals"], sheet["penalties"]) == ([], [0, 100, 5], [])


def test_leaders_who_are_level_at_the_target_still_play_on_after_a_penalty(circle):
    game = circle.start("scopa", "Anna", "Bruno")
    circle.play(game, points=[11, 11])
    assert penalise(circle, game, 0, 1)["finished"] is False


def test_a_penalty_after_a_corrected_end_is_kept_but_not_counted(circle):
    game = circle.start("scopa", "Anna", "Bruno")
    circle.play(game, points=[4, 1])
    penalise(circle, game, 0, 1)
    sheet = circle.change(game, "PUT", "rounds/1", entry={"points": [11, 1]})
    assert (sheet["totals"], sheet["penalties"][0]["counted"]) == ([11, 1], False)


def test_a_penalty_still_counts_against_the_side_when_the_other_total_comes_to_win(circle):
    game = circle.start("plain", "Anna", "Bruno")
    penalise(circle, game, 1, 5)
    sheet = circle.change(game, "PUT", "rules", rules={"lowest_wins": True})
    assert (sheet["totals"], sheet["penalties"][0]["points"]) == ([0, 5], 5)
    assert circle.change(game, "POST", "undo")["totals"] == [0, -5]


@pytest.mark.parametrize(
    "wrong", [{"points": 0}, {"points": -5}, {"points": 10_000}, {"reason": " "}, {"reason": "x" * 81}, {"side": 2}]
)
def test_a_penalty_that_cannot_be_names_its_field(circle, wrong):
    game = circle.start("scopa", "Anna", "Bruno")
    answer = circle.call("POST", f"games/{game}/penalty", {"version": 1, "side": 0, "points": 1, "reason": "x"} | wrong)
    assert (answer.status_code, [answer.json["error"]["field"]]) == (422, list(wrong))


@pytest.mark.parametrize("file", ["export", "history.csv", "games/{}/sheet.csv"])
@pytest.mark.parametrize(("kind", "totals"), [("scopa", [5, -1]), ("scala40", [7, 5])])
def test_penalties_come_back_from_each_file(app, circle, file, kind, totals):
    game = circle.start(kind, "Anna", "Bruno")
    penalise(circle, game, 1, 3, "=signals")
    circle.play(game, points=[4, 0])
    penalise(circle, game, 0, 1)
    circle.play(game, points=[2, 2])
    circle.change(game, "POST", "end")
    data = circle.call("GET", file.format(game)).data
    [came] = Circle(app).call("POST", "import" if file == "export" else f"import?game={kind}", data=data).json["games"]
    assert (came["totals"], [each["after_round"] for each in came["penalties"]]) == (totals, [0, 1])
    assert came["penalties"][0]["reason"] == ("Penalty" if file == "history.csv" else "=signals")


@pytest.mark.parametrize("file", ["history.csv", "games/{}/sheet.csv"])
@pytest.mark.parametrize("fined", [0, 1])
def test_a_spreadsheet_keeps_a_penalty_after_the_reentry_that_it_followed(app, circle, file, fined):
    game = circle.start("scala40", "Anna", "Bruno", "Carla", reentries=1)
    circle.play(game, points=[50, 130, 0])
    circle.change(game, "POST", "reenter", side=1)
    penalise(circle, game, fined, 10)
    circle.play(game, points=[0, 5, 5])
    totals = circle.change(game, "POST", "end")["totals"]
    data = circle.call("GET", file.format(game)).data
    answer = Circle(app).call("POST", "import?game=scala40", data=data).json
    assert [each["totals"] for each in answer.get("games", ())] == [totals], answer


@pytest.mark.parametrize(
    ("between", "totals"),
    [
        (("join", {"name": "Eva", "total": 90}), [50, 90, 50, 0, 90]),
        (("join", {"name": "Eva", "total": 20}), [50, 50, 50, 0, 20]),
        (("penalty", {"side": 0, "points": 10, "reason": "Late"}), [60, 60, 50, 0]),
    ],
)
def test_the_history_keeps_what_came_between_two_reentries(app, circle, between, totals):
    game = circle.start("scala40", "Anna", "Bruno", "Carla", "Dario")
    circle.play(game, points=[50, 130, 140, 0])
    circle.change(game, "POST", "reenter", side=2, exception=True)
    circle.change(game, "POST", between[0], **between[1])
    circle.change(game, "POST", "reenter", side=1, exception=True)
    assert circle.change(game, "POST", "end")["totals"] == totals
    answer = Circle(app).call("POST", "import?game=scala40", data=circle.call("GET", "history.csv").data).json
    assert [each["totals"] for each in answer.get("games", ())] == [totals], answer


def test_the_history_keeps_last_the_penalty_that_ended_the_game(app, circle):
    game = circle.start("scala40", "Anna", "Bruno")
    circle.play(game, points=[100, 0])
    penalise(circle, game, 1, 5)
    penalise(circle, game, 0, 25)
    [came] = Circle(app).call("POST", "import?game=scala40", data=circle.call("GET", "history.csv").data).json["games"]
    assert (came["totals"], came["out"]) == ([125, 5], [0])


def test_a_penalty_is_given_from_the_menu_and_shows_with_its_reason(phone, circle):
    game = circle.start("scala40", "Nonna Pina", "Zio Gennaro")
    table.from_menu(table.open_sheet(phone, game), "Give a penalty")
    phone.fill("[name=points]", "25")
    phone.get_by_label("What for?").fill("Drew out of turn")
    phone.get_by_role("button", name="Give the penalty").tap()
    expect(phone.get_by_role("alert")).to_have_text("Tap who gets the penalty.")
    assert flaws(phone) == []
    phone.get_by_label("Zio Gennaro").tap()
    phone.get_by_role("button", name="Give the penalty").tap()
    table.expect_totals(phone, 0, 25)
    expect(phone.locator(".ledger")).to_contain_text("Penalty for Zio Gennaro: +25 · Drew out of turn")
