"""Rank the entrants of a tournament, and say which tie-break decided each tie."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations, groupby, takewhile

from companion.rules.tournament.lots import by_lot
from companion.rules.tournament.match import Match
from companion.rules.tournament.setup import Format, Scoring, TieBreak
from companion.rules.tournament.tournament import Tournament, TournamentRound


@dataclass(frozen=True)
class Standing:
    """One entrant's line in the standings."""

    entrant: int
    place: int
    points: Fraction
    played: int
    #: Points for less points against or, where the lowest total wins, the penalties summed.
    difference: Fraction
    #: The tie-break that separated this entrant from others on the same points.
    decided_by: TieBreak | None = None


def standings(tournament: Tournament) -> list[Standing]:
    """Rank every entrant, best first.

    In a knock-out, whoever went further stands higher, and entrants who went out together share a place.
    """
    if not tournament.setup.format.ends_in_knockout:
        return league_table(tournament, range(len(tournament.entrants)), tournament.rounds)
    in_group = {line.entrant: line.place for table in group_tables(tournament).values() for line in table}
    reached = {each: (0, in_group.get(each, len(in_group) + 1)) for each in range(len(tournament.entrants))}
    for played in tournament.knockout_rounds:
        for match in played.matches:
            going_on = match.going_on
            for each in match.entrants:
                if match.seating.for_third:
                    # Both went out in the semi-finals, where the winners have 0 and the beaten have 2.
                    reached[each] = 1 - played.number, 1 if each in going_on else 2
                else:
                    reached[each] = -played.number, 0 if each in going_on or not match.decided else match.places[each]
    lines = league_table(tournament, list(reached), tournament.rounds)
    order = sorted(reached.values())
    lines.sort(key=lambda line: reached[line.entrant])
    return [replace(line, place=order.index(reached[line.entrant]) + 1, decided_by=None) for line in lines]


def group_tables(tournament: Tournament) -> dict[int, list[Standing]]:
    """Return the standings of each group, by its number from 0. Empty without groups, or before they are drawn."""
    if tournament.setup.format is not Format.GROUPS:
        return {}
    members = defaultdict(list)
    for entrant, group in sorted(tournament.group_of.items()):
        members[group].append(entrant)
    counts = _LeagueFigures(tournament, tournament.league_rounds)
    return {group: counts.table(members[group]) for group in sorted(members)}


def seeded_from_groups(tournament: Tournament, qualifiers: Sequence[int]) -> list[int]:
    """Rank the entrants who have come through the groups: the winners first, then the runners-up, and so on.

    Groups may differ in size, so those with the same place are ranked by points a match, then by difference a match.
    """
    figures = _LeagueFigures(tournament, tournament.league_rounds)
    lines = [
        [line.entrant for line in table if line.entrant in qualifiers] for table in group_tables(tournament).values()
    ]
    place = {entrant: at for through in lines for at, entrant in enumerate(through)}
    return sorted(
        by_lot(qualifiers, tournament.lot), key=lambda each: (-place[each], figures.a_match(each)), reverse=True
    )


def league_table(tournament: Tournament, entrants: Sequence[int], rounds: Sequence[TournamentRound]) -> list[Standing]:
    """Rank these entrants by their points and tie-breaks over these rounds."""
    return _LeagueFigures(tournament, rounds).table(entrants)


