"""A latecomer's starting total is corrected or removed, and so is a latecomer who was added by mistake."""

from dataclasses import replace

import pytest

from companion.rules.problems import Impossible
from companion.rules.sheet.changes import CorrectJoin, End, Penalty, RemoveJoin, Reseat, SetDealer, Undo
from companion.store.games.seated_together import seatings_in
from tests.support.clients import Circle, text_of
from tests.support.forms import form_at, form_in
from tests.support.paper import Game


def after_a_round():
    return Game("scala40", "Anna", "Bruno").round(0, 30)


def test_a_corrected_starting_total_carries_through_the_later_rounds():
    game = after_a_round().join("Carla", total=3).round(0, 1, 100)
    assert game.do(CorrectJoin("Carla", 13)).totals == [0, 31, 113]
    assert game.do(CorrectJoin("Carla", None)).sheet.out == {"Carla": 2}


def test_without_its_typed_total_a_start_follows_the_earlier_rounds_again():
    game = after_a_round().join("Carla", total=3).do(CorrectJoin("Carla", None))
    assert game.correct(1, 0, 40, None).totals == [0, 40, 40]


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (CorrectJoin("Carla", 121), "joins_at_limit"),
        (CorrectJoin("Carla", -1), "out_of_range"),
        (CorrectJoin("Anna", 5), "not_a_latecomer"),
        (RemoveJoin("Anna"), "not_a_latecomer"),
        (RemoveJoin("Carla"), "has_played"),
    ],
)
def test_what_cannot_be_done_to_a_latecomer(change, problem):
    with pytest.raises(Impossible, match=problem):
        after_a_round().join("Carla").round(4, 4, 0).do(change)


def test_a_latecomer_who_only_sat_out_leaves_with_all_that_was_about_them():
    game = after_a_round().join("Evva", after="Anna").join("Eva", after="Evva").do(SetDealer("Evva"))
    game.do(Penalty("Evva", 5, "Late")).round(0, None, 2, 3).do(Reseat(game.sheet.sides[::-1], "Evva")).do(End("Evva"))
    before = game.sheet
    sheet = game.do(RemoveJoin("Evva")).sheet
    assert (sheet.totals, sheet.side_ids) == ({"Anna": 0, "Bruno": 33, "Eva": 32}, ["Bruno", "Eva", "Anna"])
    assert (sheet.winners, sheet.fines, any(each.needs_a_look for each in sheet.rounds)) == (["Anna"], [], False)
    assert replace(game.do(Undo()).sheet, changes=before.changes, to_redo=None) == before


def test_a_removed_name_never_sat_with_the_one_that_replaced_it():
    changes = after_a_round().join("Evva").do(RemoveJoin("Evva")).join("Eva").sheet.changes
    assert not any({"Evva", "Eva"} <= seated for seated in seatings_in(changes))


@pytest.fixture
def game(circle):
    game = circle.start("scala40", "Anna", "Bruno")
    circle.play(game, points=[0, 30])
    circle.change(game, "POST", "join", name="Carla", total=3)
    return game


@pytest.fixture
def page(circle, game):
    return f"/games/{game}/latecomers/{circle.saved(game).sheet.side_ids[2]}"


def test_the_api_corrects_and_removes_a_latecomer(circle, game):
    assert circle.sheet(game)["latecomers"] == [{"after_round": 1, "side": 2, "total": 3, "typed": True}]
    sheet = circle.change(game, "PUT", "latecomers/1", total=None)
    assert sheet["latecomers"] == [{"after_round": 1, "side": 2, "total": 30, "typed": False}]
    sheet = circle.call("DELETE", f"games/{game}/latecomers/1?version=4").json
    assert (sheet["sides"], sheet["undo"]) == ([["Anna"], ["Bruno"]], "removing Carla")
    assert circle.call("DELETE", f"games/{game}/latecomers/1?version=5").status_code == 404


