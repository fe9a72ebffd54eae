"""A result that has been announced stays, unless an organiser changes it, and then the pages say so."""

from dataclasses import replace

import pytest

from companion.actions import change_game
from companion.rules.sheet.changes import Undo
from companion.rules.tournament.changes import Amend
from companion.rules.tournament.season import SeasonRules
from companion.store.tournaments.loading import tournament_row
from companion.store.tournaments.seasons import Season, save_season
from tests.support.clients import Visitor, text_of
from tests.support.forms import form_at
from tests.tournaments.club import NAMES, Event
from tests.tournaments.test_corrections import won_by

CLOSED = "This round of the tournament is closed. Only the organiser can change it now."


def a_round(circle, game, *points):
    """The fields that a phone sends for a game's next round."""
    sheet = circle.saved(game).sheet
    typed = {f"points-{side}": str(each) for side, each in zip(sheet.side_ids, points, strict=True)}
    return {"mode": "points", "number": sheet.next_number, "token": f"round-{sheet.version}", **typed}


@pytest.fixture
def final(circle):
    return Event(circle, 2, "knockout").draw()


@pytest.fixture
def card(app, final):
    return Visitor(app, final.key(table=1))


def test_a_card_cannot_undo_the_final_once_the_winner_is_named(circle, final, card):
    [game] = final.tables[0]["games"]
    card.post(f"/games/{game}", a_round(circle, game, 3, 1))
    undo = form_at(card, f"/games/{game}", "Undo")
    assert card.post(f"/games/{game}", a_round(circle, game, 9, 2)).status_code == 303
    winners = final.json["winners"]
    assert form_at(card, f"/games/{game}", "Undo") is form_at(card, f"/games/{game}/changes", "Undo") is None
    answer = undo.fill({"target": circle.saved(game).undo_target}).send()
    assert (answer.status_code, CLOSED in text_of(answer), final.json["winners"]) == (403, True, winners)


def test_the_round_that_ends_the_tournament_is_answered_when_it_is_sent_again(circle, final, card):
    [game] = final.tables[0]["games"]
    fields = a_round(circle, game, 11, 2)
    assert [card.post(f"/games/{game}", fields).status_code for _ in range(2)] == [303, 303]
    assert card.post(f"/games/{game}", fields | {"token": "another"}).status_code == 403
    assert circle.sheet(game)["totals"] == [11, 2]


def test_a_cards_undo_that_the_next_draw_overtakes_is_refused(app, circle, monkeypatch):
    event = Event(circle).draw().finish_round()
    [game], scored = event.tables[0]["games"], change_game._scored
    undo = form_at(Visitor(app, event.key(table=1)), f"/games/{game}", "Undo")

    def drawn_meanwhile(*arguments):
        monkeypatch.setattr(change_game, "_scored", scored)
        event.draw()
        return scored(*arguments)

    monkeypatch.setattr(change_game, "_scored", drawn_meanwhile)
    assert (undo.send().status_code, circle.sheet(game)["finished"], len(event.json["rounds"])) == (403, True, 2)


def test_a_card_moves_the_seats_but_respells_nobody_and_makes_no_link(app, circle, final, card):
    [game], players = final.tables[0]["games"], circle.call("GET", "players").json
    anna = next(seat.id for side in circle.saved(game).sheet.sides for seat in side.seats)
    respelling = form_at(card, f"/games/{game}/seats", "Save")
    assert respelling.fill({f"name-{anna}": respelling.fields[f"name-{anna}"].upper()}).send().status_code == 403
    assert circle.call("GET", "players").json == players
    assert form_at(card, f"/games/{game}/seats", "Save").fill({"order": ["side1", "side0"]}).send().status_code == 303
    for phone in (card, Visitor(app, final.key())):
        assert [phone.get(f"/games/{game}/share/{role}").status_code for role in ("score", "watch")] == [403, 403]
        assert "Add other phones" not in phone.read(f"/games/{game}") + phone.read(f"/games/{game}/share")


def test_after_the_end_undo_is_out_of_the_way_of_a_stray_tap(circle, owner):
    event = Event(circle, 4, rounds=1).draw()
    event.finish(event.tables[0])
    [game] = event.on_paper(2, 11, 4).tables[0]["games"]
    assert form_at(owner, event.url, "Undo") is form_at(owner, f"/games/{game}", "Undo") is None
    assert form_at(owner, f"{event.url}/more", "Undo")
    assert form_at(owner, f"/games/{game}/changes", "Undo")


def test_everyone_is_told_when_the_organiser_changes_the_winner(app, circle, owner, final):
    first, second = (NAMES[each] for each in final.tables[0]["entrants"])
    [game] = final.tables[0]["games"]
    with circle.database.writing() as session:
        origins = frozenset([tournament_row(session, final.id).origin])
        save_season(session, circle.id, Season("winter", SeasonRules("Inverno"), origins))
    circle.play(game, points=[11, 4])
    circle.change(game, "POST", "undo")
    assert f"had gone to {first}. It is open again" in owner.read(final.url)
    circle.play(game, points=[4, 11])
    follower = Visitor(app, final.key())
    pages = [owner.read(final.url), *(follower.read(f"/tournaments/{final.id}{page}") for page in ("", "/hall"))]
    for page in pages:
        assert f"goes to {second} Before a correction, the tournament had gone to {first}." in page
    assert f"had gone to {first}" in owner.read(f"/circles/{circle.id}/seasons/winter")


def test_a_closed_result_that_is_changed_is_marked_but_one_that_is_entered_again_is_not(circle, owner):
    event = Event(circle).draw().on_paper(1, 4, 11).on_paper(1, 11, 4).on_paper(2, 11, 5).draw()
    assert "corrected" not in owner.read(f"{event.on_paper(1, 11, 4, played=1).url}?round=1")
    assert "9 corrected" in owner.read(f"{event.on_paper(2, 11, 9, played=1).url}?round=1")


def test_a_round_that_is_added_after_the_end_is_no_correction(circle, owner):
    event = Event(circle, 2, "danese", rounds=1).draw().on_paper(1, 11, 9)
    event.do(Amend(replace(event.saved.now.setup, rounds=2))).draw().on_paper(1, 11, 0)
    assert "had gone to" not in owner.read(event.url)


def test_the_cards_stay_shut_while_the_organiser_corrects_another_table(app, circle):
    event = Event(circle, 4, rounds=1).draw()
    first, second = event.tables
    event.finish(second)
    undo = form_at(Visitor(app, event.key(table=2)), f"/games/{second['games'][0]}", "Undo")
    event.finish(first)
    circle.change(first["games"][0], "POST", "undo")
    assert undo.send().status_code == 403


def test_a_final_that_is_drawn_again_is_scored_by_its_card_and_the_first_winner_is_remembered(app, circle, owner):
    event = Event(circle, 4, "knockout", seeds=4).draw().finish_round().draw()
    won_by(event, 0).do(Undo()).do(Undo())
    [game] = won_by(event, 3).draw().tables[0]["games"]
    assert Visitor(app, event.key(table=1)).post(f"/games/{game}", a_round(circle, game, 11, 2)).status_code == 303
    assert "Before a correction, the tournament had gone to Anna." in owner.read(event.url)
