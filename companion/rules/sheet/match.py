"""Count the games won in a series of rematches, and decide a best of three or five (partita, rivincita e bella)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from companion.rules.problems import Impossible, Problem
from companion.rules.table import SideId

BEST_OF = (3, 5)
#: A rematch that starts more than this many hours after the game before it belongs to another evening.
_HOURS_BETWEEN_EVENINGS = 12


@dataclass(frozen=True)
class Result:
    """What the count needs to know about one game."""

    #: The named players of each side.
    sides: Mapping[SideId, frozenset[str]]
    winners: Sequence[SideId]
    finished: bool
    #: When the game started, in hours from any fixed moment.
    hour: float
    best_of: int | None = None


@dataclass(frozen=True)
class Tally:
    """The games that each side has won so far."""

    wins: Counter[SideId] = field(default_factory=Counter)
    #: The number of games, including the latest whether or not it is finished.
    games: int = 0
    #: Finished games that count for nobody: a shared win, or no winner.
    drawn: int = 0
    #: Earlier games that have no result yet, as when the winning round was undone.
    unfinished: int = 0

    @property
    def most(self) -> int:
        return max(self.wins.values(), default=0)


@dataclass(frozen=True)
class MatchScore:
    """How a match and its evening stand."""

    best_of: int | None = None
    #: The games of this match. Without a `best_of`, the match is the whole evening.
    tally: Tally = field(default_factory=Tally)
    evening: Tally = field(default_factory=Tally)

    @property
    def needed(self) -> int | None:
        """The number of games that wins the match, or None without a `best_of`."""
        return self.best_of and self.best_of // 2 + 1

    @property
    def winner(self) -> SideId | None:
        return next((side for side, wins in self.tally.wins.items() if self.needed and wins >= self.needed), None)

    @property
    def at_decider(self) -> bool:
        """Whether the match is at the bella, when every side needs just one more game."""
        return bool(self.needed) and {wins + 1 for wins in self.tally.wins.values()} == {self.needed}


def check_best_of(best_of: int | None) -> None:
    if best_of is not None and best_of not in BEST_OF:
        raise Impossible(Problem.NOT_A_CHOICE, "best_of", allowed=BEST_OF)


def match_of(results: Sequence[Result]) -> MatchScore:
    """Return the score of the match at the last of these games. The game after a decided match starts a new one."""
    match, before = MatchScore(), None
    for result in results:
        tally, evening = Tally(), Tally()
        if before:
            tally, evening = (_carried_over(each, before, result) for each in (match.tally, match.evening))
            is_open = before.best_of and not match.winner
            if result.hour - before.hour > _HOURS_BETWEEN_EVENINGS and not is_open:
                tally, evening = Tally(), Tally()
        if result.best_of is None:
            tally = evening
        elif MatchScore(result.best_of, tally).winner:
            tally = Tally()
        match, before = MatchScore(result.best_of, _with_result(tally, result), _with_result(evening, result)), result
    return match


def _with_result(tally: Tally, result: Result) -> Tally:
    sole = result.winners[0] if len(result.winners) == 1 else None
    wins = Counter({side: tally.wins[side] + (side == sole) for side in result.sides})
    return Tally(wins, tally.games + 1, tally.drawn + (result.finished and sole is None), tally.unfinished)


def _carried_over(tally: Tally, before: Result, now: Result) -> Tally:
    """Move a tally from the sides of one game to the sides of its rematch. If no side carries on, start again."""
    heirs = {side: _heir(side, before, now) for side in before.sides}
    if not any(heirs.values()):
        return Tally()
    wins = Counter({heir: tally.wins[side] for side, heir in heirs.items() if heir})
    return Tally(wins, tally.games, tally.drawn, tally.unfinished + (not before.finished))


def _heir(side: SideId, before: Result, now: Result) -> SideId | None:
    """Return the side of the rematch that inherits this side's wins, or None if no side does.

    Wins follow the same players. Failing that they stay with the same side, unless players have moved between sides.
    """
    players = before.sides[side]
    if same := next((other for other, theirs in now.sides.items() if players and theirs == players), None):
        return same
    if side not in now.sides:
        return None
    left = any(players & theirs for other, theirs in now.sides.items() if other != side)
    came = any(now.sides[side] & theirs for other, theirs in before.sides.items() if other != side)
    return None if left or came else side
