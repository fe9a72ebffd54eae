"""The kinds of change to a game. A game is an append-only list of changes, and its sheet is worked out from them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from companion.rules.house import HouseRules
from companion.rules.sheet.entries import Entry
from companion.rules.sheet.game import AnyGame
from companion.rules.table import Side, SideId

#: A change to a game or to a tournament.
C = TypeVar("C")
S = TypeVar("S")


@dataclass(frozen=True)
class Start:
    """The first change of every game: who plays what, under which rules."""

    game: AnyGame
    sides: tuple[Side, ...]
    rules: HouseRules
    #: The id of the seat that deals first.
    dealer: str
    best_of: int | None = None
    #: Whether the totals alone give the places, however long each side stayed in. A tournament's table needs this,
    #: because the next table may hand in nothing but its totals.
    places_by_totals: bool = False


@dataclass(frozen=True)
class AddRound:
    """Add a round after the last."""

    id: str
    #: The round's number when the change was made, for the history. Deleting an earlier round renumbers a round, so
    #: changes find it by `id`.
    number: int
    entry: Entry


@dataclass(frozen=True)
class CorrectRound:
    """Replace the entry of the round with this `id`."""

    id: str
    number: int
    entry: Entry


@dataclass(frozen=True)
class DeleteRound:
    """Take the round with this `id` off the sheet."""

    id: str
    number: int


@dataclass(frozen=True)
class Join:
    """Seat a latecomer."""

    side: Side
    #: The latecomer's starting total. None means the highest total in play.
    total: int | None = None
    #: The side that the latecomer sits after. None means the last place.
    after: SideId | None = None


@dataclass(frozen=True)
class CorrectJoin:
    """Give a latecomer another starting total. None means the highest total that was in play when they came."""

    side: SideId
    total: int | None


@dataclass(frozen=True)
class RemoveJoin:
    """Take a latecomer who has played no round off the sheet, as if they had never come."""

    side: SideId


@dataclass(frozen=True)
class Reenter:
    """Bring a side that has just gone out back in, at the highest total in play."""

    side: SideId
    #: Whether the table lets the side back although the house rules give it no re-entry, or none any more.
    exception: bool = False


@dataclass(frozen=True)
class Forfeit:
    """Take a side out of a tournament's game. The side is dealt no more cards, and comes last whatever its total."""

    side: SideId


@dataclass(frozen=True)
class LiftForfeit:
    """Bring back a side that forfeited. If no round was played meanwhile, it is as if the side had never left."""

    side: SideId


class Respelling(NamedTuple):
    """A change to the capitals or spacing in the name of the player in a seat."""

    seat: str
    before: str
    after: str


@dataclass(frozen=True)
class Penalty:
    """Punish a side with points, between two rounds."""

    side: SideId
    #: These are added to the side's total, so they are negative where the highest total wins.
    points: int
    reason: str


@dataclass(frozen=True)
class CorrectPenalty:
    """Put another penalty in the place of an earlier one."""

    #: The index, in the game's list of changes, of the `Penalty` that first gave it. Changes are only ever appended.
    given_at: int
    penalty: Penalty


@dataclass(frozen=True)
class RemovePenalty:
    """Take an earlier penalty off the sheet."""

    given_at: int
    #: The penalty as it read when it was removed, for the history.
    penalty: Penalty


@dataclass(frozen=True)
class Reseat:
    """Put the same sides and seats in another order, or put other players in the seats."""

    sides: tuple[Side, ...]
    dealer: str | None = None
    #: Names belong to the circle and not to the sheet, so respellings are noted here for an undo to reverse them.
    respelled: tuple[Respelling, ...] = ()


@dataclass(frozen=True)
class SetDealer:
    """Choose the seat that deals the next round."""

    dealer: str


@dataclass(frozen=True)
class SetRules:
    """Correct the house rules. The whole game is scored again under the new rules."""

    rules: HouseRules


@dataclass(frozen=True)
class SetMatch:
    """Play this game and its rematches as a best of three or five. With None, the games won are only counted."""

    best_of: int | None


@dataclass(frozen=True)
class End:
    """End the game before its rules do. With no `winner`, the totals decide."""

    winner: SideId | None = None
    #: Sides that stopped before the end. They are placed by how long they lasted, like those who went out.
    left: tuple[SideId, ...] = ()


@dataclass(frozen=True)
class Undo:
    """Take back the latest change that is in force."""


@dataclass(frozen=True)
class Redo:
    """Put back the change that was last undone."""


#: An event happens after everything that is on the sheet so far.
Event = AddRound | Join | Reenter | Forfeit | Penalty | Reseat | SetDealer | SetMatch | End
#: A rewrite changes the past, so the whole sheet is worked out again.
Rewrite = (
    CorrectRound | DeleteRound | CorrectPenalty | RemovePenalty | CorrectJoin | RemoveJoin | LiftForfeit | SetRules
)
Change = Start | Event | Rewrite | Undo | Redo


def undo_places(changes: Iterable[object]) -> tuple[list[int], list[int], list[int]]:
    """Return the three lists of `undo_stacks`, as indexes into `changes`."""
    done: list[int] = []
    undone: list[int] = []
    subjects: list[int] = []
    for place, change in enumerate(changes):
        if isinstance(change, Undo):
            undone.append(done.pop())
            subjects.append(undone[-1])
            continue
        if isinstance(change, Redo):
            done.append(undone.pop())
        else:
            done.append(place)
            undone.clear()
        subjects.append(done[-1])
    return done, undone, subjects


def undo_stacks(changes: Sequence[C]) -> tuple[list[C], list[C], list[C]]:
    """Apply the undos and redos in a list of changes, and return three lists.

    They are the changes in force, the changes that can be redone with the next one last, and the subject of every
    change. The subject of an undo or a redo is the change that it acted on, and any other change is its own subject.
    """
    done, undone, subjects = ([changes[place] for place in places] for places in undo_places(changes))
    return done, undone, subjects


def states_after(changes: Sequence[C], first: S, step: Callable[[S, C], S]) -> list[S]:
    """The state after each change. `step` applies a change, and an undo or a redo returns to an earlier state."""
    states = [first]
    for change, subject in zip(changes, undo_places(changes)[2], strict=True):
        if isinstance(change, Undo | Redo):
            states.append(states[subject if isinstance(change, Undo) else subject + 1])
        else:
            states.append(step(states[-1], change))
    return states[1:]