def test_the_ledger_leads_to_a_page_that_corrects_the_total_after_saying_what_changes(owner, circle, game, page):
    assert f'href="{page}"' in owner.get(f"/games/{game}").text
    form = form_at(owner, f"{page}/correct", "See what changes")
    assert "below the limit of 121" in text_of(form.fill({"total": "130"}).send())
    answer = form.fill({"total": "13"}).send()
    assert ("Carla 3 → 13" in text_of(answer), circle.sheet(game)["totals"]) == (True, [0, 30, 3])
    agreed = form_in(owner, answer, "Save correction")
    assert [agreed.send("Save correction").status_code for _ in range(2)] == [303, 303]
    assert (circle.sheet(game)["totals"], circle.sheet(game)["version"]) == ([0, 30, 13], 4)


def test_a_correction_does_not_replace_another_phones_unseen(owner, circle, game, page):
    form = form_at(owner, f"{page}/correct", "See what changes").fill({"total": "13"})
    circle.change(game, "PUT", "latecomers/1", total=20)
    answer = form.send()
    assert (answer.status_code, "Carla joined at 20" in text_of(answer)) == (409, True)


def test_removing_a_typed_total_goes_back_to_the_usual_one(owner, circle, game, page):
    assert "Carla 3 → 30" in owner.read(page)
    form_at(owner, page, "Use the usual total, 30").send()
    assert circle.sheet(game)["totals"] == [0, 30, 30]
    assert form_at(owner, page, "Use the usual total") is None


def test_a_latecomer_who_has_played_since_the_page_was_drawn_stays(owner, circle, game, page):
    form = form_at(owner, page, "Remove Carla")
    circle.play(game, points=[0, 1, 1])
    assert "Carla has played a round" in text_of(form.send(follow_redirects=True))
    assert (circle.sheet(game)["totals"], form_at(owner, page, "Remove Carla")) == ([0, 31, 4], None)


@pytest.mark.parametrize(("mode", "field"), [("points", "points"), ("hands", "hand")])
@pytest.mark.parametrize(("hand", "totals"), [("-", [0, 42]), ("20", [0, 30])])
def test_a_round_that_waited_while_a_latecomer_was_removed(owner, circle, game, mode, field, hand, totals):
    anna, bruno, carla = circle.saved(game).sheet.side_ids
    hands = {f"{field}-{anna}": "0", f"{field}-{bruno}": "12", f"{field}-{carla}": hand}
    form = form_at(owner, f"/games/{game}", "Save").fill({"mode": mode, "closer": anna, **hands})
    circle.call("DELETE", f"games/{game}/latecomers/1?version=3")
    answer = text_of(form.send(headers={"HX-Request": "true"}))
    assert (circle.sheet(game)["totals"], "Not in play in this round: Carla." in answer) == (totals, hand == "20")


def test_every_page_and_file_reads_without_a_removed_latecomer(app, owner, circle, game, page):
    circle.change(game, "POST", "penalty", side=2, points=5, reason="Late")
    played = circle.play(game, closer=0, hands=[None, 7, "absent"])["rounds"][1]["id"]
    circle.change(game, "POST", "end")
    assert "The penalty of Carla no longer counts." in owner.read(page)
    form = form_at(owner, page, "Remove Carla")
    assert [form.send().status_code, form.send().status_code, circle.sheet(game)["version"]] == [303, 303, 7]
    for path in ("result", "result.svg", f"rounds/{played}", f"rounds/{played}/correct"):
        assert "Carla" not in owner.read(f"/games/{game}/{path}")
    assert "Removing Carla" in owner.read(f"/games/{game}/changes")
    for file, query in (("export", ""), ("history.csv", "?game=scala40"), (f"games/{game}/sheet.csv", "?game=scala40")):
        [came] = Circle(app).call("POST", f"import{query}", data=circle.call("GET", file).data).json["games"]
        assert (came["sides"], came["totals"]) == ([["Anna"], ["Bruno"]], [0, 37])
