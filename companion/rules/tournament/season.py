"""Add several tournaments up into a season's table."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from fractions import Fraction

from companion.rules.problems import Impossible, Problem, check_short_text
from companion.rules.tournament.draws import is_finished
from companion.rules.tournament.problems import TournamentProblem
from companion.rules.tournament.setup import LONGEST_NAME
from companion.rules.tournament.standings import standings
from companion.rules.tournament.tournament import Tournament

#: The points for the first place, the second, and so on.
LADDER = (10, 8, 6, 5, 4, 3, 2, 1)
MOST_TOURNAMENTS = 100


class Scale(StrEnum):
    """What a tournament is worth."""

    #: 1 for the last place, and 1 more for each place above it, so a large field is worth more.
    FIELD = auto()
    LADDER = auto()
    #: 1 for each game won, whatever the place.
    GAMES = auto()


@dataclass(frozen=True)
class SeasonRules:
    """A season's name, and how it awards points."""

    name: str
    scale: Scale = Scale.FIELD
    #: If false, each partner gets the pair's points. If true, another partner makes another line.
    by_pairs: bool = False
    #: How many of a line's highest results count. None counts them all.
    best: int | None = None


@dataclass(frozen=True)
class Placing:
    """What one line of the table earned in one tournament."""

    #: The tournament, by its place in the season's list.
    tournament: int
    place: int
    points: Fraction


@dataclass(frozen=True)
class SeasonLine:
    """One player or pair in a season's table, with the results that count and the results that are dropped."""

    #: Lines with equal totals share a place.
    place: int
    players: tuple[str, ...]
    points: Fraction
    counted: tuple[Placing, ...]
    dropped: tuple[Placing, ...]

    @property
    def placings(self) -> list[Placing]:
        return sorted(self.counted + self.dropped, key=lambda each: each.tournament)


def check_season(rules: SeasonRules, tournaments: int) -> None:
    if not rules.name:
        raise Impossible(TournamentProblem.SEASON_NEEDS_A_NAME, "name")
    check_short_text(rules.name, "name", LONGEST_NAME)
    if rules.best is not None and not 1 <= rules.best <= MOST_TOURNAMENTS:
        raise Impossible(Problem.OUT_OF_RANGE, "best", low=1, high=MOST_TOURNAMENTS)
    if tournaments > MOST_TOURNAMENTS:
        raise Impossible(TournamentProblem.SEASON_TOO_LONG, "tournaments", most=MOST_TOURNAMENTS)


def season_table(
    rules: SeasonRules, tournaments: Sequence[Tournament], in_doubt: Collection[int] = ()
) -> list[SeasonLine]:
    """Return the table, best first. A tournament counts once it is over, for the players who finished it.

    `in_doubt` has the places in the list of the tournaments that must wait for their organiser to settle a question.
    """
    placings = defaultdict(list)
    for number, tournament in enumerate(tournaments):
        counts = is_finished(tournament) and number not in in_doubt
        for entrant, place, points in _earned(rules.scale, tournament) if counts else ():
            players = tournament.entrants[entrant].players
            for line in [tuple(sorted(players))] if rules.by_pairs else [(each,) for each in players]:
                placings[line].append(Placing(number, place, points))
    ranked = {line: sorted(own, key=lambda each: -each.points) for line, own in placings.items()}
    best = rules.best or len(tournaments)
    totals = {line: sum((each.points for each in own[:best]), Fraction()) for line, own in ranked.items()}
    order = sorted(totals, key=lambda line: -totals[line])
    places = {totals[line]: place for place, line in reversed(list(enumerate(order, start=1)))}
    return [
        SeasonLine(places[totals[line]], line, totals[line], tuple(ranked[line][:best]), tuple(ranked[line][best:]))
        for line in order
    ]


def _earned(scale: Scale, tournament: Tournament) -> Iterator[tuple[int, int, Fraction]]:
    """Yield each entrant with their place and points.

    An entrant who never sat at a table takes no place, and entrants who are level share out the points of their places.
    """
    played = [match for match in tournament.matches() if match.number]
    came = {each for match in played for each in match.entrants if each not in match.forfeits or match.counted}
    lines = [line for line in standings(tournament) if line.entrant in came]
    order, won = [line.place for line in lines], Counter[int]()
    for match in played:
        won.update({each: match.games_won(each) for each in match.entrants})
    for line in lines:
        place, level = order.index(line.place) + 1, order.count(line.place)
        shared = sum(_worth(scale, each, len(lines)) for each in range(place, place + level))
        yield line.entrant, place, Fraction(won[line.entrant]) if scale is Scale.GAMES else Fraction(shared, level)


def _worth(scale: Scale, place: int, field: int) -> int:
    if scale is Scale.FIELD:
        return field + 1 - place
    return LADDER[place - 1] if place <= len(LADDER) else 0
