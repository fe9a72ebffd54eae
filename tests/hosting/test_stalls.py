"""What keeps one request from holding up the rest. `python -m benchmarks.stalls` measures it."""

import json

import pytest
from sqlalchemy import event

from companion.actions import change_game
from companion.rules.scopa import exact
from companion.rules.sheet import fold
from companion.store.games import edits
from companion.store.sized_cache import SizedCache
from companion.web.shared.rates import IMPORTS, admit_import
from tests.support.clients import Circle


def test_every_route_refuses_a_long_address_or_header_before_it_does_anything(app, database):
    client, queries = app.test_client(), []
    event.listen(database.engine, "before_cursor_execute", lambda *_: queries.append(1))
    for method, path in (
        (method, rule.rule) for rule in app.url_map.iter_rules() for method in rule.methods - {"HEAD", "OPTIONS"}
    ):
        for status, query, headers in [
            (414, "cards=" + "x." * 5000, {}),
            (414, "a=&" * 1001, {}),
            (431, "", {"Accept-Language": "it," * 3000}),
            (431, "", {"Referer": "http://localhost/" + "a" * 9000}),
        ]:
            address = path.replace("<any(score, watch):role>", "score")
            assert client.open(address, method=method, query_string=query, headers=headers).status_code == status
    assert not queries


def test_cookies_and_the_fields_of_a_form_have_a_limit(app, stranger):
    assert app.test_client(use_cookies=False).get("/", headers={"Cookie": "a=" + "b" * 17000}).status_code == 431
    assert stranger.post("/preferences", {"a": [""] * 999}).status_code == 303
    assert stranger.post("/preferences", {"a": [""] * 1000}).status_code == 413


def test_imports_have_a_rate_that_counts_their_size(app, circle, monkeypatch):
    monkeypatch.setattr("throttled.utils.now_mono_f", lambda: 1000.0)
    export = circle.call("GET", "export").data
    with app.test_request_context(environ_base={"REMOTE_ADDR": "127.0.0.1"}):
        IMPORTS.spend(IMPORTS.most - 5)
    assert circle.call("POST", "import", data=export + b" " * 500_000).status_code == 429
    assert circle.call("POST", "import", data=export + b" " * 400_000).status_code == 201
    assert "Too much has been imported" in circle.call("POST", "import", data=export).json["error"]["message"]


def test_one_large_import_runs_at_a_time_and_its_turn_lasts_while_its_page_is_sent(app, circle):
    export = circle.call("GET", "export").data
    large = export + b" " * 1_000_000
    with app.test_request_context():
        admit_import(len(large))
        page = app.process_response(app.response_class(iter(["working", "done"])))
    assert "busy with another import" in circle.call("POST", "import", data=large).json["error"]["message"]
    assert circle.call("POST", "import", data=export).status_code == 201
    page.close()
    assert [circle.call("POST", "import", data=data).status_code for data in (large + b"x", large)] == [400, 201]


def test_no_round_is_scored_again_and_no_split_is_sought_under_the_lock(circle, monkeypatch):
    game, writing, work = circle.start("scopa", "anna", "Bruno", target=21), [], []
    begin = circle.database.begin_write
    monkeypatch.setattr(circle.database, "begin_write", lambda connection: (begin(connection), writing.append(1)))
    event.listen(circle.database.engine, "checkin", lambda *_: writing.clear())

    def watched(real):
        return lambda *arguments: (work.append((real.__name__, bool(writing))), real(*arguments))[1]

    monkeypatch.setattr(fold, "_add_round", watched(fold._add_round))
    monkeypatch.setattr(exact, "_cached_split", watched(exact._cached_split))
    circle.play(game, scope=[0, 0], winners={"carte": 0, "denari": 0, "settebello": 0, "primiera": 1})
    circle.change(game, "PUT", "rounds/1", entry={"points": [2, 2]})
    circle.change(game, "PUT", "rules", rules={"target": 16})
    sides = circle.saved(game).sheet.side_ids
    change_game.make_change(circle.database, circle.saved(game), edits.reseat(sides, [["Anna"], ["Bruno"]]))
    assert "Anna" in circle.saved(game).names.values()
    circle.change(game, "POST", "undo")
    assert "anna" in circle.saved(game).names.values()
    assert set(work) == {("_add_round", False), ("_cached_split", False)}


def crowd(many):
    """Each is renamed, every tenth is merged into the next, and the first takes the name of someone in the circle."""
    players = [{"id": f"p{at}", "name": f"P{at}"} for at in range(many)]
    log = [
        *({"kind": "player_name", "subject": f"p{at}", "name": f"Q{at}" if at else "Anna"} for at in range(many)),
        *({"kind": "merge", "subject": f"p{at}", "into": f"p{at + 1}"} for at in range(1, many, 10)),
        {"kind": "circle_name", "name": "Club"},
    ]
    log = [{"id": f"c{at}", "clock": 10**11 + at, **change} for at, change in enumerate(log)]
    return json.dumps({"format": 2, "games": [], "players": players, "log": log})


