"""The `Game` class, which holds all that differs between games, so that no other code has to ask which game it is."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from companion.rules.house import HouseRules, Value
from companion.rules.table import Seat, Side, SideId

R = TypeVar("R", bound=HouseRules)
E = TypeVar("E")

#: The most sides at the table of any game. Each has a colour and a mark of its own.
MOST_SIDES = 8

#: A number for each side, or None for a side that sat out.
SidePoints = Mapping[SideId, int | None]


class GameProblem(StrEnum):
    """Why a table, a round or a change is refused in any game. Each comment names the facts that come with the code."""

    TABLE_SIZE = auto()  # game
    UNEVEN_SIDES = auto()
    NAME_ALL_OR_NONE = auto()
    PLAYER_TWICE = auto()  # player
    NOT_IN_PLAY = auto()
    TOO_FEW_PLAYING = auto()
    POINTS_ALONE = auto()
    NO_OUTRIGHT_WIN = auto()
    OUTRIGHT_LEFT_OUT = auto()
    GAME_OVER = auto()
    NOT_THE_NEXT_ROUND = auto()  # number
    NO_SUCH_ROUND = auto()
    TOO_MANY_ROUNDS = auto()  # most
    TOO_MANY_CHANGES = auto()  # most
    TOO_MANY_RULE_CHANGES = auto()  # most
    NOTHING_TO_UNDO = auto()
    NOTHING_TO_REDO = auto()
    NO_LATECOMERS = auto()
    TABLE_FULL = auto()  # most
    JOINS_AT_LIMIT = auto()  # limit
    NOT_JUST_OUT = auto()
    NO_REENTRIES_LEFT = auto()
    TOO_FEW_TO_REENTER = auto()
    NOT_THE_SAME_SIDES = auto()
    NO_SUCH_DEALER = auto()
    STARTS_ONCE = auto()
    PENALTY_NEEDS_A_REASON = auto()
    NO_SUCH_PENALTY = auto()
    NOT_A_LATECOMER = auto()
    HAS_PLAYED = auto()


@dataclass(frozen=True)
class Score:
    """A round's points, and the sides that sat it out. Each game's subclass adds the working."""

    points: Mapping[SideId, int]
    absent: frozenset[SideId]
    #: The side that wins the whole game with this round, whatever the totals.
    outright: SideId | None = field(default=None, kw_only=True)


class DemoTable(NamedTuple):
    """A kind of table that the demo simulates. `how_often` is its weight among the game's other tables."""

    how_often: int
    sides: int
    players_a_side: int
    rules: Mapping[str, Value]


#: A side, a category of the statistics, and how much of it the side had in one round.
Count = tuple[SideId, str, int]
#: Each player's skill in a simulated game, from 0 to 1: how often they find the better move.
Skills = Mapping[str, float]


