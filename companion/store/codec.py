"""The stored form of a change. Released forms must stay readable: add to them, never reshape them."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, assert_never

from companion.rules.changes import (
    AddRound,
    Change,
    CorrectRound,
    DeleteRound,
    End,
    Join,
    Redo,
    Reenter,
    Reseat,
    SetDealer,
    SetRules,
    Start,
    Undo,
)
from companion.rules.entries import read_entry, sides_of, write_entry
from companion.rules.game import AnyGame
from companion.rules.table import Seat, Side

Body = dict[str, Any]


def encode(change: Change, game: AnyGame) -> Body:
    match change:
        case Start(_, sides, rules, dealer):
            return {"kind": "start", "sides": _write_sides(sides), "rules": rules.values(), "dealer": dealer}
        case AddRound() | CorrectRound():
            # The entry's lists follow its own list of side ids, not the seating.
            ids = sorted(sides_of(game, change.entry))
            return {
                "kind": "round" if isinstance(change, AddRound) else "correction",
                "round": change.id,
                "number": change.number,
                "sides": ids,
                "entry": write_entry(game, change.entry, ids),
            }
        case DeleteRound(round_id, number):
            return {"kind": "deletion", "round": round_id, "number": number}
        case Join(side, total, after):
            return {"kind": "join", "side": _write_sides([side])[0], "total": total, "after": after}
        case Reenter(side_id):
            return {"kind": "reentry", "side": side_id}
        case Reseat(sides, new_dealer):
            return {"kind": "seats", "sides": _write_sides(sides), "dealer": new_dealer}
        case SetDealer(dealer):
            return {"kind": "dealer", "dealer": dealer}
        case SetRules(rules):
            return {"kind": "rules", "rules": rules.values()}
        case End(winner):
            return {"kind": "end", "winner": winner}
        case Undo():
            return {"kind": "undo"}
        case Redo():
            return {"kind": "redo"}
    assert_never(change)


def decode(body: Mapping[str, Any], game: AnyGame, player: Callable[[str], str] = str) -> Change:
    """`player` maps a stored player id to the player that it stands for today."""

    def side(data: Mapping[str, Any]) -> Side:
        return Side(data["id"], tuple(Seat(seat["id"], player(seat["player"])) for seat in data["seats"]))

    match body["kind"]:
        case "start":
            return Start(game, tuple(map(side, body["sides"])), game.rules.read(body["rules"]), body["dealer"])
        case "round":
            return AddRound(body["round"], body["number"], read_entry(game, body["entry"], body["sides"]))
        case "correction":
            return CorrectRound(body["round"], body["number"], read_entry(game, body["entry"], body["sides"]))
        case "deletion":
            return DeleteRound(body["round"], body["number"])
        case "join":
            return Join(side(body["side"]), body["total"], body["after"])
        case "reentry":
            return Reenter(body["side"])
        case "seats":
            return Reseat(tuple(map(side, body["sides"])), body["dealer"])
        case "dealer":
            return SetDealer(body["dealer"])
        case "rules":
            return SetRules(game.rules.read(body["rules"]))
        case "end":
            return End(body["winner"])
        case "undo":
            return Undo()
        case "redo":
            return Redo()
    raise ValueError(f"Unknown kind of change: {body['kind']!r}")


def _write_sides(sides: Iterable[Side]) -> list[Body]:
    return [{"id": s.id, "seats": [{"id": seat.id, "player": seat.player} for seat in s.seats]} for s in sides]
