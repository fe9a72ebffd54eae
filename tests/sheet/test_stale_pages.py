"""A form acts on what it named when it was drawn, once, and changes only what the person changed."""

import pytest

from tests.support.clients import Circle, text_of
from tests.support.forms import form_at, form_in


@pytest.fixture
def game(circle):
    game = circle.start("scala40", "Anna", "Bruno", "Carla", "Dario")
    for points in ([0, 10, 20, 30], [5, 0, 5, 5], [1, 2, 0, 4]):
        circle.play(game, points=points)
    return game


@pytest.fixture
def form(owner, game):
    return lambda path, button: form_at(owner, f"/games/{game}{path}", button)


@pytest.fixture
def now(circle, game):
    return lambda *names: [circle.sheet(game)[name] for name in names]


@pytest.fixture
def seats(circle, game):
    return [side.seats[0].id for side in circle.saved(game).sheet.sides]


def names(sheet):
    return " ".join(name for (name,) in sheet["sides"])


def test_one_undo_sent_twice_or_from_two_phones_takes_back_one_round(form, now):
    mine, theirs = form("", "Undo round 3"), form("", "Undo round 3")
    assert [mine.send().status_code, mine.send().status_code] == [303, 303]
    assert "That has been undone already." in text_of(theirs.send())
    assert now("totals") == [[5, 10, 25, 35]]


def test_a_stale_undo_says_why_on_the_list_of_changes_as_it_stands(form, now, circle, game):
    undo = form("/changes", "Undo round 3")
    circle.play(game, points=[0, 1, 1, 1])
    page = text_of(
        undo.send(headers={"HX-Request": "true", "HX-Current-URL": f"/games/{game}/changes"}, follow_redirects=True)
    )
    assert "no longer the last change" in page
    assert "Undo round 4" in page
    assert now("version") == [5]


def test_an_undo_that_names_no_change_takes_nothing_back(form, now):
    assert form("", "Undo round 3").fill({"target": []}).send().status_code == 400
    assert now("version") == [4]


def test_a_redo_never_makes_another_change_again(form, now, circle, game):
    circle.change(game, "POST", "undo")
    redo = form("", "Redo round 3")
    circle.change(game, "POST", "undo")
    assert redo.send().status_code == 409
    assert now("totals") == [[0, 10, 20, 30]]


def test_two_who_are_out_come_back_one_tap_each_from_pages_drawn_together(form, now, circle, game, owner):
    circle.change(game, "PUT", "rules", rules={"reentries": 2})
    circle.play(game, points=[0, 1, 100, 100])
    sides = circle.saved(game).sheet.side_ids
    carla, dario, late = (form("", "Bring back").fill({"side": sides[seat]}) for seat in (2, 3, 2))
    assert [carla.send().status_code, carla.send().status_code, *now("out")] == [303, 303, [3]]
    assert [dario.send().status_code, *now("out")] == [303, []]
    circle.play(game, points=[0, 0, 120, 0])
    assert [late.send().status_code, *now("out")] == [409, [2]]


def test_deleting_a_round_twice_deletes_no_other(form, now):
    path = f"/rounds/{now('rounds')[0][0]['id']}"
    mine, theirs = form(path, "Delete this round"), form(path, "Delete this round")
    assert [mine.send().status_code, mine.send().status_code] == [303, 303]
    assert "deleted already" in text_of(theirs.send(follow_redirects=True))
    assert now("totals") == [[6, 2, 5, 9]]


def test_stale_house_rules_change_only_what_was_changed(form, now, circle, game):
    rules = form("/rules", "Save").fill({"rules.reentries": "1"})
    circle.change(game, "PUT", "rules", rules={"limit": 151})
    assert [rules.send().status_code, rules.send().status_code] == [303, 303]
    stored, version = now("rules", "version")
    assert (stored["limit"], stored["reentries"], version) == (151, 1, 6)


def test_stale_house_rules_stay_stale_through_a_typing_mistake(form, now, circle, game, owner):
    rules = form("/rules", "Save").fill({"rules.reentries": "uno"})
    circle.change(game, "PUT", "rules", rules={"limit": 151})
    form_in(owner, rules.send(), "Save").fill({"rules.reentries": "1"}).send()
    assert [now("rules")[0][name] for name in ("limit", "reentries")] == [151, 1]


@pytest.mark.parametrize(("button", "limit"), [("Keep what is saved", 151), ("Use what I chose", 201)])
def test_a_rule_changed_on_both_phones_is_asked_about(form, now, circle, game, owner, button, limit):
    rules = form("/rules", "Save").fill({"rules.limit": "201", "rules.reentries": "1"})
    circle.change(game, "PUT", "rules", rules={"limit": 151, "lone_ace": 1})
    question = rules.send()
    assert ("Saved now: 151 Your choice: 201" in text_of(question), question.status_code, now("version")) == (
        True,
        409,
        [5],
    )
    form_in(owner, question, button).send(button)
    assert [now("rules")[0][name] for name in ("limit", "reentries", "lone_ace")] == [limit, 1, 1]


