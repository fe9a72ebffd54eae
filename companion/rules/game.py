"""The few things each game supplies, so that nothing else has to ask which game it is."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any, Generic, TypeVar

from companion.rules.house import HouseRules
from companion.rules.table import SideId

R = TypeVar("R", bound=HouseRules)
E = TypeVar("E")

MOST_PLAYERS = 6


class GameProblem(StrEnum):
    """What can be wrong with a table, a round or a change in either game."""

    TABLE_SIZE = auto()  # game
    UNEVEN_SIDES = auto()
    PLAYER_TWICE = auto()  # player
    NOT_IN_PLAY = auto()
    TOO_FEW_PLAYING = auto()
    POINTS_ALONE = auto()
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


@dataclass(frozen=True)
class Score:
    """A round's points. Each game adds its working."""

    points: Mapping[SideId, int]
    absent: frozenset[SideId]


class Game(ABC, Generic[R, E]):
    name: str
    rules: type[R]
    #: Every table that can be dealt, as (sides, players a side).
    tables: tuple[tuple[int, int], ...]
    lowest_wins: bool
    takes_latecomers: bool

    def check_rules(self, rules: R, players: int) -> None:
        """Refuse house rules that this many cannot play."""

    @abstractmethod
    def read_entry(self, data: Mapping[str, Any], sides: Sequence[SideId]) -> E:
        """Read an entry whose lists follow the order of `sides`. Its types have been validated already."""

    @abstractmethod
    def write_entry(self, entry: E, sides: Sequence[SideId]) -> dict[str, Any]:
        """The reverse of `read_entry`, for any order of sides."""

    @abstractmethod
    def sides_of(self, entry: E) -> Collection[SideId]: ...

    @abstractmethod
    def check_answers(self, entry: E, playing: Collection[SideId], rules: R) -> None:
        """Refuse a new entry that leaves a side out, or answers what this table does not ask."""

    @abstractmethod
    def check_facts(self, entry: E, rules: R) -> None:
        """Refuse an entry that cannot be true, or that cannot be scored, under these rules."""

    def outdated(self, entry: E, entered_under: R, rules: R) -> bool:
        """Whether a change of rules alters the question that the entry answered."""
        return False

    @abstractmethod
    def score(self, entry: E, rules: R) -> Score:
        """Score a checked entry. This refuses nothing, so a stored round outlives any stricter check."""

    @abstractmethod
    def goal(self, rules: R) -> int | None:
        """The total to reach, or to stay under."""

    def is_out(self, total: int, rules: R) -> bool:
        return False

    def reentries(self, rules: R) -> int:
        return 0

    @abstractmethod
    def is_over(self, totals_in_play: Sequence[int], rules: R) -> bool: ...


AnyGame = Game[Any, Any]
