"""A game or a tournament that has gone on differently in very many places."""

import json
import re
from io import BytesIO

import pytest

from companion.store.log.versions import MOST_VERSIONS, SHOWN_AT_ONCE
from companion.transfer.archive import unpacking
from companion.transfer.archive.importing import ExportImport
from tests.support.clients import Circle
from tests.support.forms import form_at
from tests.tournaments.club import events_in
from tests.tournaments.rivals import file_with_versions
from tests.transfer.copies import listed
from tests.transfer.games import export, take_in


@pytest.fixture
def game_file(app):
    """`game_file(range(5))` is an export of always the same game, in which version N has one round of N points."""
    away = Circle(app)
    away.play(away.start("plain", "Anna", "Bruno"), points=[777, 0])
    text = export(away).decode()

    def file(numbers):
        filed = json.loads(text)
        start, played = filed["games"][0]["changes"]
        rounds = [
            json.loads(re.sub(r"\b777(?=[],}])", str(n), json.dumps(played))) | {"id": f"v{n:04}"} for n in numbers
        ]
        first, *others = ([start, each] for each in rounds)
        filed["games"][0] |= {"changes": first, "versions": others}
        return json.dumps(filed).encode()

    return file


def totals(circle, game):
    return [each["sheet"]["totals"][0] for each in circle.call("GET", f"games/{game}/versions").json["versions"]]


def as_a_release_stored_it(circle, file):
    ExportImport(circle.database, circle.id, unpacking.open_archive(file, trusted=True)).finish()


def test_a_game_of_3000_versions_is_refused_by_name_before_any_is_played(circle, game_file, monkeypatch):
    file = game_file(range(3000))
    monkeypatch.setattr(unpacking, "replay", None)
    error = take_in(circle, file, status=422).json["error"]
    assert (error["code"], error["field"], listed(circle)) == ("too_many_versions", "games.0", [])
    assert "3000 versions, and at most 20" in error["message"]
    assert "Anna, Bruno" in error["message"]


def test_a_tournament_of_too_many_versions_is_refused_by_name(app, circle):
    error = take_in(circle, json.dumps(file_with_versions(app, MOST_VERSIONS + 1, 1)), status=422).json["error"]
    assert (error["code"], error["field"], "“Coppa”" in error["message"]) == (
        "too_many_versions",
        "tournaments.0",
        True,
    )
    assert events_in(circle) == []


def test_versions_cannot_pile_up_over_many_imports_but_those_held_come_in_again(circle, game_file):
    for number in range(MOST_VERSIONS):
        take_in(circle, game_file([number]))
    assert take_in(circle, game_file([99]), status=422).json["error"]["code"] == "too_many_versions"
    take_in(circle, game_file(range(MOST_VERSIONS)))
    assert totals(circle, listed(circle)[0]["id"]) == list(range(MOST_VERSIONS))


def test_nor_can_a_few_grow_without_end(app, circle, monkeypatch):
    file = file_with_versions(app, versions=3, penalties=40)
    monkeypatch.setattr("companion.transfer.archive.version_limit.LARGEST_PART", 10_000)
    assert take_in(circle, json.dumps(file), status=422).json["error"]["code"] == "versions_too_large"


def test_a_game_stored_past_the_limit_opens_exports_plays_on_and_can_be_settled(app, circle, owner, game_file):
    as_a_release_stored_it(circle, game_file(range(3000)))
    game = listed(circle)[0]["id"]
    page = f"/games/{game}/versions"
    assert f"{3000 - SHOWN_AT_ONCE} more versions are kept" in owner.read(page)
    assert form_at(owner, page, "Keep this one").send().status_code == 303
    before = export(circle)
    assert len(json.loads(before)["games"][0]["versions"]) == 2999
    assert circle.play(game, points=[5, 0])["totals"] == [5, 0]
    as_a_release_stored_it(away := Circle(app), before)
    assert take_in(away, export(circle)).json["continued"] == 1
    assert circle.sheet(game)["contested"] is False


def test_a_file_that_would_pass_the_limit_can_come_in_as_a_circle_of_its_own(circle, owner, game_file):
    take_in(circle, game_file(range(MOST_VERSIONS)))
    page = f"/circles/{circle.id}/data/import"
    refusal = owner.post(page, {"file": (BytesIO(game_file([99])), "games.json")})
    form = form_at(owner, re.search(r'href="([^"]+)">Import it as a circle of its own', refusal.text)[1], "Import the")
    for said in ("1 game added", "1 game was here already"):
        assert said in form.fill({"file": (BytesIO(game_file([99])), "games.json")}).send().text
    assert len(totals(circle, listed(circle)[0]["id"])) == MOST_VERSIONS


def test_a_tied_phone_with_one_version_too_many_keeps_its_round_and_syncs_the_rest(new_pocket, circle, game_file):
    take_in(circle, game_file(range(MOST_VERSIONS)))
    pocket = new_pocket()
    pocket.tie(circle.key)
    pocket.sync()
    phone = pocket.circle
    game, on_server = listed(phone)[0]["id"], listed(circle)[0]["id"]
    for points in (40, 1):
        phone.play(game, points=[points, 0])
    circle.play(on_server, points=[9, 0])
    phone.start("scopa", "Carla", "Dario")
    pocket.sync()
    assert (totals(phone, game)[:2], len(listed(circle))) == ([41, 9], 2)
    assert "21 versions, and at most 20" in pocket.read()
