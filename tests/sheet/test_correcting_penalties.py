"""A penalty is corrected or removed where it lies, and the rounds after it stay."""

import json

import pytest
from playwright.sync_api import expect

from companion.store.games.kinds import GameKind
from companion.store.records.statistics import statistics
from tests.support import table
from tests.support.browser import flaws
from tests.support.clients import Circle, Visitor, text_of
from tests.support.forms import form_at, form_in
from tests.tournaments.club import Event


@pytest.fixture
def game(circle):
    """Bruno got 25 after round 1, and round 2 followed."""
    game = circle.start("scala40", "Anna", "Bruno", "Carla")
    circle.play(game, points=[0, 10, 90])
    circle.change(game, "POST", "penalty", side=1, points=25, reason="Out of turn")
    circle.play(game, points=[5, 0, 10])
    return game


def page_of(circle, game):
    saved = circle.saved(game)
    return f"/games/{game}/penalties/{saved.change_ids[saved.sheet.fines[0].given_at]}"


def remove(circle, game, number, query=""):
    return circle.call("DELETE", f"games/{game}/penalties/{number}?version={circle.sheet(game)['version']}{query}")


def asked(phone, page, **fields):
    """Fill in a correction, and return the page that says what it would change."""
    return form_at(phone, f"{page}/correct", "See what changes").fill(fields).send()


def test_a_penalty_moves_to_the_right_player_and_keeps_its_place(circle, game):
    sheet = circle.change(game, "PUT", "penalties/1", side=0)
    assert sheet["totals"] == [30, 10, 100]
    assert sheet["penalties"] == [{"after_round": 1, "side": 0, "points": 25, "reason": "Out of turn", "counted": True}]
    assert sheet["undo"] == "correcting the penalty for Anna"
    assert circle.change(game, "POST", "undo")["totals"] == [5, 35, 100]


def test_penalties_are_numbered_as_the_sheet_lists_them(circle, game):
    circle.change(game, "POST", "penalty", side=0, points=7, reason="Talk")
    assert [each["reason"] for each in remove(circle, game, 1).json["penalties"]] == ["Talk"]
    assert [remove(circle, game, number).status_code for number in (0, 2)] == [404, 404]
    assert circle.change(game, "PUT", "penalties/1", points=8)["totals"] == [13, 10, 100]
    assert remove(circle, game, 1).json["totals"] == [5, 10, 100]


def test_a_removal_that_is_stale_or_sent_again_removes_no_other_penalty(circle, game):
    circle.change(game, "POST", "penalty", side=0, points=7, reason="Talk")
    path = f"games/{game}/penalties/1?version=5"
    assert [circle.call("DELETE", path + token).status_code for token in ("&token=a", "&token=a", "")] == [
        200,
        200,
        409,
    ]
    assert len(circle.sheet(game)["penalties"]) == 1


def test_a_corrected_penalty_is_taken_off_where_the_highest_total_wins(circle):
    game = circle.start("scopa", "Anna", "Bruno")
    circle.change(game, "POST", "penalty", side=1, points=2, reason="Signals")
    assert circle.change(game, "PUT", "penalties/1", side=0)["totals"] == [-2, 0]


def test_a_penalty_corrected_after_the_other_total_came_to_win_still_counts_against_its_side(circle):
    game = circle.start("plain", "Anna", "Bruno")
    circle.change(game, "POST", "penalty", side=1, points=5, reason="Talk")
    circle.change(game, "PUT", "rules", rules={"lowest_wins": True})
    assert circle.change(game, "PUT", "penalties/1", points=6)["totals"] == [0, 6]


@pytest.mark.parametrize("wrong", [{"points": 0}, {"points": 10_000}, {"reason": " "}, {"side": 4}, {"side": 3}])
def test_a_correction_that_cannot_be_names_its_field(circle, game, wrong):
    # Dario is side 3, but came after the penalty.
    version = circle.change(game, "POST", "join", name="Dario")["version"]
    answer = circle.call("PUT", f"games/{game}/penalties/1", {"version": version} | wrong)
    assert (answer.status_code, [answer.json["error"]["field"]]) == (422, list(wrong))


def test_the_page_says_who_would_go_out_before_anything_is_saved(owner, circle, game):
    answer = asked(owner, page_of(circle, game), side=circle.saved(game).sheet.side_ids[2])
    assert "Carla is out in round 2." in text_of(answer)
    assert circle.sheet(game)["version"] == 4
    assert form_in(owner, answer, "Save correction").send("Save correction").status_code == 303
    assert circle.sheet(game)["out"] == [2]


def test_what_is_changed_after_the_question_is_asked_about_again(owner, circle, game):
    form = form_in(owner, asked(owner, page_of(circle, game), points="20"), "Save correction")
    assert "Bruno 35 → 40" in text_of(form.fill({"points": "30"}).send("Save correction"))
    assert circle.sheet(game)["version"] == 4


