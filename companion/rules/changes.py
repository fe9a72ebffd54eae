"""A game is an append-only list of these. Everything on the sheet is worked out from them."""

from collections.abc import Iterable
from dataclasses import dataclass

from companion.rules.entries import Entry
from companion.rules.game import AnyGame
from companion.rules.house import HouseRules
from companion.rules.table import Side, SideId


@dataclass(frozen=True)
class Start:
    game: AnyGame
    sides: tuple[Side, ...]
    rules: HouseRules
    #: The id of the seat that deals first.
    dealer: str


@dataclass(frozen=True)
class AddRound:
    id: str
    #: The round's number when the change was made. It names the change in the history; `id` finds the round.
    number: int
    entry: Entry


@dataclass(frozen=True)
class CorrectRound:
    id: str
    number: int
    entry: Entry


@dataclass(frozen=True)
class DeleteRound:
    id: str
    number: int


@dataclass(frozen=True)
class Join:
    side: Side
    #: None is the highest total in play.
    total: int | None = None
    #: The side that the latecomer sits after; None is last.
    after: SideId | None = None


@dataclass(frozen=True)
class Reenter:
    side: SideId


@dataclass(frozen=True)
class Reseat:
    """The same sides and seats, in another order or with other players in them."""

    sides: tuple[Side, ...]
    dealer: str | None = None


@dataclass(frozen=True)
class SetDealer:
    dealer: str


@dataclass(frozen=True)
class SetRules:
    """A correction: the whole game is scored again under these rules."""

    rules: HouseRules


@dataclass(frozen=True)
class End:
    winner: SideId | None = None


@dataclass(frozen=True)
class Undo:
    pass


@dataclass(frozen=True)
class Redo:
    pass


#: These happen at the end of the game so far. The others rewrite its past.
Event = AddRound | Join | Reenter | Reseat | SetDealer | End
Change = Start | Event | CorrectRound | DeleteRound | SetRules | Undo | Redo


def undo_stacks(changes: Iterable[Change]) -> tuple[list[Change], list[Change], list[Change]]:
    """The changes in force, those that can be redone, and for each change the one that it is about."""
    done: list[Change] = []
    undone: list[Change] = []
    subjects: list[Change] = []
    for change in changes:
        if isinstance(change, Undo):
            undone.append(done.pop())
            subjects.append(undone[-1])
            continue
        if isinstance(change, Redo):
            done.append(undone.pop())
        else:
            done.append(change)
            undone.clear()
        subjects.append(done[-1])
    return done, undone, subjects