def test_a_crowd_is_imported_in_short_transactions_and_reads_as_if_in_one(app, circle, monkeypatch):
    circle.start("scopa", "Anna", "Bruno")
    at_once = Circle(app)
    at_once.call("POST", "import", data=circle.call("GET", "export").data)
    told = at_once.call("POST", "import", data=crowd(100)).json["names"]
    rows = [0]

    def count(_connection, _cursor, statement, parameters, _context, many):
        rows[-1] += len(parameters) if many else 0

    event.listen(circle.database.engine, "before_cursor_execute", count)
    event.listen(circle.database.engine, "commit", lambda _connection: rows.append(0))
    monkeypatch.setattr("companion.actions.merge_rosters.ROWS_AT_A_TIME", 10)
    assert circle.call("POST", "import", data=crowd(100)).json["names"] == told
    assert (max(rows), told["circle"], told["namesakes"]) == (10, "Club", ["Anna"])
    assert circle.call("GET", "export").data == at_once.call("GET", "export").data


def test_players_and_log_have_one_limit_between_them(circle, monkeypatch):
    monkeypatch.setattr("companion.transfer.archive.unpacking.MOST_IN_ROSTER", 22)
    assert "more than 11 entries in “log”" in circle.call("POST", "import", data=crowd(11)).json["error"]["message"]
    assert circle.call("POST", "import", data=crowd(10)).status_code == 201


def test_a_player_added_while_a_crowd_comes_in_is_not_doubled(circle, monkeypatch):
    def start_once(_seconds):
        if not games:
            games.append(circle.start("scopa", "Q99", "Bruno"))

    games = []
    monkeypatch.setattr("companion.actions.merge_rosters.ROWS_AT_A_TIME", 10)
    monkeypatch.setattr("companion.actions.merge_rosters.sleep", start_once)
    assert circle.call("POST", "import", data=crowd(100)).status_code == 201
    names = [player["name"] for player in circle.call("GET", "players").json["players"]]
    assert (len(names), names.count("Q99"), circle.sheet(games[0])["sides"]) == (91, 1, [["Q99"], ["Bruno"]])


def test_a_change_that_is_overtaken_is_worked_out_again(circle):
    game = circle.start("scopa", "Anna", "Bruno")
    circle.play(game, points=[3, 1])
    versions = []

    def delete_first(editing):
        versions.append(editing.sheet.version)
        if len(versions) == 1:
            circle.play(game, points=[0, 4])
        return edits.delete_round(1)(editing)

    change_game.make_change(circle.database, circle.saved(game), delete_first)
    assert (versions, circle.sheet(game)["totals"]) == ([2, 3], [0, 4])


def test_the_cache_makes_room_by_size_and_drops_what_was_read_longest_ago():
    cache = SizedCache(room=10)
    for game in "abc":
        cache.put(game, "stamp", game, size=3)
    assert (cache.get("a", "stamp"), cache.get("a", "other")) == ("a", None)
    cache.put("d", "stamp", "d", size=7)
    assert [cache.get(game, "stamp") for game in "abcd"] == ["a", None, None, "d"]


INVISIBLE = ["\u3164", "\u200d", "\u2800", "\uffa0", "\u115f\u1160", "\ufe0f", "\u0301", "Anna\u200d", "An\u200cna"]
INVISIBLE += ["Anna\u3164", "Anna\ufe0f", "Anna\U000e0041", "\u2062"]
REAL = [
    "Niccolò",
    "👩\u200d👩\u200d👧",
    "Pina ❤\ufe0f\u200d🔥",
    "👩🏽\u200d🍳",
    "علی\u200cرضا",
    "ශ්\u200dරී",
    "1\ufe0f\u20e3",
    "민준",
]
REAL += ["🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"]


@pytest.mark.parametrize(("names", "taken"), [(INVISIBLE, False), (REAL, True)])
def test_a_player_a_team_a_circle_and_a_title_need_a_name_that_shows(circle, owner, names, taken):
    pairs = [["Anna", "Carla"], ["Bruno", "Dario"]]
    game = circle.start("plain", "Ugo", "Bruno")
    ugo = circle.saved(game).sheet.sides[0].seats[0].player
    for name in names:
        retitle = {"version": circle.sheet(game)["version"], "rules": {"title": name}}
        answers = [
            Circle(owner.client.application).call("POST", "games", {"game": "scopa", "sides": [[name], ["Bruno"]]}),
            circle.call("POST", "games", {"game": "scopa", "sides": pairs, "teams": [name, "Loro"]}),
            circle.call("POST", "games", {"game": "plain", "sides": pairs, "rules": {"title": name}}),
            circle.call("PUT", f"games/{game}/rules", retitle),
            owner.post(f"/circles/{circle.id}/name", {"name": name}),
            owner.post(f"/circles/{circle.id}/players/{ugo}", {"name": name}),
        ]
        assert [each.status_code < 400 if taken else each.status_code == 422 for each in answers] == [True] * 6, name


def test_an_invisible_name_that_was_stored_still_plays_and_travels(app, circle, monkeypatch):
    with monkeypatch.context() as before:
        before.setattr("companion.store.circles.players.is_visible", lambda _name: True)
        game = circle.start("plain", "\u3164", "Bruno", title="\u2800")
    circle.play(game, points=[1, 2])
    circle.change(game, "PUT", "rules", rules={"target": 50})
    circle.start("scopa", "\u3164", "Bruno")
    assert Circle(app).call("POST", "import", data=circle.call("GET", "export").data).json["added"] == 2
