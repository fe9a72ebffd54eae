"""The stored form of a change. Released forms must stay readable: add to them, never reshape them."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, assert_never

from companion.rules.sheet.changes import (
    AddRound,
    Change,
    CorrectRound,
    DeleteRound,
    End,
    Join,
    Penalty,
    Redo,
    Reenter,
    Reseat,
    Respelling,
    SetDealer,
    SetMatch,
    SetRules,
    Start,
    Undo,
)
from companion.rules.sheet.entries import read_entry, sides_of, write_entry
from companion.rules.sheet.game import AnyGame
from companion.rules.table import Seat, Side
from companion.store.log.versions import Body


def encode(change: Change, game: AnyGame) -> Body:
    match change:
        case Start(_, sides, rules, dealer, best_of):
            body: dict[str, Any] = {
                "kind": "start",
                "sides": _write_sides(sides),
                "rules": rules.stored_values(),
                "dealer": dealer,
            }
            return body | ({"best_of": best_of} if best_of else {})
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
        case Penalty(side_id, points, reason):
            return {"kind": "penalty", "side": side_id, "points": points, "reason": reason}
        case Reseat(sides, new_dealer, respelled):
            names = {"respelled": [each._asdict() for each in respelled]} if respelled else {}
            return {"kind": "seats", "sides": _write_sides(sides), "dealer": new_dealer, **names}
        case SetDealer(dealer):
            return {"kind": "dealer", "dealer": dealer}
        case SetRules(rules):
            return {"kind": "rules", "rules": rules.stored_values()}
        case SetMatch(best_of):
            return {"kind": "match", "best_of": best_of}
        case End(winner, left):
            return {"kind": "end", "winner": winner} | ({"left": list(left)} if left else {})
        case Undo():
            return {"kind": "undo"}
        case Redo():
            return {"kind": "redo"}
    assert_never(change)


def decode(body: Mapping[str, Any], game: AnyGame, player: Callable[[str], str] = str) -> Change:
    """`player` maps a stored player id to the player that it stands for today."""

    def seat(data: Mapping[str, Any]) -> Seat:
        return Seat.unnamed(data["id"]) if data["player"] is None else Seat(data["id"], player(data["player"]))

    def side(data: Mapping[str, Any]) -> Side:
        return Side(data["id"], tuple(map(seat, data["seats"])), data.get("name", ""))

    match body["kind"]:
        case "start":
            rules = game.rules.read(body["rules"])
            return Start(game, tuple(map(side, body["sides"])), rules, body["dealer"], body.get("best_of"))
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
        case "penalty":
            return Penalty(body["side"], body["points"], body["reason"])
        case "seats":
            respelled = tuple(Respelling(**each) for each in body.get("respelled", ()))
            return Reseat(tuple(map(side, body["sides"])), body["dealer"], respelled)
        case "dealer":
            return SetDealer(body["dealer"])
        case "rules":
            return SetRules(game.rules.read(body["rules"]))
        case "match":
            return SetMatch(body["best_of"])
        case "end":
            return End(body["winner"], tuple(body.get("left", ())))
        case "undo":
            return Undo()
        case "redo":
            return Redo()
    raise ValueError(f"Unknown kind of change: {body['kind']!r}")


def _write_sides(sides: Iterable[Side]) -> list[Body]:
    return [
        {
            "id": side.id,
            "seats": [{"id": seat.id, "player": seat.player if seat.is_named else None} for seat in side.seats],
        }
        | ({"name": side.name} if side.name else {})
        for side in sides
    ]
