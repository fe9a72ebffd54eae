"""Work out how a tournament stands, from its list of changes and the results of its tables' games."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import count

from companion.rules.sheet.changes import undo_stacks
from companion.rules.tournament.changes import (
    Amend,
    BareResult,
    Change,
    Deduct,
    Draw,
    Enter,
    Forfeit,
    GameResult,
    Open,
    Pardon,
    Redraw,
    Return,
    Seating,
    SetClock,
    Substitute,
    Swap,
    TakeBack,
    Withdraw,
)
from companion.rules.tournament.match import Match
from companion.rules.tournament.seating import table_sizes
from companion.rules.tournament.setup import Entrant, Setup

#: The games played at each table, in order, by the id of the table's seating.
Results = Mapping[str, Sequence[GameResult]]


@dataclass(frozen=True)
class TournamentRound:
    """One round of a tournament: its draw, and how the match at each table stands."""

    number: int
    draw: Draw
    #: The matches after any swaps, including the byes.
    matches: tuple[Match, ...]
    #: How many penalties had been given when the round was drawn.
    penalties_before: int
    #: When time is called, in seconds since 1970, or None until the round's clock is started.
    ends_at: float | None = None

    @cached_property
    def tables(self) -> list[Match]:
        """The matches that are played at a table, which leaves out the byes, in the order of their numbers."""
        return sorted((each for each in self.matches if each.number), key=lambda each: each.number or 0)

    @property
    def for_the_title(self) -> list[Match]:
        """The matches and byes of a knock-out round, without the match for third place."""
        return [each for each in self.matches if not each.seating.for_third]

    def table(self, number: int) -> Match | None:
        return next((each for each in self.matches if each.number == number), None)

    @cached_property
    def seating_ids(self) -> frozenset[str]:
        return frozenset(each.seating.id for each in self.matches)

    @property
    def byes(self) -> list[int]:
        return [each.entrants[0] for each in self.matches if len(each.entrants) == 1]

    @property
    def decided(self) -> bool:
        return all(each.decided for each in self.matches)

    def match_of(self, entrant: int) -> Match | None:
        return next((each for each in self.matches if entrant in each.entrants), None)


@dataclass(frozen=True)
class Tournament:
    """What a tournament's changes and results add up to. `fold` makes it."""

    setup: Setup
    entrants: tuple[Entrant, ...]
    lot: int
    rounds: tuple[TournamentRound, ...]
    withdrawn: frozenset[int]
    penalties: tuple[Deduct, ...]
    changes: tuple[Change, ...]
    results: Results
    to_undo: Change | None
    to_redo: Change | None

    @property
    def active(self) -> list[int]:
        """The entrants who have not withdrawn."""
        return [each for each in range(len(self.entrants)) if each not in self.withdrawn]

    @cached_property
    def sizes_allowed(self) -> list[int]:
        return self.setup.sizes_allowed(len(self.entrants[0].players))

    @property
    def most_tables(self) -> int:
        """The most tables that any round needs, as far as can be told now."""
        return max(
            [len(table_sizes(len(self.active), self.sizes_allowed)), *(each.number or 0 for each in self.matches())]
        )

    @property
    def league_rounds(self) -> list[TournamentRound]:
        """The rounds that are not part of a knock-out."""
        return [each for each in self.rounds if not each.draw.knockout]

    @property
    def knockout_rounds(self) -> list[TournamentRound]:
        return [each for each in self.rounds if each.draw.knockout]

    @cached_property
    def group_of(self) -> Mapping[int, int]:
        """The group of each entrant who has been drawn. Without groups, everyone is in group 0."""
        return {each: match.seating.group for match in self.matches(self.league_rounds) for each in match.entrants}

    @property
    def decided(self) -> bool:
        """Whether every round that has been drawn has all its results."""
        return all(each.decided for each in self.rounds)

    def tables(self) -> Iterator[tuple[TournamentRound, Match]]:
        """Yield every table with its round, from the first round on. Byes are left out."""
        return ((played, match) for played in self.rounds for match in played.tables)

    def unfinished_before_latest(self) -> list[tuple[TournamentRound, Match]]:
        """Return the tables of earlier rounds that a correction has left without a result."""
        return [(played, match) for played in self.rounds[:-1] for match in played.tables if not match.decided]

    def matches(self, rounds: Sequence[TournamentRound] | None = None) -> Iterator[Match]:
        """Yield the matches of these rounds, or of every round."""
        return (match for each in (self.rounds if rounds is None else rounds) for match in each.matches)

    def match_at(self, seating_id: str) -> Match | None:
        holding = [each for each in self.rounds if seating_id in each.seating_ids]
        return next((each for each in self.matches(holding) if each.seating.id == seating_id), None)

    def before(self, drawn: TournamentRound) -> "Tournament":
        """Return the tournament as it stood when a round was drawn, but with the results as they are known now."""
        return replace(self, rounds=self.rounds[: drawn.number - 1], penalties=self.penalties[: drawn.penalties_before])


