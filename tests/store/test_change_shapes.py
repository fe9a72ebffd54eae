"""The JSON of every kind of change, as it is stored and exported. People have it in their files, so never alter it."""

import json
from fractions import Fraction
from typing import get_args

from sqlmodel import col, select

from companion.rules.games import GAMES
from companion.rules.sheet import changes as game
from companion.rules.sheet.entries import Points
from companion.rules.table import Seat, Side
from companion.rules.tournament import changes as tournament
from companion.rules.tournament.setup import Entrant, Format, Scoring, Setup, TieBreak
from companion.store.database.tables import ChangeRow
from companion.store.games import shapes as game_shapes
from companion.store.tournaments import shapes as tournament_shapes
from tests.transfer.games import export, take_in

SCALA, PLAIN = GAMES["scala40"], GAMES["plain"]
ANNA, BRUNO = Side("a", (Seat("a1", "anna"),), "Noi"), Side("b", (Seat("b1", "bruno"),))
A = '{"id":"a","seats":[{"id":"a1","player":"anna"}],"name":"Noi"}'
B = '{"id":"b","seats":[{"id":"b1","player":"bruno"}]}'
RULES = (
    '{"limit":121,"at_limit":"eliminate","reentries":0,"jokers_per_meld":4,"longest_run":13,"open_with_discard":false,'
    '"layoff_when_opening":true,"freed_joker":"keep","discard_ban":"everyone","drawn_card_exempt":true,"lone_ace":11,'
    '"unopened_penalty":null,"double_on_one_turn_close":false}'
)
A_GAME = [
    (
        game.Start(SCALA, (ANNA, BRUNO), SCALA.rules(), "a1", 3),
        '{"kind":"start","sides":[' + A + "," + B + '],"rules":' + RULES + ',"dealer":"a1","best_of":3}',
    ),
    (
        game.AddRound("r", 1, Points({"b": 7, "a": 0})),
        '{"kind":"round","round":"r","number":1,"sides":["a","b"],"entry":{"points":[0,7]}}',
    ),
    (
        game.CorrectRound("r", 1, Points({"a": 0, "b": 9})),
        '{"kind":"correction","round":"r","number":1,"sides":["a","b"],"entry":{"points":[0,9]}}',
    ),
    (game.DeleteRound("r", 1), '{"kind":"deletion","round":"r","number":1}'),
    (game.Penalty("b", 5, "Late"), '{"kind":"penalty","side":"b","points":5,"reason":"Late"}'),
    (
        game.Reseat((BRUNO, ANNA), "b1", (game.Respelling("a1", "anna", "Anna"),)),
        '{"kind":"seats","sides":[' + B + "," + A + '],"dealer":"b1",'
        '"respelled":[{"seat":"a1","before":"anna","after":"Anna"}]}',
    ),
    (game.Reseat((ANNA, BRUNO)), '{"kind":"seats","sides":[' + A + "," + B + '],"dealer":null}'),
    (
        game.Join(Side("c", (Seat("c1", "carla"),)), 12, "a"),
        '{"kind":"join","side":{"id":"c","seats":[{"id":"c1","player":"carla"}]},"total":12,"after":"a"}',
    ),
    (game.Reenter("b"), '{"kind":"reentry","side":"b"}'),
    (game.SetDealer("b1"), '{"kind":"dealer","dealer":"b1"}'),
    (game.SetRules(SCALA.rules()), '{"kind":"rules","rules":' + RULES + "}"),
    (game.SetMatch(None), '{"kind":"match","best_of":null}'),
    (game.End(), '{"kind":"end","winner":null}'),
    (game.Undo(), '{"kind":"undo"}'),
    (game.End("a", ("c",)), '{"kind":"end","winner":"a","left":["c"]}'),
    (game.Undo(), '{"kind":"undo"}'),
    (game.Redo(), '{"kind":"redo"}'),
    (
        game.CorrectPenalty(4, game.Penalty("a", 6, "Talk")),
        '{"kind":"penalty_correction","given_at":4,"side":"a","points":6,"reason":"Talk"}',
    ),
    (
        game.RemovePenalty(4, game.Penalty("a", 6, "Talk")),
        '{"kind":"penalty_removal","given_at":4,"side":"a","points":6,"reason":"Talk"}',
    ),
    (game.Reenter("b", exception=True), '{"kind":"reentry_exception","side":"b"}'),
    (game.CorrectJoin("c", None), '{"kind":"join_correction","side":"c","total":null}'),
    (game.RemoveJoin("c"), '{"kind":"join_removal","side":"c"}'),
    (game.Forfeit("b"), '{"kind":"side_forfeit","side":"b"}'),
    (game.LiftForfeit("b"), '{"kind":"side_forfeit_lifted","side":"b"}'),
]

