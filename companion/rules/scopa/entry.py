"""What players can tell of a round of Scopa: the piles, or each point's facts or winner."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from companion.rules.cards import Card, read_real_card, spell
from companion.rules.table import SideId, by_side, index_of, side_at

Counts = Mapping[SideId, int]
_COUNTS = ("cards", "coins", "napola", "bonus")


@dataclass(frozen=True)
class ScopaEntry:
    scope: Counts
    #: A pile of None is the rest of the pack.
    piles: Mapping[SideId, tuple[Card, ...] | None] | None = None
    cards: Counts | None = None
    coins: Counts | None = None
    best: Mapping[SideId, tuple[Card, ...]] | None = None
    #: By the name of the point. None is a tie, which is not the same as a point left out.
    winners: Mapping[str, SideId | None] = field(default_factory=dict)
    napola: Counts | None = None
    bonus: Counts | None = None


def read_entry(data: Mapping[str, Any], sides: Sequence[SideId]) -> ScopaEntry:
    given: dict[str, Any] = {
        name: by_side(data[name], sides, name) for name in (*_COUNTS, "piles", "best") if data.get(name) is not None
    }
    for name in given.keys() & {"piles", "best"}:
        given[name] = {side: _read_pile(pile, name, side) for side, pile in given[name].items()}
    winners = {point: side_at(at, sides, f"winners.{point}") for point, at in (data.get("winners") or {}).items()}
    return ScopaEntry(by_side(data.get("scope") or (), sides, "scope"), winners=winners, **given)


def _read_pile(pile: Sequence[str | None] | None, name: str, side: SideId) -> tuple[Card, ...] | None:
    return None if pile is None else tuple(read_real_card(text, name, side) for text in pile if text is not None)


def write_entry(entry: ScopaEntry, sides: Sequence[SideId]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for name in ("scope", *_COUNTS):
        if (counts := getattr(entry, name)) is not None:
            data[name] = [counts[side] for side in sides]
    for name in ("piles", "best"):
        if (piles := getattr(entry, name)) is not None:
            data[name] = [None if piles[side] is None else spell(piles[side]) for side in sides]
    if entry.winners:
        data["winners"] = {point: index_of(side, sides) for point, side in entry.winners.items()}
    return data