@dataclass
class _Entries:
    """Who is entered, who has withdrawn and who was penalised, while changes are being applied."""

    entrants: list[Entrant]
    withdrawn: set[int]
    penalties: list[Deduct]

    def apply(self, change: Change) -> None:
        match change:
            case Deduct():
                self.penalties.append(change)
            case Pardon(place):
                self.penalties[place] = replace(self.penalties[place], points=Fraction())
            case Enter():
                self.entrants.append(change.entrant)
            case Substitute():
                self.entrants[change.entrant] = change.now
            case Withdraw():
                self.withdrawn.add(change.entrant)
            case Return():
                self.withdrawn.discard(change.entrant)


@dataclass
class _Drawn:
    """A round's draw with its seatings as they now stand, while changes are being applied."""

    draw: Draw
    penalties_before: int
    seatings: Sequence[Seating] = ()
    #: The number of each table, by its place among the seatings.
    numbers: Mapping[int, int] = field(default_factory=dict)

    def seat(self, seatings: Sequence[Seating]) -> "_Drawn":
        """Replace the seatings. A table keeps its number, since people are sitting at it."""
        tables = [at for at, each in enumerate(seatings) if len(each.entrants) > 1]
        kept = {at: self.numbers[at] for at in tables if at in self.numbers}
        taken = set(kept.values())
        free = (number for number in count(1) if number not in taken)
        self.seatings, self.numbers = seatings, {at: kept.get(at) or next(free) for at in tables}
        return self


