"""The kinds of change to a tournament, which is an append-only list of changes.

An entrant is referred to by its index in the list of entrants, and a round by the id of its draw.
"""

from dataclasses import dataclass
from fractions import Fraction

from companion.rules.sheet.changes import Redo, Undo
from companion.rules.tournament.setup import Entrant, Setup


@dataclass(frozen=True)
class Seating:
    """The entrants who are drawn to one table in one round.

    A single entrant has a bye. An empty seating keeps a place in a knock-out tree whose entrants have all left.
    """

    id: str
    #: The entrants, in the order of the sides in the table's games. The first entrant deals first.
    entrants: tuple[int, ...]
    group: int = 0
    #: For a single entrant, the opponent who has withdrawn. Such a walkover is a win, unlike a rest in a round robin.
    absent: int | None = None
    #: Whether this is the match for third place, which is drawn after the final in the same round.
    for_third: bool = False


@dataclass(frozen=True)
class GameResult:
    """The result of one game at a table. Its lists follow the order of the table's entrants."""

    places: tuple[int, ...]
    #: None if the result gave only the order.
    totals: tuple[int, ...] | None = None
    finished: bool = True
    #: False until anything has been scored.
    begun: bool = True


@dataclass(frozen=True)
class Open:
    """The first change of every tournament: its setup and its entrants."""

    setup: Setup
    entrants: tuple[Entrant, ...]
    #: The seed of the lot that settles ties which no tie-break does.
    lot: int


@dataclass(frozen=True)
class Draw:
    """Add a round, with who sits at each table. `lot` is the seed that was used for any drawing of lots."""

    id: str
    lot: int
    #: In a knock-out, in the order of the tree.
    seatings: tuple[Seating, ...]
    knockout: bool = False
    #: The ranking or the qualifiers that the round was drawn from, with any who play for third place last. Empty if
    #: no result mattered.
    basis: tuple[int, ...] = ()


@dataclass(frozen=True)
class Redraw:
    """Give a round other seatings after a correction. A seating that keeps its id keeps what was scored there.

    With the seatings as they were, this only records that the organiser lets the draw stand.
    """

    draw: str
    seatings: tuple[Seating, ...]
    basis: tuple[int, ...]


@dataclass(frozen=True)
class TakeBack:
    """Remove the latest round, before anything has been scored in it."""

    draw: str


@dataclass(frozen=True)
class Swap:
    """Make two entrants of a round change places. A score stays with the seat, and a forfeit follows its entrant."""

    draw: str
    one: int
    other: int


@dataclass(frozen=True)
class SetClock:
    """Start a round's clock or, if `started` is None, reset it."""

    draw: str
    #: In seconds since 1970.
    started: float | None


@dataclass(frozen=True)
class BareResult:
    """Give the result of a table that scored on paper, in place of its sheets. No games removes the result."""

    seating: str
    games: tuple[GameResult, ...]
    #: The finished games on the table's sheets, which the organiser saw and overruled. None if that was not recorded.
    instead_of: tuple[GameResult, ...] | None = ()


@dataclass(frozen=True)
class Forfeit:
    """Make an entrant forfeit one table or, with `lifted`, take that forfeit back."""

    seating: str
    entrant: int
    lifted: bool = False


@dataclass(frozen=True)
class Deduct:
    """Give an entrant a penalty in the standings."""

    entrant: int
    points: Fraction
    reason: str


@dataclass(frozen=True)
class Pardon:
    """Lift a penalty, which is named by its index among all the penalties given."""

    penalty: int


@dataclass(frozen=True)
class Enter:
    """Add a late entrant."""

    entrant: Entrant


@dataclass(frozen=True)
class Withdraw:
    """Take an entrant out of later draws. Their results stay."""

    entrant: int
    #: The unfinished table that they leave, which they forfeit.
    seating: str | None = None


@dataclass(frozen=True)
class Return:
    """Bring back an entrant who withdrew. A table that they forfeited stays forfeited."""

    entrant: int


@dataclass(frozen=True)
class Substitute:
    """Give an entrant other players or another team name. The entrant keeps their results."""

    entrant: int
    now: Entrant


@dataclass(frozen=True)
class Amend:
    """Replace the tournament's setup."""

    setup: Setup


Change = (
    Open
    | Draw
    | Redraw
    | TakeBack
    | Swap
    | SetClock
    | BareResult
    | Forfeit
    | Deduct
    | Pardon
    | Return
    | Enter
    | Withdraw
    | Substitute
    | Amend
    | Undo
    | Redo
)
