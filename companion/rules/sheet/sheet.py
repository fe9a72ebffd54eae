"""The score sheet: rounds, totals, who is out, who deals and who won."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from companion.rules.house import HouseRules
from companion.rules.sheet.changes import Change, End, Join, Penalty, Reenter
from companion.rules.sheet.entries import Entry
from companion.rules.sheet.game import AnyGame, GameProblem, Score
from companion.rules.table import Seat, Side, SideId, order_of_play


@dataclass(frozen=True)
class Round:
    """One round as it stands on the sheet, with its points and the totals `before` and after it."""

    id: str
    number: int
    entry: Entry
    score: Score
    #: The house rules that the round is scored under: the game's, unless its entry cannot answer those.
    rules: HouseRules
    #: The sides that a correction of this round has to account for.
    playing: tuple[SideId, ...]
    points: Mapping[SideId, int]
    #: What the round adds to each total: its points or, where rounds won are counted, 1 for the winner.
    gains: Mapping[SideId, int]
    before: Mapping[SideId, int]
    totals: Mapping[SideId, int]
    #: False when a correction has moved the end of the game to before this round.
    counted: bool
    #: Whether the round keeps its old points because its entry cannot answer a house rule that was chosen later.
    kept_points: bool
    #: Sides that a correction brought back into play, and that have no hand here.
    missing: tuple[SideId, ...]
    #: Sides that have a hand here, but that a correction has put out of the game before it.
    left_out: tuple[SideId, ...]

    @property
    def needs_a_look(self) -> bool:
        """Whether a correction or new rules have left this round for the players to correct."""
        return bool(self.missing or self.left_out or self.kept_points)

    @property
    def winner(self) -> SideId | None:
        """Where rounds won are counted, the side that won this one, if any did."""
        return next((side for side, gain in self.gains.items() if gain), None)

    @property
    def present(self) -> list[SideId]:
        """The sides that have points here and did not sit out."""
        return [side for side in self.points if side not in self.score.absent]


@dataclass(frozen=True)
class Arrival:
    """A side that joined late or came back in."""

    after_round: int
    side: SideId
    total: int
    reentry: bool
    #: The highest total in play at that moment, at which a side starts unless its total is `typed`.
    usual: int
    typed: bool = False


@dataclass(frozen=True)
class Fine:
    """A penalty as it stands on the sheet."""

    after_round: int
    side: SideId
    total: int
    penalty: Penalty
    #: False when a correction has ended the game, or put the side out, before it.
    counted: bool
    #: The index of the change that first gave the penalty, by which a correction or a removal names it.
    given_at: int
    #: The sides that were at the table when it was given, and those of them that were in play.
    seated: tuple[SideId, ...]
    playing: tuple[SideId, ...]


@dataclass(frozen=True)
class Sheet:
    """What a game's changes add up to. `fold.py` makes it."""

    game: AnyGame
    rules: HouseRules
    sides: tuple[Side, ...]
    totals: Mapping[SideId, int]
    #: The seat whose turn it is to deal or, if `has_dealt`, the one that dealt last.
    deal: str
    has_dealt: bool = False
    best_of: int | None = None
    places_by_totals: bool = False
    rounds: tuple[Round, ...] = ()
    #: The arrivals and penalties that set or changed a total between two rounds, in order.
    asides: tuple[Arrival | Fine, ...] = ()
    #: The round in which each side went out.
    out: Mapping[SideId, int] = field(default_factory=dict)
    #: The sides that have forfeited at a tournament's table. They rank last.
    forfeits: frozenset[SideId] = frozenset()
    #: The sides that came, or came back, only after the game had ended, as a correction can leave them. They rank last.
    never_played: frozenset[SideId] = frozenset()
    #: The side of each re-entry that no longer applies, because after a correction that side did not go out.
    unused_reentries: tuple[SideId, ...] = ()
    finished: bool = False
    #: Set when the players ended the game before the rules did.
    ended: End | None = None
    #: The side that won the game with the last counted round, whatever the totals.
    won_outright: SideId | None = None
    changes: tuple[Change, ...] = ()
    #: Whether a correction, a removal or new rules are in force.
    rewritten: bool = False
    to_undo: Change | None = None
    to_redo: Change | None = None

    @property
    def version(self) -> int:
        """The number of changes so far. A form sends this back, to say which sheet the person was looking at."""
        return len(self.changes)

    @property
    def arrivals(self) -> list[Arrival]:
        return [each for each in self.asides if isinstance(each, Arrival)]

    @property
    def latecomers(self) -> list[Arrival]:
        return [each for each in self.arrivals if not each.reentry]

    @cached_property
    def departed(self) -> list[Side]:
        """The latecomers who were removed, or whose joining was undone, as they were when they joined."""
        return [each.side for each in self.changes if isinstance(each, Join) and each.side.id not in self.totals]

    @property
    def fines(self) -> list[Fine]:
        return [each for each in self.asides if isinstance(each, Fine)]

    @property
    def counted_asides(self) -> list[Arrival | Fine]:
        return [each for each in self.asides if isinstance(each, Arrival) or each.counted]

    @property
    def side_ids(self) -> list[SideId]:
        return [side.id for side in self.sides]

    @property
    def playing(self) -> tuple[SideId, ...]:
        """The sides that are still in the game, in the order that they sit."""
        gone = {*self.out, *self.never_played, *self.forfeits}
        return tuple(side.id for side in self.sides if side.id not in gone)

    @property
    def has_names(self) -> bool:
        """Whether the players are named, which they are not in a game of Noi / Loro. Either all are or none is."""
        return self.sides[0].seats[0].is_named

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
    def deals(self) -> int | None:
        return self.game.deals(self.rules)

    @property
    def own_title(self) -> str | None:
        return self.game.own_title(self.rules)

    @property
    def takes_latecomers(self) -> bool:
        """Whether a player may join, which needs a game that allows it and everyone playing alone."""
        return self.game.takes_latecomers and len(self.sides[0].seats) == 1

    @property
    def lowest_wins(self) -> bool:
        return self.game.lowest_wins(self.rules)

    @property
    def counts_wins(self) -> bool:
        """Whether a total is the number of rounds won, and not the sum of their points."""
        return self.game.counts_wins(self.rules)

    @property
    def highest_in_play(self) -> int:
        return max((self.totals[side] for side in self.playing), default=0)

    @property
    def dealer(self) -> Seat:
        """The seat that deals next. The deal skips players who are out."""
        return self.first_among(self.playing, self.deal, skip=self.has_dealt)

    @property
    def leader(self) -> Seat:
        """The seat that plays first in the next round."""
        return self.first_among(self.playing, self.dealer.id, skip=True)

    @property
    def dealer_of_rematch(self) -> Seat:
        """The seat that deals first in a rematch, when players who were out are in play again."""
        return self.first_among(self.side_ids, self.deal, skip=self.has_dealt)

    def first_among(self, sides: Collection[SideId], seat_id: str, skip: bool) -> Seat:
        """Return the first seat of any of `sides`, going round from `seat_id` or, with `skip`, from the next seat."""
        seats = order_of_play(self.sides)
        start = [seat.id for seat in seats].index(seat_id) + skip
        seats = seats[start:] + seats[:start]
        theirs = {seat.id for side in self.sides if side.id in sides for seat in side.seats}
        return next((seat for seat in seats if seat.id in theirs), seats[0])

    @property
    def named_winner(self) -> SideId | None:
        """The side that the players named on ending the game, unless a correction has since put it out."""
        named = self.ended and self.ended.winner
        return named if named in self.playing else None

    @property
    def never_dealt(self) -> frozenset[SideId]:
        """The sides that played no round, because they came too late, sat out every time or forfeited first."""
        rounds = self.counted_rounds
        absent = {side for each in rounds for side in each.score.absent if side in each.points}
        return self.never_played | {side for side in absent | self.forfeits if not self._last_round_of(side)}

    def _last_round_of(self, side: SideId) -> int:
        played = (each for each in reversed(self.rounds) if each.counted and side in each.present)
        return next((each.number for each in played), 0)

    @property
    def left_early(self) -> list[SideId]:
        """The sides that stopped before the end, unless a correction has since given them points in the last round."""
        left = self.ended.left if self.ended else ()
        return [side for side in left if self._last_round_of(side) < len(self.counted_rounds)]

    @property
    def places(self) -> dict[SideId, int]:
        """Each side's place, best first.

        A winner who was named, or won outright, comes first, and whoever forfeited comes last. The others rank by how
        long they stayed in, unless `places_by_totals` is set, and then by total. Equals share a place.
        """
        named = self.won_outright or self.named_winner
        sign = 1 if self.lowest_wins else -1
        stopped = {side: self._last_round_of(side) for side in self.left_early} | {**self.out}
        stopped = ({} if self.places_by_totals else stopped) | dict.fromkeys(self.never_dealt, -1)

        def standing(side: SideId) -> tuple[bool, bool, int, int]:
            return side in self.forfeits, side != named, -stopped.get(side, self.next_number), sign * self.totals[side]

        standings = sorted(map(standing, self.side_ids))
        return {side: standings.index(standing(side)) + 1 for side in sorted(self.side_ids, key=standing)}

    @property
    def winners(self) -> list[SideId]:
        """The sides in first place once the game is over. If nothing was scored, only a named winner wins."""
        if not self.finished or not (self.rounds or self.fines or self.named_winner):
            return []
        return [side for side, place in self.places.items() if place == 1 and side not in self.forfeits]

    def has_played(self, side: SideId) -> bool:
        """Return whether any round has a hand of this side, counted or not. Sitting out is not playing."""
        return any(side in each.score.points and side not in each.score.absent for each in self.rounds)

    def has_reentry_left(self, side: SideId) -> bool:
        most = self.game.reentries(self.rules)
        return most is None or sum(each.reentry and each.side == side for each in self.arrivals) < most

    def bar_to_reentry(self, reentry: Reenter) -> GameProblem | None:
        """Return the reason why the side may not come back in now, or None if it may."""
        if self.out.get(reentry.side) != len(self.rounds) or reentry.side in self.forfeits:
            return GameProblem.NOT_JUST_OUT
        if not (reentry.exception or self.has_reentry_left(reentry.side)):
            return GameProblem.NO_REENTRIES_LEFT
        return GameProblem.TOO_FEW_TO_REENTER if len(self.playing) < 2 else None

    def admits(self, reentry: Reenter) -> bool:
        return not self.finished and self.bar_to_reentry(reentry) is None

    @property
    def may_reenter(self) -> list[SideId]:
        """The sides that the house rules let back in now."""
        return [side for side in self.out if self.admits(Reenter(side))]

    def reentry_of(self, side: SideId) -> Reenter:
        """Return the change that brings a side back: by the house rules, or else as an exception."""
        return Reenter(side, exception=not self.has_reentry_left(side))

    @property
    def possible_reentries(self) -> list[Reenter]:
        """The re-entry of each side that could come back in now."""
        return [each for each in map(self.reentry_of, self.out) if self.admits(each)]