def fold(changes: Sequence[Change], results: Results) -> Tournament:
    """Return the tournament that these changes add up to, given the results of its tables' games."""
    done, undone, _ = undo_stacks(changes)
    opened = done[0]
    assert isinstance(opened, Open)
    setup, entries = opened.setup, _Entries(list(opened.entrants), set(), [])
    draws: dict[str, _Drawn] = {}
    bare: dict[str, BareResult] = {}
    forfeits: dict[str, set[int]] = defaultdict(set)
    clocks: dict[str, float | None] = {}
    for change in done:
        entries.apply(change)
        match change:
            case Draw():
                draws[change.id] = _Drawn(change, len(entries.penalties)).seat(change.seatings)
            case Redraw():
                drawn = draws[change.draw].seat(change.seatings)
                drawn.draw = replace(drawn.draw, basis=change.basis)
            case TakeBack():
                del draws[change.draw]
            case Swap():
                drawn = draws[change.draw]
                away = {entrant for each in drawn.seatings for entrant in forfeits[each.id] & {*each.entrants}}
                drawn.seatings = [_swapped(each, change) for each in drawn.seatings]
                forfeits.update({each.id: away.intersection(each.entrants) for each in drawn.seatings})
            case SetClock():
                clocks[change.draw] = change.started
            case BareResult():
                bare[change.seating] = change
            case Forfeit(seating, entrant, True):
                forfeits[seating].discard(entrant)
            case Forfeit():
                forfeits[change.seating].add(change.entrant)
            case Withdraw() if change.seating:
                forfeits[change.seating].add(change.entrant)
            case Amend():
                setup = change.setup

    def matches(drawn: _Drawn) -> Iterator[Match]:
        knockout, for_the_title = drawn.draw.knockout, [each for each in drawn.seatings if not each.for_third]
        left = sum(len(each.entrants) for each in for_the_title)
        long_from = setup.best_of_from if setup.format.ends_in_knockout else None
        for at, seating in enumerate(drawn.seatings):
            # The match for third place is as long as the semi-finals, which had four entrants.
            is_long = long_from is None or (knockout and (4 if seating.for_third else left) <= long_from)
            # At least one entrant goes on from a knock-out table, and at least one does not.
            go_on = 1 if len(for_the_title) == 1 else max(min(setup.go_on, len(seating.entrants) - 1), 1)
            match = Match(
                seating,
                drawn.numbers.get(at),
                results.get(seating.id, ()),
                setup.best_of if is_long else 1,
                go_on if knockout else 0,
                forfeits[seating.id] & {*seating.entrants},
            )
            yield _with_result(match, bare[seating.id], results) if seating.id in bare else match

    def ends_at(draw: Draw) -> float | None:
        started = clocks.get(draw.id)
        return started + 60 * setup.minutes if started and setup.minutes else None

    rounds = tuple(
        TournamentRound(number, each.draw, tuple(matches(each)), each.penalties_before, ends_at(each.draw))
        for number, each in enumerate(draws.values(), start=1)
    )
    return Tournament(
        setup,
        tuple(entries.entrants),
        opened.lot,
        rounds,
        frozenset(entries.withdrawn),
        tuple(entries.penalties),
        tuple(changes),
        results,
        to_undo=done[-1] if len(done) > 1 else None,
        to_redo=undone[-1] if undone else None,
    )


def extend(tournament: Tournament, change: Change) -> Tournament:
    """Return the tournament after one more change, as `fold` would.

    A change to one entrant or one table is applied directly, without going over the earlier changes.
    """
    changes = (*tournament.changes, change)
    if not isinstance(change, Deduct | Pardon | Enter | Substitute | Withdraw | Return | BareResult | Forfeit):
        return fold(changes, tournament.results)
    entries = _Entries(list(tournament.entrants), set(tournament.withdrawn), list(tournament.penalties))
    entries.apply(change)
    now = replace(
        tournament,
        entrants=tuple(entries.entrants),
        withdrawn=frozenset(entries.withdrawn),
        penalties=tuple(entries.penalties),
        changes=changes,
        to_undo=change,
        to_redo=None,
    )
    if isinstance(change, Withdraw) and change.seating:
        return _with_table_changed(now, Forfeit(change.seating, change.entrant))
    return _with_table_changed(now, change) if isinstance(change, BareResult | Forfeit) else now


def _with_table_changed(tournament: Tournament, change: BareResult | Forfeit) -> Tournament:
    def changed(match: Match) -> Match:
        if isinstance(change, BareResult):
            return _with_result(match, change, tournament.results)
        away = {*match.forfeits} - {change.entrant} if change.lifted else {*match.forfeits, change.entrant}
        return replace(match, forfeits=away & {*match.entrants})

    rounds = list(tournament.rounds)
    for at, played in enumerate(rounds):
        if change.seating in played.seating_ids:
            matches = (changed(each) if each.seating.id == change.seating else each for each in played.matches)
            rounds[at] = replace(played, matches=tuple(matches))
    return replace(tournament, rounds=tuple(rounds))


def _with_result(match: Match, paper: BareResult, results: Results) -> Match:
    """Give a match its result from paper or, if that result has been removed, the games on its sheets."""
    games = paper.games or results.get(paper.seating, ())
    return replace(match, games=games, is_bare=bool(paper.games), overruled=paper.instead_of)


def _swapped(seating: Seating, swap: Swap) -> Seating:
    if swap.one not in seating.entrants and swap.other not in seating.entrants:
        return seating
    instead = {swap.one: swap.other, swap.other: swap.one}
    return replace(seating, entrants=tuple(instead.get(each, each) for each in seating.entrants))