SETUP = Setup(
    "Coppa", PLAIN, PLAIN.rules(), Format.SWISS, 1, scoring=Scoring.GAMES, tie_breaks=(TieBreak.DIFFERENCE,), minutes=40
)
SET_UP = (
    '{"name":"Coppa","game":"plain","rules":{"title":"","lowest_wins":false,"target":null,"deals":null},'
    '"format":"swiss","rounds":1,"table_size":2,"best_of":1,"best_of_from":null,"groups":null,"go_on":2,"seeds":0,'
    '"scoring":"games","tie_breaks":["difference"],"minutes":40}'
)
A_TOURNAMENT = [
    (
        tournament.Open(SETUP, (Entrant(("anna",), "Noi"), Entrant(("bruno",)), Entrant(("carla",))), 123456),
        '{"kind":"open","setup":' + SET_UP + ',"entrants":[{"players":["anna"],"team":"Noi"},'
        '{"players":["bruno"],"team":""},{"players":["carla"],"team":""}],"lot":123456}',
    ),
    (tournament.Amend(SETUP), '{"kind":"setup","setup":' + SET_UP + "}"),
    (
        tournament.Draw("d", 654321, (tournament.Seating("s", (1, 0)), tournament.Seating("t", (2,))), False, (2, 1)),
        '{"kind":"draw","id":"d","lot":654321,"seatings":[{"id":"s","entrants":[1,0],"group":0,"absent":null},'
        '{"id":"t","entrants":[2],"group":0,"absent":null}],"knockout":false,"basis":[2,1]}',
    ),
    (tournament.Swap("d", 1, 2), '{"kind":"swap","draw":"d","one":1,"other":2}'),
    (tournament.SetClock("d", 1700000000.5), '{"kind":"clock","draw":"d","started":1700000000.5}'),
    (
        tournament.BareResult("s", (tournament.GameResult((1, 2), (11, 4)), tournament.GameResult((2, 1))), None),
        '{"kind":"result","seating":"s","games":[{"places":[1,2],"totals":[11,4],"finished":true,"begun":true},'
        '{"places":[2,1],"totals":null,"finished":true,"begun":true}]}',
    ),
    (
        tournament.BareResult("s", (), (tournament.GameResult((2, 1)),)),
        '{"kind":"result","seating":"s","games":[],'
        '"instead_of":[{"places":[2,1],"totals":null,"finished":true,"begun":true}]}',
    ),
    (
        tournament.Redraw("d", (tournament.Seating("s", (2, 0)), tournament.Seating("u", (1,))), (1, 2)),
        '{"kind":"redraw","draw":"d","seatings":[{"id":"s","entrants":[2,0],"group":0,"absent":null},'
        '{"id":"u","entrants":[1],"group":0,"absent":null}],"basis":[1,2]}',
    ),
    (tournament.Forfeit("s", 0, True), '{"kind":"forfeit","seating":"s","entrant":0,"lifted":true}'),
    (tournament.Deduct(1, Fraction(1, 2), "Late"), '{"kind":"penalty","entrant":1,"points":"1/2","reason":"Late"}'),
    (tournament.Pardon(0), '{"kind":"pardon","penalty":0}'),
    (tournament.Withdraw(2, "s"), '{"kind":"withdrawal","entrant":2,"seating":"s"}'),
    (tournament.Return(2), '{"kind":"return","entrant":2}'),
    (tournament.Enter(Entrant(("dario",))), '{"kind":"entry","entrant":{"players":["dario"],"team":""}}'),
    (
        tournament.Substitute(3, Entrant(("elena",))),
        '{"kind":"substitute","entrant":3,"now":{"players":["elena"],"team":""}}',
    ),
    (tournament.TakeBack("d"), '{"kind":"take_back","draw":"d"}'),
    (game.Undo(), '{"kind":"undo"}'),
    (game.Redo(), '{"kind":"redo"}'),
]
#: By the place of each undo and redo in `A_GAME`.
TARGETS = {13: "g12", 15: "g14", 16: "g14"}


def compact(value):
    return json.dumps(value, separators=(",", ":"))


def in_a_file(listed, prefix, targets):
    return [
        {"id": f"{prefix}{place}", "at": "2025-01-05T20:00:00Z", **json.loads(text)}
        | ({"target": targets[place]} if place in targets else {})
        for place, (_, text) in enumerate(listed)
    ]


def test_every_kind_of_change_is_listed_here():
    assert {type(change) for change, _ in A_GAME} == set(get_args(game.Change))
    assert {type(change) for change, _ in A_TOURNAMENT} == set(get_args(tournament.Change))


def test_a_games_changes_are_written_and_read_as_they_always_were():
    for change, text in A_GAME:
        assert compact(game_shapes.encode(change, SCALA)) == text
        assert game_shapes.decode(json.loads(text), SCALA) == change


def test_a_tournaments_changes_are_written_and_read_as_they_always_were():
    for change, text in A_TOURNAMENT:
        assert compact(tournament_shapes.encode(change)) == text
        assert tournament_shapes.decode(json.loads(text)) == change


def test_the_database_and_an_export_hold_the_same_shapes(circle):
    of_game, of_tournament = in_a_file(A_GAME, "g", TARGETS), in_a_file(A_TOURNAMENT, "t", {})
    file = {
        "format": 3,
        "players": [{"id": name, "name": name.title()} for name in ("anna", "bruno", "carla", "dario", "elena")],
        "games": [{"id": "game", "game": "scala40", "changes": of_game}],
        "tournaments": [{"id": "tournament", "changes": of_tournament}],
    }
    take_in(circle, json.dumps(file))
    exported = json.loads(export(circle))
    assert compact(exported["games"][0]["changes"]) == compact(of_game)
    assert compact(exported["tournaments"][0]["changes"]) == compact(of_tournament)
    with circle.database.reading() as session:
        stored = session.exec(select(ChangeRow.body).order_by(col(ChangeRow.game_id).is_(None), ChangeRow.version))
        assert list(map(compact, stored)) == [text for _, text in (*A_GAME, *A_TOURNAMENT)]
