"""A plan for one turn, which the referee shows as proof that a player can take the discard or close."""

from dataclasses import dataclass
from enum import StrEnum, auto

from companion.rules.cards import AnyCard


class MoveType(StrEnum):
    MELD = auto()
    LAYOFF = auto()
    SWAP = auto()


@dataclass(frozen=True)
class Move:
    """One step of a turn: laying a new meld, laying cards off, or swapping a card for a joker."""

    type: MoveType
    cards: tuple[AnyCard, ...]
    #: The index of the meld, counting the melds on the table first and then the new ones.
    meld: int


@dataclass(frozen=True)
class Plan:
    """The moves of one turn, in an order in which each is legal."""

    moves: tuple[Move, ...]
    #: What is in the hand afterwards, before the discard.
    left: tuple[AnyCard, ...]

    @property
    def discard(self) -> AnyCard | None:
        """The card that closes the round, if the plan leaves no other."""
        return self.left[0] if len(self.left) == 1 else None
