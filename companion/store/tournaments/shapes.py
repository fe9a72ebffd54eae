"""The stored form of a tournament's change. Released forms must stay readable: add to them, never reshape them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Any

from companion.rules.games import GAMES
from companion.rules.house import HouseRules
from companion.rules.sheet.changes import Redo, Undo
from companion.rules.sheet.game import Game
from companion.rules.tournament import changes
from companion.rules.tournament.changes import Change, GameResult, Seating
from companion.rules.tournament.setup import Entrant, Format, Scoring, Setup, TieBreak
from companion.store.log.versions import Body

#: A body has its kind, and the change's fields under their own names.
_KINDS: dict[str, type[Change]] = {
    "open": changes.Open,
    "draw": changes.Draw,
    "take_back": changes.TakeBack,
    "swap": changes.Swap,
    "clock": changes.SetClock,
    "result": changes.BareResult,
    "forfeit": changes.Forfeit,
    "penalty": changes.Deduct,
    "pardon": changes.Pardon,
    "return": changes.Return,
    "entry": changes.Enter,
    "withdrawal": changes.Withdraw,
    "substitute": changes.Substitute,
    "setup": changes.Amend,
    "undo": Undo,
    "redo": Redo,
}
_NAMES = {kind: name for name, kind in _KINDS.items()}


def encode(change: Change) -> Body:
    return {"kind": _NAMES[type(change)], **_written(change)}


def _written(value: Any) -> Any:
    match value:
        case Game():
            return value.name
        case HouseRules():
            return value.values()
        case tuple():
            return list(map(_written, value))
        case Fraction() | StrEnum():
            return str(value)
    if is_dataclass(value):
        return {each.name: _written(getattr(value, each.name)) for each in fields(value)}
    return value


def decode(body: Mapping[str, Any], player: Callable[[str], str] = str) -> Change:
    """`player` maps a stored player id to the player that it stands for today."""

    def entrant(data: Mapping[str, Any]) -> Entrant:
        return Entrant(tuple(map(player, data["players"])), data["team"])

    readers: dict[str, Callable[[Any], Any]] = {
        "setup": _setup,
        "entrants": lambda data: tuple(map(entrant, data)),
        "entrant": lambda data: data if isinstance(data, int) else entrant(data),
        "now": entrant,
        "seatings": lambda data: tuple(Seating(**_with_tuples(each)) for each in data),
        "games": lambda data: tuple(GameResult(**_with_tuples(each)) for each in data),
        "basis": tuple,
        "points": Fraction,
    }
    values = {name: readers[name](data) if name in readers else data for name, data in body.items() if name != "kind"}
    return _KINDS[body["kind"]](**values)


def _with_tuples(data: Mapping[str, Any]) -> dict[str, Any]:
    return {name: tuple(value) if isinstance(value, list) else value for name, value in data.items()}


def _setup(data: Mapping[str, Any]) -> Setup:
    game = GAMES[data["game"]]
    read: dict[str, Any] = {
        "game": game,
        "rules": game.rules.read(data["rules"]),
        "format": Format(data["format"]),
        "scoring": Scoring(data["scoring"]),
        "tie_breaks": tuple(map(TieBreak, data["tie_breaks"])),
    }
    return Setup(**{**data, **read})


def stored_players(bodies: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    for body in bodies:
        field = {"entry": "entrant", "substitute": "now"}.get(body["kind"])
        for entrant in [body[field]] if field else body.get("entrants", ()):
            yield from entrant["players"]