class _LeagueFigures:
    """Every entrant's points, totals and meetings over the decided matches of some rounds."""

    def __init__(self, tournament: Tournament, rounds: Sequence[TournamentRound]) -> None:
        self._tournament, setup = tournament, tournament.setup
        #: A sheet's total is multiplied by this, so that more is always better.
        self._sign = -1 if setup.lowest_wins else 1
        self._points: dict[int, Fraction] = defaultdict(Fraction)
        self._totals: dict[int, Fraction] = defaultdict(Fraction)
        self._margins: dict[int, Fraction] = defaultdict(Fraction)
        self._played: Counter[int] = Counter()
        #: The matches that gave points, which include walkovers.
        self._counted: Counter[int] = Counter()
        self._met: dict[tuple[int, int], list[Match]] = defaultdict(list)
        for each in rounds:
            rests = setup.format in (Format.ROUND_ROBIN, Format.GROUPS) and not each.draw.knockout
            if setup.lowest_wins or setup.scoring is Scoring.TOTALS:
                self._add_totals(each, self._with_no_match_due(each) if rests and setup.table_size == 2 else set())
            for match in each.matches:
                if match.decided and (match.number or match.seating.absent is not None or not rests):
                    self._add(match)
        by_totals = setup.scoring is Scoring.TOTALS
        self._points_sign = self._sign if by_totals else 1
        if by_totals:
            self._points = self._totals.copy()
        for penalty in tournament.penalties:
            self._points[penalty.entrant] -= self._points_sign * penalty.points

    def _add(self, match: Match) -> None:
        by_games = self._tournament.setup.scoring is Scoring.GAMES
        for entrant in match.entrants:
            self._points[entrant] += match.games_won(entrant) if by_games else match.share(entrant)
            self._played[entrant] += match.number is not None
            self._counted[entrant] += 1
        for pair in combinations(sorted(match.entrants), 2):
            self._met[pair].append(match)
        everyone = sum(match.totals.values())
        for entrant, total in match.totals.items() if len(match.totals) > 1 else ():
            self._margins[entrant] += Fraction(total * len(match.totals) - everyone, len(match.totals) - 1)

    def _with_no_match_due(self, played: TournamentRound) -> set[int]:
        """Return who is not charged for this round of a round robin, because they rest or had not yet entered."""
        resting = {match.entrants[0] for match in played.matches if not match.number and match.seating.absent is None}
        named = {each for match in played.matches for each in (*match.entrants, match.seating.absent)}
        return resting | {each for each in self._tournament.active if each not in named}

    def _add_totals(self, played: TournamentRound, left_out: set[int]) -> None:
        """Add one round's totals to each entrant's sum.

        So that not playing never pays, a bye counts the round's mean total, and a missed or forfeited round its worst.
        """
        known = {each: total for match in played.matches if match.decided for each, total in match.totals.items()}
        if not known:
            return
        mean, worst = Fraction(sum(known.values()), len(known)), min(known.values(), key=self._sign.__mul__)
        excused = {each for match in played.matches for each in match.entrants if each not in match.forfeits}
        waiting = {each for match in played.matches if not match.decided for each in match.entrants}
        for each in set(range(len(self._tournament.entrants))) - waiting - left_out:
            if each in excused or not played.draw.knockout:
                self._totals[each] += known.get(each, mean if each in excused else worst)

    def _difference(self, entrant: int) -> Fraction:
        return self._totals[entrant] if self._sign < 0 else self._margins[entrant]

    def a_match(self, entrant: int) -> tuple[Fraction, Fraction]:
        """Return the entrant's points and difference for each match, with the higher figures better."""
        matches = self._counted[entrant] or 1
        return self._points_sign * self._points[entrant] / matches, self._sign * self._difference(entrant) / matches

    def table(self, entrants: Sequence[int]) -> list[Standing]:
        by_points = _tiers(entrants, lambda each: self._points_sign * self._points[each])
        ranked = [each for tier in by_points for each in self._break_tie(tier, None)]
        # Before the first result everyone shares first place, since a lot would only put equals in a random order.
        is_blank = not self._met and len(by_points) == 1
        return [
            Standing(
                each,
                1 if is_blank else place,
                self._points[each],
                self._played[each],
                self._difference(each),
                None if is_blank else decided_by,
            )
            for place, (each, decided_by) in enumerate(ranked, start=1)
        ]

    def _break_tie(self, level: Sequence[int], parted_by: TieBreak | None) -> Iterator[tuple[int, TieBreak | None]]:
        """Yield tied entrants in order, each with the tie-break that placed them.

        Entrants who are still level after one tie-break has split the group start again from the first tie-break.
        """
        if len(level) == 1:
            yield level[0], parted_by
            return
        for tie_break in takewhile(lambda each: each is not TieBreak.LOT, self._tournament.setup.tie_breaks):
            if len(tiers := _tiers(level, self._tie_break_figures(tie_break, level).__getitem__)) > 1:
                yield from (each for tier in tiers for each in self._break_tie(tier, tie_break))
                return
        yield from ((each, TieBreak.LOT) for each in by_lot(level, self._tournament.lot))

    def _tie_break_figures(self, tie_break: TieBreak, level: Sequence[int]) -> Mapping[int, Fraction]:
        """Return each tied entrant's figure in a tie-break, highest best.

        Head to head needs all of them to have met.
        """
        if tie_break is TieBreak.DIFFERENCE:
            return {each: self._sign * self._difference(each) for each in level}
        won = dict.fromkeys(level, Fraction())
        if tie_break is TieBreak.HEAD_TO_HEAD and all(pair in self._met for pair in combinations(sorted(level), 2)):
            for one, other in combinations(sorted(level), 2):
                meetings = self._met[one, other]
                share = sum((match.against(one, other) for match in meetings), Fraction()) / len(meetings)
                won[one] += share
                won[other] += 1 - share
        return won


def _tiers(entrants: Sequence[int], figure: Callable[[int], Fraction]) -> list[list[int]]:
    """Group the entrants who have equal figures, with the highest group first."""
    return [list(tier) for _, tier in groupby(sorted(entrants, key=figure, reverse=True), figure)]
