import json
from contextlib import suppress
from copy import deepcopy
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.actions.players import merge_players, rename_player
from companion.actions.whole_game import delete_game
from companion.demo import fill_with_demo
from companion.rules.problems import Impossible
from companion.store.games.kinds import GameKind, last_summary
from companion.transfer.archive.importing import ExportImport
from companion.transfer.archive.unpacking import open_archive
from tests.support.clients import Circle
from tests.transfer.games import FORMAT_1, export, ids_by_name, play_at_random, take_in, told


@pytest.fixture
def other(app):
    return Circle(app)


def test_export_then_import_changes_nothing(app, database):
    @settings(max_examples=20)
    @given(st.integers(0, 2**32))
    def round_trip(seed):
        random, here, there = Random(seed), Circle(app), Circle(app)
        games = [game for _ in range(2) for game in play_at_random(here, random)]
        players = list(ids_by_name(here).values())
        with suppress(Impossible):
            merge_players(database, here.id, *random.sample(players, 2))
        if random.random() < 0.3:
            delete_game(database, here.id, games.pop(random.randrange(len(games))))
        file = export(here)

        first = take_in(there, file).json
        assert export(there) == file
        assert list(map(told, first["games"])) == [told(here.sheet(game)) for game in games]

        again = take_in(there, file).json
        assert (again["added"], again["games"]) == (0, first["games"])
        assert take_in(here, file).json["added"] == 0
        assert export(here) == export(there) == file

    round_trip()


def test_a_file_of_format_1_still_comes_in(circle):
    games = take_in(circle, FORMAT_1).json["games"]
    assert [(game["game"], game["sides"], game["totals"], game["winners"]) for game in games] == [
        ("scopa", [["Anna", "Carla"], ["Bruno", "Niccolò"]], [5, 7], [1]),
        ("scopa", [["Anna", "Carla"], ["Bruno", "Niccolò"]], [0, 0], []),
        ("scala40", [["Bruno"], ["Anna"], ["Carla"], ["Elisa"]], [100, 36, 48, 60], [1]),
    ]
    assert games[0]["rematch"] == games[1]["id"]
    assert games[0]["started_at"] == "2024-12-24T20:00:00Z"
    again = json.loads(export(circle))
    for change in (change for game in again["games"] for change in game["changes"]):
        del change["id"]
        assert bool(change.pop("target", None)) == (change["kind"] in ("undo", "redo"))
    assert {change["kind"] for change in again.pop("log")} == {"player_name", "merge", "deletion", "rematch"}
    assert again == json.loads(FORMAT_1) | {"format": 2}


def test_an_export_holds_no_key(circle):
    game = circle.start("scopa", "Anna", "Bruno")
    keys = [circle.key, circle.key_to("score", game), circle.key_to("watch", game)]
    assert [key for key in keys if key.encode() in export(circle)] == []


def test_an_empty_circle_goes_out_and_comes_in(circle, other):
    assert take_in(other, export(circle)).json["games"] == []


def test_simulated_games_stay_marked(database, circle, other):
    fill_with_demo(database, circle.id, 3)
    assert [other.saved(game["id"]).simulated for game in take_in(other, export(circle)).json["games"]] == [True] * 3


def test_a_circle_that_moves_keeps_its_last_rules(database, circle, other):
    circle.start("scala40", "Anna", "Bruno", limit=151)
    take_in(other, export(circle))
    with database.reading() as session:
        assert last_summary(session, other.id, GameKind("scala40"))["rules"]["limit"] == 151


def test_the_link_to_an_imported_game_opens_its_rematch_and_nothing_in_the_first_circle(circle, other):
    first = circle.start("scopa", "Anna", "Bruno")
    circle.play(first, points=[11, 0])
    circle.call("POST", f"games/{first}/rematch")
    one, two = (other.saved(game["id"]) for game in take_in(other, export(circle)).json["games"])
    assert one.series_id == two.series_id != circle.saved(first).series_id
    assert other.call("GET", f"games/{first}").status_code == 404


def test_a_game_that_went_on_elsewhere_is_brought_up_to_date(circle, other):
    game = circle.start("scopa", "Anna", "Bruno")
    circle.play(game, points=[3, 1])
    early = export(circle)
    [there] = take_in(other, early).json["games"]
    other.play(there["id"], points=[8, 2])
    other.call("POST", f"games/{there['id']}/rematch")

    answer = take_in(circle, export(other)).json
    assert (answer["continued"], answer["added"]) == (1, 1)
    assert circle.sheet(game)["totals"] == [11, 3]
    assert circle.sheet(game)["rematch"] == answer["games"][1]["id"]
    assert take_in(circle, early).json["games"][0]["totals"] == [11, 3]


def test_players_of_one_name_are_one_person(circle, other):
    circle.start("scopa", "anna", "Bruno")
    other.start("scopa", "Anna", "Carla")
    assert take_in(other, export(circle)).json["games"][0]["sides"] == [["Anna"], ["Bruno"]]
    assert sorted(ids_by_name(other)) == ["Anna", "Bruno", "Carla"]


def test_a_player_renamed_since_the_last_import_is_still_the_same(database, circle, other):
    circle.start("scopa", "Anna", "Bruno")
    take_in(other, export(circle))
    rename_player(database, other.id, ids_by_name(other)["Anna"], "Nonna")
    circle.start("scopa", "Bruno", "Anna")
    assert take_in(other, export(circle)).json["games"][1]["sides"] == [["Bruno"], ["Nonna"]]