def test_a_rule_put_back_after_a_lost_reply_is_not_ignored(form, now, owner):
    rules = form("/rules", "Save").fill({"rules.limit": "151"})
    rules.send_and_lose_the_reply()
    form_in(owner, rules.fill({"rules.limit": "121"}).send(), "Use what I chose").send()
    assert now("rules")[0]["limit"] == 121


def test_a_warning_is_given_again_if_what_it_said_is_no_longer_all(form, now, circle, game, owner):
    anyway = form_in(owner, form("/rules", "Save").fill({"rules.limit": "35"}).send(), "anyway")
    circle.play(game, points=[0, 0, 20, 0])
    assert "These rules change the sheet." in text_of(anyway.send("anyway"))
    assert now("rules")[0]["limit"] == 121


def test_stale_seats_keep_the_dealer_the_order_and_the_names_of_the_other_phone(form, circle, game, seats):
    mine = form("/seats", "Save").fill({f"name-{seats[0]}": "Annalisa"})
    circle.change(game, "PUT", "seats", order=[0, 2, 1, 3], sides=[["Anna"], ["CARLA"], ["Zio Gennaro"], ["Dario"]])
    circle.change(game, "PUT", "dealer", dealer="Zio Gennaro")
    circle.change(game, "POST", "join", name="Eva", after=0)
    mine.send()
    sheet = circle.sheet(game)
    assert (names(sheet), sheet["dealer"]) == ("Annalisa Eva CARLA Zio Gennaro Dario", "Zio Gennaro")


def test_moving_a_seat_keeps_the_dealer_that_the_form_showed(form, circle, game, owner):
    moved = form("/seats", "Save").send("Move Dario up")
    form_in(owner, moved, "Save").send()
    assert (names(circle.sheet(game)), circle.sheet(game)["dealer"]) == ("Anna Bruno Dario Carla", "Dario")


def test_a_name_for_a_seat_that_has_gone_is_not_dropped_in_silence(form, circle, game):
    circle.change(game, "POST", "join", name="Eva")
    mine = form("/seats", "Save").fill({f"name-{circle.saved(game).sheet.sides[4].seats[0].id}": "Evelina"})
    circle.change(game, "POST", "undo")
    assert "The game has changed" in text_of(mine.send())


def test_correcting_a_name_does_not_pin_the_dealer(form, now, seats):
    form("/seats", "Save").fill({f"name-{seats[0]}": "Annalisa"}).send()
    form(f"/rounds/{now('rounds')[0][0]['id']}", "Delete this round").send()
    assert now("dealer") == ["Carla"]


def test_other_capitals_are_logged_undone_and_redone_in_every_game(app, form, circle, game, seats, owner):
    other = circle.start("scopa", "Anna", "Bruno")
    form("/seats", "Save").fill({f"name-{seats[0]}": "ANNA"}).send()
    log = owner.read(f"/games/{game}/changes")
    assert ("Anna → ANNA" in log, "deal" in log.partition("→")[0].lower()) == (True, False)
    copy = Circle(app)
    copy.call("POST", "import", data=circle.call("GET", "export").data)
    assert copy.call("GET", "export").data == circle.call("GET", "export").data
    for button, spelled in (("Undo", "Anna"), ("Redo", "ANNA")):
        form("/changes", button).send()
        assert [circle.sheet(each)["sides"][0] for each in (game, other)] == [[spelled]] * 2


@pytest.mark.parametrize(("points", "winners"), [([0, 9, 9, 9], [0]), ([50, 0, 9, 9], [])])
def test_a_stale_end_goes_through_only_if_the_same_player_wins(form, now, circle, game, points, winners):
    end = form("/end", "End the game")
    circle.play(game, points=points)
    assert [end.send().status_code, *now("winners")] == [303 if winners else 409, winners]


def test_a_latecomer_joins_once_from_a_stale_page_and_a_second_name_is_asked_about(form, circle, game):
    join = form("/join", "Add the player").fill({"name": "Eva"})
    circle.play(game, points=[0, 1, 1, 1])
    join.send_and_lose_the_reply()
    assert join.send().status_code == 303
    assert "saved the first time" in text_of(join.fill({"name": "Evelina"}).send())
    assert names(circle.sheet(game)) == "Anna Bruno Carla Dario Eva"


def test_a_correction_edited_after_a_lost_reply_is_not_taken_for_a_repeat(form, now, circle, game):
    typed = {"mode": "points", f"points-{circle.saved(game).sheet.side_ids[1]}": "11"}
    correction = form(f"/rounds/{now('rounds')[0][0]['id']}/correct", "Save correction").fill(typed)
    correction.send_and_lose_the_reply()
    assert correction.fill(dict.fromkeys(list(typed)[1:], "12")).send().status_code == 409


def test_a_penalty_is_given_once_and_another_amount_is_asked_about(form, now, circle, game):
    typed = {"reason": "Misdeal", "side": circle.saved(game).sheet.side_ids[0], "points": "10"}
    penalty = form("/penalty", "penalty").fill(typed)
    penalty.send_and_lose_the_reply()
    assert [penalty.send().status_code, penalty.fill({"points": "20"}).send().status_code] == [303, 409]
    assert now("totals") == [[16, 12, 25, 39]]