class Game(ABC, Generic[R, E]):
    """How one game is entered, checked, scored and ended. `R` is its house rules, and `E` its entry for a round."""

    #: The game's name in stored data, in the API and in the names of its folders.
    name: str
    title: str
    rules: type[R]
    #: Every table that can be dealt, as (sides, players a side).
    tables: tuple[tuple[int, int], ...]
    takes_latecomers: bool
    #: The `TypedDict` of what `read_entry` takes and `write_entry` returns, or None if entries are points alone.
    written: type | None = None
    #: Whether a round may take points away.
    scores_below_zero = False
    #: How many sides must be left in a new round when others sit out.
    fewest_in_a_round = 1
    #: The house rules for a game from a paper sheet, chosen so that they never end it before its last row.
    endless: Mapping[str, Value]
    #: Whether `is_usual_round` can tell a round from other figures on a paper sheet.
    has_telling_rounds = False
    #: The tables at which the demo plays this game.
    demo_tables: Sequence[DemoTable] = ()

    @abstractmethod
    def lowest_wins(self, rules: R) -> bool: ...

    def check_rules(self, rules: R, players: int) -> None:
        """Refuse house rules that cannot be played with this number of players."""

    @abstractmethod
    def read_entry(self, data: Mapping[str, Any], sides: Sequence[SideId]) -> E:
        """Read an entry whose lists follow the order of `sides`. Its types have been validated already."""

    @abstractmethod
    def write_entry(self, entry: E, sides: Sequence[SideId]) -> dict[str, Any]:
        """Write an entry as `read_entry` takes it, with its lists in the order of `sides`."""

    @abstractmethod
    def sides_of(self, entry: E) -> Collection[SideId]:
        """Return the sides that an entry says anything about, including sides that sat out."""

    @abstractmethod
    def check_answers(self, entry: E, playing: Collection[SideId], rules: R) -> None:
        """Refuse a new entry that leaves a side out, or answers what this table does not ask."""

    @abstractmethod
    def check_facts(self, entry: E, rules: R) -> None:
        """Refuse an entry that cannot be true, or that cannot be scored, under these rules."""

    def check_seats(self, entry: E, players_a_side: int, rules: R) -> None:
        """Refuse an entry that is for sides of another size, in a game that counts each partner's cards apart."""

    def check_new(self, entry: E, rules: R) -> None:
        """Refuse a new entry by checks that are stricter than `check_facts`. Stored rounds never go through these."""

    def completed(self, entry: E, rules: R) -> E:
        """Return a new entry with anything that it leaves out filled in, where the rest of the entry settles it."""
        return entry

    def check_points(self, points: SidePoints, rules: R) -> None:
        """Refuse a new round of points alone that the rules make impossible. Stored rounds never go through this."""

    def completed_points(self, points: SidePoints, rules: R) -> SidePoints:
        """Return a new round of points alone with a side filled in, where the others' points settle it."""
        return points

    def counts_wins(self, rules: R) -> bool:
        """Return whether a total is the number of rounds won, and not the sum of their points."""
        return False

    def gains(self, points: Mapping[SideId, int], rules: R) -> Mapping[SideId, int]:
        """Return what a round adds to the totals, given the points of the sides that played it."""
        return points

    def marks_in(self, entry: E) -> Mapping[SideId, int]:
        """Return how many marks, such as scope, an entry gives each side. See `marks.py`."""
        return {}

    def outdated(self, entry: E, entered_under: R, rules: R) -> bool:
        """Return whether new rules alter a question that the entry answered, so that it cannot be scored anew."""
        return False

    def as_asked(self, entry: E, entered_under: R, rules: R) -> R:
        """Return `rules` with any rule turned off that needs an answer which the form did not ask for at the time."""
        return rules

    @abstractmethod
    def score(self, entry: E, rules: R) -> Score:
        """Score a checked entry. This refuses nothing, so a stored round outlives any stricter check."""

    @abstractmethod
    def goal(self, rules: R) -> int | None:
        """Return the total to reach or to stay under, or None if there is none."""

    def deals(self, rules: R) -> int | None:
        """Return the number of rounds after which the game ends whatever the totals, or None if there is none."""
        return None

    def own_title(self, rules: R) -> str | None:
        """Return what the players call the game, if this one class serves many games.

        Each title has its own statistics.
        """
        return None

    @property
    def most_sides(self) -> int:
        return max(sides for sides, _size in self.tables)

    def has_titles(self) -> bool:
        return self.own_title(self.rules()) is not None

    def is_usual_round(self, points: Sequence[int]) -> bool:
        """Return whether these figures from a paper sheet look like the points of one round."""
        return True

    def out_at(self, limit: int, reentered: bool) -> Mapping[str, Value]:
        """Return the house rules for a paper sheet on which sides went out at `limit`, and perhaps came back in."""
        return {"limit": limit, "reentries": 9 * reentered}

    def has_outright_win(self, rules: R) -> bool:
        """Return whether one round can win the game whatever the totals. `Score.outright` says when one does."""
        return False

    def is_out(self, total: int, rules: R) -> bool:
        """Return whether this total puts a side out of the game."""
        return False

    def reentries(self, rules: R) -> int | None:
        """Return how many times each side may come back in after going out, or None for any number of times."""
        return 0

    @abstractmethod
    def is_over(self, totals_in_play: Sequence[int], rules: R) -> bool:
        """Return whether the game has ended, given the totals of the sides that are not out."""

    def most_in_a_round(self, rules: R, players_a_side: int) -> int | None:
        """Return the most that one round can add to a total, or None if the rules set no bound."""
        return None

    def tally(self, entry: E, score: Score, present: Sequence[SideId], rules: R) -> Iterable[Count]:
        """Return what a round adds to each category of the statistics, for the sides that were `present`.

        This is never called for a round of points alone.
        """
        return ()

    def simulate_round(self, random: Random, sides: Sequence[Side], leader: Seat, rules: R, skills: Skills) -> E:
        """Make up a round for the sides in play, where `leader` plays first.

        Only a game with `demo_tables` needs this.
        """
        raise NotImplementedError


AnyGame = Game[Any, Any]
