"""What the players enter for a round of Scopa, and how that is read from and written to JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from companion.rules.cards import Card, read_real_card, spell
from companion.rules.table import SideId, by_side, index_of, side_at

Counts = Mapping[SideId, int]
_COUNTS = ("cards", "coins", "napola", "bonus")


@dataclass(frozen=True)
class ScopaEntry:
    """A round as entered: the scope, and any mix of whole piles, counts, best cards and named winners."""

    scope: Counts
    #: A pile of None is the rest of the pack.
    piles: Mapping[SideId, tuple[Card, ...] | None] | None = None
    cards: Counts | None = None
    coins: Counts | None = None
    #: Each side's best card for the Primiera in every suit that it holds.
    best: Mapping[SideId, tuple[Card, ...]] | None = None
    #: The winner of each point, by the point's name. None is a tie, which differs from leaving the point out.
    winners: Mapping[str, SideId | None] = field(default_factory=dict)
    napola: Counts | None = None
    bonus: Counts | None = None


def read_entry(data: Mapping[str, Any], sides: Sequence[SideId]) -> ScopaEntry:
    """Read an entry from JSON data whose lists follow the order of `sides`."""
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
    """Write an entry as JSON data whose lists follow the order of `sides`."""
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