def altered(path, value):
    top = place = json.loads(FORMAT_1)
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        place = place[step]
    place[last] = value
    return json.dumps(top).encode()


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        ("format", 4, "newer release (format 4; this one reads up to 3)"),
        ("format", "1", "not the export of a circle"),
        ("app", "another", "not the export of a circle"),
        ("games.2.game", "briscola", "“games.2.game”"),
        ("games.2.id", "game-1", "“games.2.id” repeats an id"),
        ("games.2.changes", [], "“games.2.changes”"),
        ("games.2.changes.1.at", "yesterday", "“games.2.changes.1.at”"),
        ("games.2.changes.1.at", "0001-01-01T00:00:00+01:00", "“games.2.changes.1.at”"),
        ("games.2.changes.1.kind", "cheat", "“games.2.changes.1.kind”"),
        ("games.2.changes.1.entry.hands.1", True, "“games.2.changes.1.entry.hands.1”"),
        ("games.2.changes.1.entry.hands.1", ["Kh", "Kh", "Kh"], "Change 2 of game 3"),
        ("games.2.changes.1.entry.hands.1", None, "Bruno"),
        ("games.2.changes.1.number", 7, "The next round is number 1."),
        ("games.2.changes.0.rules.limit", 0, "Change 1 of game 3"),
        ("games.2.changes.0.sides.0.seats.0.player", "nobody", "not among its players"),
        ("players.0.name", "x" * 41, "at most 40 letters"),
        ("players.0.name", "\ud800", "“players.0”"),
        ("players.0.merged_into", "ana", "not among its players"),
    ],
)
def test_a_wrong_file_names_the_cause_and_stores_nothing(circle, path, value, said):
    before = export(circle)
    assert said in take_in(circle, altered(path, value), status=422).json["error"]["message"]
    assert export(circle) == before


@pytest.mark.parametrize(
    ("file", "status", "code"),
    [
        (b"", 422, "empty_file"),
        (FORMAT_1[:900], 400, "bad_json"),
        (b'{"a": "\xff"}', 400, "bad_json"),
        (b"Anna,Bruno\n0,5", 422, "not_an_export"),
        (b"[" * 100_000, 422, "not_an_export"),
        (b'{"an ordinary key":' * 5_000, 422, "not_an_export"),
        (b'{"format":' + b"9" * 5_000 + b"}", 400, "bad_json"),
    ],
    ids=range(7),
)
def test_what_is_no_export_is_refused(circle, file, status, code):
    assert take_in(circle, file, status=status).json["error"]["code"] == code


def test_any_damage_is_refused_or_gives_games_that_work(app):
    odd = [None, True, -1, 0, 5, 10**30, 1.5, "", "\0", "a", "undo", "start", [], [None], [[]], {}, {"changes": []}]
    random, statuses = Random(5), set()

    def places(value):
        keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
        return [found for key in keys for found in [(value, key), *places(value[key])]]

    circle = Circle(app)
    for _ in range(250):
        file = json.loads(FORMAT_1)
        everywhere = places(file)
        (holder, key), (donor, donated) = random.choices(everywhere, k=2)
        if random.random() < 0.2:
            del holder[key]
        else:
            holder[key] = deepcopy(random.choice([random.choice(odd), donor[donated]]))
        status = circle.call("POST", "import", data=json.dumps(file)).status_code
        statuses.add(status)
        if status == 201:
            circle, damaged = Circle(app), circle
            take_in(Circle(app), export(damaged))
    assert statuses == {201, 422}


def test_a_file_cannot_keep_the_server_scoring_one_game_for_ever(app, circle, monkeypatch):
    monkeypatch.setattr("companion.transfer.archive.unpacking._REPLAY_ALLOWED", 0)
    game = circle.start("scala40", "Anna", "Bruno", limit=None)
    for _ in range(30):
        circle.play(game, points=[0, 1])
    file = json.loads(export(circle))
    at = file["games"][0]["changes"][0]["at"]
    file["games"][0]["changes"] += [{"at": at, "kind": "undo"}, {"at": at, "kind": "redo"}] * 500
    assert take_in(circle, json.dumps(file), status=422).json["error"]["code"] == "too_much_replay"
    assert (
        ExportImport(circle.database, Circle(app).id, open_archive(json.dumps(file).encode(), trusted=True))
        .finish()
        .added
    )


def test_a_table_can_save_at_every_step_of_an_import_and_one_cut_short_is_finished_by_the_next(
    app, database, circle, other
):
    fill_with_demo(database, circle.id, 120)
    file, club = export(circle), Circle(app)
    table = club.start("scala40", "Anna", "Bruno", limit=None)
    for step in ExportImport(database, other.id, open_archive(file)).run():
        club.play(table, points=[0, 1])
        if step.stage == "storing":
            break
    assert 0 < step.done < 120
    assert take_in(other, file).json["added"] == 120 - step.done
    assert export(other) == file


def test_only_a_circles_key_exports_imports_or_deletes(circle):
    score = circle.key_to("score", circle.start("scopa", "Anna", "Bruno"))
    for method, path in [("GET", "export"), ("POST", "import"), ("GET", "history.csv"), ("DELETE", "circle")]:
        assert circle.call(method, path, headers={"Authorization": f"Bearer {score}"}).status_code == 401


def test_too_large_a_file_is_told_the_limit(circle):
    answer = take_in(circle, b"0" * 5_100_000, "?game=scopa", status=413)
    assert answer.json["error"]["message"] == "The file is larger than 5 MB."
