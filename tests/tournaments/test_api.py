"""Tournaments through the API, and what their changes do to the games at their tables."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from fractions import Fraction
from threading import Barrier

import pytest

from companion.rules.problems import Conflict
from companion.rules.sheet.changes import Redo, Undo
from companion.rules.tournament import changes
from companion.store.tournaments.shapes import decode, encode
from companion.store.tournaments.writing import draw_round
from tests.support.clients import Circle, Visitor
from tests.tournaments.club import NAMES, Event


@pytest.mark.parametrize(
    ("kind", "rounds"), [("swiss", 3), ("danese", 3), ("round_robin", 7), ("knockout", 3), ("groups", 5)]
)
def test_every_format_is_played_to_its_end_and_the_unbeaten_entrant_wins(circle, kind, rounds):
    event = Event(circle, 7, kind)
    assert (event.json["rounds"], event.json["entrants"]) == ([], [[name] for name in NAMES[:7]])
    while not event.json["finished"]:
        for table in event.draw().tables:
            assert circle.sheet(table["games"][0])["sides"] == [[NAMES[each]] for each in table["entrants"]]
        event.finish_round()
    assert (len(event.json["rounds"]), event.json["winners"]) == (rounds, [0])
    assert event.offer().json["error"]["code"] == "tournament_over"


def test_a_match_won_is_a_point_and_so_is_a_bye(circle):
    event = Event(circle, 3).draw().finish_round()
    (played,) = event.json["rounds"]
    points = event.points
    assert [points[each] for each in (*played["byes"], *sorted(played["tables"][0]["entrants"]))] == [1, 1, 0]


def test_a_round_is_drawn_once_and_only_when_every_table_has_finished(circle):
    event = Event(circle)
    assert [event.offer(1, token).status_code for token in ("mine", "mine", "yours")] == [201, 200, 409]
    event.finish(event.tables[0])
    assert event.offer(2).json["error"]["message"] == "Table 2 of round 1 has no result yet."
    assert event.finish_round().offer(3).status_code == 409
    assert len(event.offer(1, "mine").json["rounds"]) == 1


def test_two_organisers_drawing_at_once_make_one_round(circle):
    event, start = Event(circle, 8), Barrier(4)
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda phone: (start.wait(), event.offer(1, f"phone-{phone}"))[1], range(4))
        assert sorted(answer.status_code for answer in answers) == [201, 409, 409, 409]
    assert (len(event.json["rounds"]), len(circle.call("GET", "games").json["games"])) == (1, 4)


def test_a_draw_that_was_worked_out_before_another_change_landed_is_worked_out_again(circle):
    event = Event(circle, 5)
    read = event.saved
    event.do(changes.Withdraw(4))
    draw_round(circle.database, read, 1, "one")
    assert sorted(each for table in event.tables for each in table["entrants"]) == [0, 1, 2, 3]
    with pytest.raises(Conflict, match="drawn_already"):
        draw_round(circle.database, read, 1, "other")


@pytest.mark.parametrize(
    ("wrong", "field", "message"),
    [
        ({"entrants": [["Anna"], ["Bruno"], ["anna "]]}, "entrants", "Two players are called “Anna”"),
        ({"entrants": [["Anna"]]}, "entrants", "at least 2 entrants"),
        ({"entrants": [["Anna"], ["Bruno", "Carla"]]}, "entrants", "all singles, or all pairs"),
        ({"entrants": [[f"P{each}"] for each in range(257)]}, "entrants", "at most 256"),
        ({"rounds": 4}, "rounds", "at most 3 rounds"),
        ({"format": "groups", "groups": 3}, "entrants", "at least 6 entrants"),
        ({"table_size": 5}, "table_size", "2, 3, 4"),
        ({"best_of": 2}, "best_of", "1, 3"),
        ({"name": " "}, "name", "a name"),
        ({"name": "\u3164"}, "name", "invisible"),
        ({"game": "plain", "rules": {"title": "\u3164"}}, "rules.title", "invisible"),
        ({"format": "ladder"}, "format", "cannot hold"),
    ],
)
def test_a_wrong_tournament_is_refused_with_its_cause_and_adds_no_player(circle, wrong, field, message):
    body = {"name": "Coppa", "game": "scopa", "entrants": [[name] for name in NAMES[:4]], "format": "swiss"}
    answer = circle.call("POST", "tournaments", body | wrong)
    assert (answer.status_code, answer.json["error"]["field"]) == (422, field)
    assert message in answer.json["error"]["message"]
    assert circle.call("GET", "export").json["players"] == []


def test_a_best_of_three_gets_its_next_game_and_loses_one_that_a_correction_makes_needless(app, circle):
    event = Event(circle, 2, "knockout", best_of=3).draw()
    event.finish(event.tables[0], winner=0)
    event.finish(event.tables[0], winner=1)
    table = event.tables[0]
    assert (len(table["games"]), event.json["finished"]) == (3, False)
    points = [5 if each else 21 for each in table["entrants"]]
    circle.change(table["games"][1], "PUT", "rounds/1", entry={"points": points})
    assert (event.tables[0]["games"], event.json["winners"]) == (table["games"][:2], [0])
    assert circle.call("POST", f"games/{table['games'][1]}/rematch").status_code == 409
    imported = Circle(app).call("POST", "import", data=circle.call("GET", "export").data)
    assert (imported.status_code, len(imported.json["games"])) == (201, 2)


def test_a_correction_changes_the_standings_and_flags_the_later_draw_without_making_it_again(circle):
    event = Event(circle).draw().finish_round().draw()
    first, second = event.json["rounds"]
    table = first["tables"][0]
    points = [5 if each == min(table["entrants"]) else 21 for each in table["entrants"]]
    circle.change(table["games"][0], "PUT", "rounds/1", entry={"points": points})
    assert event.json["rounds"][1] == second | {"outdated": True}
    assert event.points[max(table["entrants"])] == 1


def test_a_swap_reseats_the_games_and_its_undo_seats_them_back(circle):
    event = Event(circle).draw()
    one, other = before = event.tables
    circle.play(one["games"][0], points=[3, 1])
    event.do(changes.Swap(event.saved.now.rounds[0].draw.id, one["entrants"][0], other["entrants"][0]))
    sheet = circle.sheet(one["games"][0])
    assert (sheet["sides"][0], sheet["totals"]) == ([NAMES[other["entrants"][0]]], [3, 1])
    assert circle.call("POST", f"games/{sheet['id']}/undo", {"version": sheet["version"]}).status_code == 409
    assert event.do(Undo()).tables == before
    assert circle.sheet(sheet["id"])["sides"][0] == [NAMES[one["entrants"][0]]]


def test_a_draw_that_is_taken_back_takes_its_games_unless_play_has_begun(circle):
    event = Event(circle).draw()
    tables = event.tables
    event.do(Undo())
    assert circle.call("GET", "export").json["games"] == []
    assert event.do(Redo()).tables == tables
    circle.play(tables[0]["games"][0], points=[3, 1])
    with pytest.raises(Conflict, match="play_has_begun"):
        event.do(changes.TakeBack(event.saved.now.rounds[0].draw.id))


def test_a_draw_is_made_again_after_an_import_from_before_it_was_undone(circle):
    event = Event(circle).draw()
    export = circle.call("GET", "export").data
    event.do(Undo())
    assert circle.call("POST", "import", data=export).status_code == 201
    assert [len(table["games"]) for table in event.do(Redo()).tables] == [1, 1]
    assert sum(line["points"] for line in event.finish_round().json["standings"]) == 2


def test_a_table_may_sit_in_another_order_but_not_seat_other_players_or_lose_its_game(circle, owner):
    event = Event(circle).draw()
    table = event.tables[0]
    game = table["games"][0]
    assert circle.call("PUT", f"games/{game}/seats", {"version": 1, "sides": [["X"], ["Y"]]}).status_code == 409
    assert owner.post(f"/games/{game}/delete").status_code == 409
    circle.change(game, "PUT", "seats", order=[1, 0])
    assert event.tables[0]["entrants"] == table["entrants"][::-1]
    circle.play(game, points=[21, 5])
    assert event.json["standings"][0]["entrant"] == table["entrants"][1]


def test_a_tables_link_scores_its_current_game_all_evening_and_nothing_else(app, circle):
    event, phone = Event(circle), Visitor(app)
    opened = phone.post("/open", {"key": event.key(table=1)}).location
    assert "not drawn yet" in phone.read(opened)
    mine, other = (table["games"][0] for table in event.draw().tables)
    assert phone.get(opened).location == f"/games/{mine}"
    shared = Visitor(app, circle.key_to("score", mine))

    def statuses(who, *games):
        return [who.get(f"/games/{game}/end").status_code for game in games]

    assert statuses(phone, mine, other, circle.start("scopa", "Ugo", "Ida")) == [200, 404, 404]
    assert statuses(Visitor(app, event.key()), mine, other) == [403, 403]
    following = event.finish_round().draw().tables[0]["games"][0]
    assert phone.get(opened).location == f"/games/{following}"
    assert statuses(phone, mine, following) == [403, 200]
    assert statuses(shared, mine, following) == [403, 404]


def test_a_tables_link_cannot_undo_or_redo_the_organisers_house_rules(app, circle):
    event = Event(circle).draw()
    game, phone = event.tables[0]["games"][0], Visitor(app, event.key(table=1))
    circle.play(game, points=[3, 1])
    circle.change(game, "PUT", "rules", rules={"target": 21})

    def tap(step):
        sheet = circle.sheet(game)
        form = {"version": sheet["version"], "target": sheet[f"{step}_target"], "token": f"{step}-{sheet['version']}"}
        return phone.post(f"/games/{game}/{step}", form).status_code

    assert (tap("undo"), "Undo" in phone.read(f"/games/{game}/changes")) == (403, False)
    circle.change(game, "POST", "undo")
    assert [tap("redo"), tap("undo"), tap("redo")] == [403, 303, 303]
    assert circle.sheet(game)["rules"]["target"] == 11


def test_the_circles_read_only_link_sees_a_tables_game_and_scores_nothing(app, circle):
    game = Event(circle).draw().tables[0]["games"][0]
    key = circle.read_key()
    assert [Visitor(app, key).get(f"/games/{game}{page}").status_code for page in ("", "/end")] == [200, 403]


def test_every_kind_of_change_reads_back_as_it_was_written(circle):
    now = Event(circle, 5, "groups", minutes=30).draw().saved.now
    result = changes.GameResult((1, 2), (11, 4))
    for change in (
        *now.changes,
        changes.TakeBack("d"),
        changes.Swap("d", 0, 1),
        changes.SetClock("d", datetime(2026, 5, 1, 21, tzinfo=UTC).timestamp()),
        changes.SetClock("d", None),
        changes.BareResult("s", (result, changes.GameResult((2, 1)))),
        changes.Forfeit("s", 1),
        changes.Deduct(1, Fraction(1, 2), "Late"),
        changes.Pardon(0),
        changes.Return(1),
        changes.Enter(now.entrants[0]),
        changes.Withdraw(1, "s"),
        changes.Substitute(1, now.entrants[0]),
        changes.Amend(now.setup),
        Undo(),
        Redo(),
    ):
        assert decode(encode(change)) == change
