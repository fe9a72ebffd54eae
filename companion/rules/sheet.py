"""The score sheet: rounds, totals, who is out, who deals and who won."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.rules.changes import Change, End
from companion.rules.entries import Entry
from companion.rules.game import AnyGame, GameProblem, Score
from companion.rules.house import HouseRules
from companion.rules.table import Seat, Side, SideId, order_of_play


@dataclass(frozen=True)
class Round:
    id: str
    number: int
    entry: Entry
    score: Score
    #: The rules it is scored under: the game's, unless it cannot answer them.
    rules: HouseRules
    #: The sides that a correction has to account for.
    playing: tuple[SideId, ...]
    points: Mapping[SideId, int]
    before: Mapping[SideId, int]
    totals: Mapping[SideId, int]
    #: False when a correction has moved the end of the game to before this round.
    counted: bool
    #: It cannot answer a house rule chosen later, so it keeps the points that it had.
    kept_points: bool
    #: Sides that a correction brought back into play, and that have no hand here.
    missing: tuple[SideId, ...]


@dataclass(frozen=True)
class Arrival:
    """A side that joined late or came back in."""

    after_round: int
    side: SideId
    total: int
    reentry: bool


@dataclass(frozen=True)
class Sheet:
    game: AnyGame
    rules: HouseRules
    sides: tuple[Side, ...]
    totals: Mapping[SideId, int]
    #: The seat whose turn it is to deal or, if `has_dealt`, the one that dealt last.
    deal: str
    has_dealt: bool = False
    rounds: tuple[Round, ...] = ()
    arrivals: tuple[Arrival, ...] = ()
    #: The round in which each side went out.
    out: Mapping[SideId, int] = field(default_factory=dict)
    finished: bool = False
    #: Set when the players ended the game before the rules did.
    ended: End | None = None
    changes: tuple[Change, ...] = ()
    to_undo: Change | None = None
    to_redo: Change | None = None

    @property
    def version(self) -> int:
        return len(self.changes)

    @property
    def side_ids(self) -> list[SideId]:
        return [side.id for side in self.sides]

    @property
    def playing(self) -> tuple[SideId, ...]:
        return tuple(side.id for side in self.sides if side.id not in self.out)

    @property
    def next_number(self) -> int:
        return len(self.rounds) + 1

    @property
    def counted_rounds(self) -> list[Round]:
        return [each for each in self.rounds if each.counted]

    @property
    def goal(self) -> int | None:
        return self.game.goal(self.rules)

    @property
    def highest_in_play(self) -> int:
        return max((self.totals[side] for side in self.playing), default=0)

    @property
    def dealer(self) -> Seat:
        """Who deals next. The deal skips those who are out."""
        return self._first_in_play(self.deal, skip=self.has_dealt)

    @property
    def leader(self) -> Seat:
        """Who plays first in the next round."""
        return self._first_in_play(self.dealer.id, skip=True)

    def _first_in_play(self, seat_id: str, skip: bool) -> Seat:
        seats = order_of_play(self.sides)
        start = [seat.id for seat in seats].index(seat_id) + skip
        seats = seats[start:] + seats[:start]
        out = {seat.id for side in self.sides if side.id in self.out for seat in side.seats}
        return next((seat for seat in seats if seat.id not in out), seats[0])

    @property
    def places(self) -> dict[SideId, int]:
        """Each side's place, best first. Equal totals share one."""
        named = self.ended.winner if self.ended else None
        sign = 1 if self.game.lowest_wins else -1

        def standing(side: SideId) -> tuple[bool, int, int]:
            return side != named, -self.out.get(side, self.next_number), sign * self.totals[side]

        standings = sorted(map(standing, self.side_ids))
        return {side: standings.index(standing(side)) + 1 for side in sorted(self.side_ids, key=standing)}

    @property
    def winners(self) -> list[SideId]:
        """Nobody wins a game that was given up before its first round, unless a winner was named."""
        if not self.finished or not (self.rounds or (self.ended and self.ended.winner)):
            return []
        return [side for side, place in self.places.items() if place == 1]

    def bar_to_reentry(self, side: SideId) -> GameProblem | None:
        if self.out.get(side) != len(self.rounds):
            return GameProblem.NOT_JUST_OUT
        if sum(each.reentry and each.side == side for each in self.arrivals) >= self.game.reentries(self.rules):
            return GameProblem.NO_REENTRIES_LEFT
        return GameProblem.TOO_FEW_TO_REENTER if len(self.playing) < 2 else None

    @property
    def may_reenter(self) -> list[SideId]:
        return [] if self.finished else [side for side in self.out if self.bar_to_reentry(side) is None]
