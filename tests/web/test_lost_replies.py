"""The server did the work, but its reply never came. Sending the form again gives the same result, and no double."""

import re
from io import BytesIO

import pytest

from companion.actions.players import merge_players, rename_player
from companion.store.database.tables import CircleRow, GameRow
from companion.store.records.roster import roster
from tests.support.clients import Visitor, text_of
from tests.support.dumps import count_rows
from tests.support.forms import form_at, form_in


@pytest.fixture
def game(circle):
    game = circle.start("scopa", "Anna", "Bruno")
    circle.play(game, points=[11, 2])
    return game


@pytest.fixture(params=["circle", "score", "watch", "read"])
def link(request, app, circle, game):
    """The page that shows a link, and whether a phone that opened the link as it was still gets in."""
    if request.param == "read":
        reader = Visitor(app, circle.read_key())
        return f"/circles/{circle.id}/read-only", lambda: reader.get(f"/games/{game}").status_code == 200
    is_circle = request.param == "circle"
    other = Visitor(app, circle.key if is_circle else circle.key_to(request.param, game))
    page = f"/circles/{circle.id}" if is_circle else f"/games/{game}/share/{request.param}"
    return page, lambda: other.get(f"/games/{game}").status_code == 200


def key_in(answer):
    return re.search(r'data-copy="[^"#]+#([^"]+)"', answer.text)[1]


def again(form, button=None):
    form.send_and_lose_the_reply(button)
    return form.send(button, follow_redirects=True)


def test_the_old_link_lasts_until_the_new_one_has_arrived(app, owner, game, link):
    page, old_works = link
    form = form_at(owner, page, "Replace the link")
    form.send_and_lose_the_reply()
    assert ("is replaced" in owner.read(page), old_works()) == (False, True)
    shown = form.send(follow_redirects=True)
    assert ("is replaced" in text_of(shown), old_works()) == (True, False)
    assert Visitor(app, key_in(shown)).get(f"/games/{game}").status_code == 200


def test_asking_twice_replaces_a_link_once(owner, link):
    form = form_at(owner, link[0], "Replace the link")
    assert key_in(form.send(follow_redirects=True)) == key_in(form.send(follow_redirects=True))


def test_a_phone_cannot_keep_its_way_in_by_asking_for_the_next_link_first(app, circle, owner):
    page, unwanted = f"/circles/{circle.id}", Visitor(app, circle.key)
    form_at(unwanted, page, "Replace the link").send()
    form_at(owner, page, "Replace the link").send(follow_redirects=True)
    assert [phone.get(page).status_code for phone in (unwanted, owner)] == [404, 200]


def test_a_phones_first_game_makes_one_circle_and_one_game(stranger, database):
    form = form_at(stranger, "/new/scopa", "Start").fill({"name": ["Anna", "Bruno"]})
    assert "Save round" in text_of(again(form))
    form.send()
    assert (count_rows(database, CircleRow), count_rows(database, GameRow)) == (1, 1)


def test_a_new_form_or_other_names_start_another_game(owner, database):
    for _ in range(2):
        form = form_at(owner, "/new/scopa", "Start").fill({"name": ["Anna", "Bruno"]})
        again(form)
    assert "Carla" in text_of(form.fill({"name": ["Anna", "Carla"]}).send(follow_redirects=True))
    assert count_rows(database, GameRow) == 3


def test_the_api_starts_one_game_for_one_token(circle, database):
    body = {"game": "scopa", "sides": [["Anna"], ["Bruno"]], "token": "mine"}
    assert circle.call("POST", "games", body).json == circle.call("POST", "games", body).json
    assert count_rows(database, GameRow) == 1


def test_a_rematch_is_started_once(owner, circle, game, database):
    answer = again(form_at(owner, f"/games/{game}", "Rematch"))
    assert (answer.request.path, count_rows(database, GameRow)) == (f"/games/{circle.sheet(game)['rematch']}", 2)


def test_a_game_is_deleted_and_brought_back(owner, circle, game):
    deleted = again(form_at(owner, f"/games/{game}/result", "Delete this game"))
    assert circle.call("GET", f"games/{game}").status_code == 404
    assert "The game is back." in text_of(again(form_in(owner, deleted, "Bring it back")))
    assert circle.sheet(game)["totals"] == [11, 2]


def test_an_export_becomes_one_new_circle(stranger, circle, game, database):
    export, form = circle.call("GET", "export").data, form_at(stranger, "/import", "Import the games")
    form.fill({"file": (BytesIO(export), "games.json")}).send_and_lose_the_reply()
    form.fill({"file": (BytesIO(export), "games.json")}).send()
    assert (count_rows(database, CircleRow), count_rows(database, GameRow), "Bruno" in stranger.read("/")) == (
        2,
        2,
        True,
    )


def test_a_paper_sheet_is_stored_once(owner, circle, database):
    typed = {"game": "scala40", "cells": "Anna,Bruno\n0,10\n20,0\n", "values": "points", "store": "1"}
    stored = [owner.post(f"/circles/{circle.id}/data/sheet", typed).location for _ in range(2)]
    assert (stored[0], count_rows(database, GameRow)) == (stored[1], 1)


def test_a_phone_that_deleted_its_circle_is_told_so(owner, circle, database):
    form = form_at(owner, f"/circles/{circle.id}/data/delete", "Delete the circle").fill({"sure": "yes"})
    assert ("has been deleted" in text_of(again(form)), count_rows(database, CircleRow)) == (True, 1)


@pytest.fixture
def players(circle, database):
    for name in ("Nico", "Niccolò", "Nicola"):
        circle.start("scopa", "Anna", name)

    def players():
        with database.reading() as session:
            return {name: player for player, name in roster(session, circle.id).current.items()}

    return players


def merging(owner, circle, ids):
    return form_at(owner, f"/circles/{circle.id}/players/{ids['Nico']}/merge?into={ids['Niccolò']}", "Merge them")


def test_players_are_merged_and_it_says_so(owner, circle, players):
    assert "Merged. Niccolò now has" in text_of(again(merging(owner, circle, players())))
    assert list(players()) == ["Anna", "Niccolò", "Nicola"]


def test_a_stale_merge_never_takes_in_a_third_player(owner, circle, players, database):
    ids = players()
    form = merging(owner, circle, ids)
    merge_players(database, circle.id, ids["Nico"], ids["Nicola"])
    assert (form.send().status_code, list(players())) == (409, ["Anna", "Niccolò", "Nicola"])


def test_a_rename_is_repeated_harmlessly_but_asks_before_it_overwrites_another(owner, circle, players, database):
    anna = players()["Anna"]
    form = form_at(owner, f"/circles/{circle.id}/players/{anna}", "Rename").fill({"name": "Annalisa"})
    assert "is now Annalisa" in text_of(again(form))
    rename_player(database, circle.id, anna, "Nonna Anna")
    question = form.send()
    assert ("renamed Nonna Anna" in text_of(question), "Nonna Anna" in players()) == (True, True)
    form_in(owner, question, "Rename").send()
    assert players()["Annalisa"] == anna
