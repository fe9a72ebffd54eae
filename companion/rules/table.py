"""Who sits where. Sides and seats have ids of their own, so that names and order can change under a stored round."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from companion.rules.problems import Impossible, Problem

SideId = str
T = TypeVar("T")
#: Begins the player of an unnamed seat. No real player's id has this character.
_UNNAMED = "?"


@dataclass(frozen=True)
class Seat:
    """One place at the table, and the id of the player in it."""

    id: str
    player: str

    @classmethod
    def unnamed(cls, seat_id: str) -> "Seat":
        """Make a seat whose occupant deals in turn but is not one of the circle's players."""
        return cls(seat_id, _UNNAMED + seat_id)

    @property
    def is_named(self) -> bool:
        return not self.player.startswith(_UNNAMED)


@dataclass(frozen=True)
class Side:
    """One player, or partners who pool their points."""

    id: SideId
    seats: tuple[Seat, ...]
    #: The team's name, if it has one.
    name: str = ""


def interleave(sides: Sequence[Sequence[T]]) -> list[T]:
    """Put partners apart: the first of every side, then the second of every side, and so on."""
    return [each for turn in zip(*sides, strict=True) for each in turn]


def order_of_play(sides: Iterable[Side]) -> list[Seat]:
    return interleave([side.seats for side in sides])


def by_side(values: Sequence[T], sides: Sequence[SideId], field: str) -> dict[SideId, T]:
    """Key a list by the sides that it follows, refusing a list that does not have one value for each side."""
    if len(values) != len(sides):
        raise Impossible(Problem.ONE_PER_SIDE, field, count=len(sides))
    return dict(zip(sides, values, strict=True))


def side_at(index: int | None, sides: Sequence[SideId], field: str) -> SideId | None:
    """Return the side at an index that came from outside, refusing one that is out of range. None stays None."""
    if index is None:
        return None
    if not 0 <= index < len(sides):
        raise Impossible(Problem.NO_SUCH_SIDE, field)
    return sides[index]


def index_of(side: SideId | None, sides: Sequence[SideId]) -> int | None:
    return None if side is None else sides.index(side)


def sole_leader(values: Mapping[T, int | None] | Mapping[T, tuple[int, ...]]) -> T | None:
    """Return the key with the highest value, or None if first place is tied. A value of None cannot compete."""
    competing = {side: value for side, value in values.items() if value is not None}
    highest = max(competing.values(), default=None)
    leaders = [side for side, value in competing.items() if value == highest]
    return leaders[0] if len(leaders) == 1 else None