def test_removing_the_penalty_that_ended_a_game_reopens_it_and_its_statistics(owner, circle):
    game = circle.start("scala40", "Anna", "Bruno")
    circle.play(game, points=[100, 0])
    circle.change(game, "POST", "penalty", side=0, points=25, reason="Talk")
    page = page_of(circle, game)
    assert "The game would go on. Anna is back in the game." in owner.read(page)
    assert statistics(circle.database, circle.id, GameKind("scala40")).table
    form_at(owner, page, "Remove").send()
    assert circle.sheet(game)["finished"] is False
    assert not statistics(circle.database, circle.id, GameKind("scala40")).table


def test_a_penalty_that_another_phone_has_removed_is_said_to_be_gone(owner, circle, game):
    page = page_of(circle, game)
    forms = form_at(owner, page, "Remove"), form_at(owner, f"{page}/correct", "See what changes")
    remove(circle, game, 1)
    for answer in (*(form.send(follow_redirects=True) for form in forms), owner.get(page, follow_redirects=True)):
        assert "That penalty is no longer on the sheet." in text_of(answer)
    assert owner.get(f"/games/{game}/penalties/never").status_code == 404


def test_a_correction_does_not_replace_another_phones_unseen(owner, circle, game):
    form = form_at(owner, f"{page_of(circle, game)}/correct", "See what changes").fill({"points": "15"})
    circle.change(game, "PUT", "penalties/1", side=0)
    answer = form.send()
    assert (answer.status_code, 'value="15"' in answer.text) == (409, True)
    assert "On the sheet: Anna +25" in text_of(answer)


def test_all_changes_lists_the_correction_and_the_removal(owner, circle, game):
    circle.change(game, "PUT", "penalties/1", side=0, points=20)
    remove(circle, game, 1)
    listed = owner.read(f"/games/{game}/changes")
    assert "Correcting the penalty for Anna +20 · Out of turn" in listed
    assert "Removing the penalty for Anna +20 · Out of turn" in listed


def test_a_tables_phone_corrects_a_penalty_and_the_tournament_follows(app, circle):
    event = Event(circle, 2, "danese", "scala40", rounds=2).draw()
    [at_table] = event.tables
    [game] = at_table["games"]
    circle.play(game, points=[100, 100])
    circle.change(game, "POST", "penalty", side=0, points=25, reason="Talk")
    before, phone = event.points, Visitor(app, event.key(table=1))
    answer = asked(phone, page_of(circle, game), side=circle.saved(game).sheet.side_ids[1])
    assert "The win goes to" in text_of(answer)
    form_in(phone, answer, "Save correction").send("Save correction")
    assert event.points == {0: before[1], 1: before[0]} != before


@pytest.mark.parametrize("file", ["export", "history.csv", "games/{}/sheet.csv"])
def test_each_file_has_the_penalties_as_corrected(app, circle, game, file):
    circle.change(game, "POST", "penalty", side=2, points=7, reason="Talk")
    circle.change(game, "PUT", "penalties/1", side=0, points=20)
    remove(circle, game, 2)
    circle.change(game, "POST", "end")
    data = circle.call("GET", file.format(game)).data
    [came] = Circle(app).call("POST", "import" if file == "export" else "import?game=scala40", data=data).json["games"]
    assert (came["totals"], [each["side"] for each in came["penalties"]]) == ([25, 10, 100], [0])


@pytest.mark.parametrize("given_at", [-1, 1, 99])
def test_a_file_that_corrects_something_other_than_a_penalty_is_refused(app, circle, game, given_at):
    circle.change(game, "PUT", "penalties/1", side=0)
    file = circle.call("GET", "export").json
    file["games"][0]["changes"][-1]["given_at"] = given_at
    assert Circle(app).call("POST", "import", data=json.dumps(file)).json["error"]["code"] == "bad_change"


def test_a_penalty_is_corrected_and_removed_from_its_row(phone, game):
    table.open_sheet(phone, game).get_by_role("link", name="Penalty for Bruno").tap()
    expect(phone.locator(".consequences")).to_contain_text("Bruno 35 → 10")
    assert flaws(phone) == []
    phone.get_by_role("link", name="Correct this penalty").tap()
    phone.get_by_role("radio", name="Anna").tap()
    table.tap(phone, "See what changes")
    expect(phone.get_by_role("alert")).to_contain_text("Anna 5 → 30")
    assert flaws(phone) == []
    table.tap(phone, "Save correction")
    table.expect_totals(phone, 30, 10, 100)
    phone.get_by_role("link", name="Penalty for Anna").tap()
    table.tap(phone, "Remove this penalty")
    table.expect_totals(phone, 5, 10, 100)
