"""The statistics of one kind of game, as a fold over its finished games, oldest first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import permutations
from typing import Any

from openskill.models import BradleyTerryFull

# openskill's default, Plackett-Luce, gives third place as much as two who share first; shared places are common here.
_MODEL = BradleyTerryFull()
FIRST_RATING = 1000
_RATING_SCALE = 20


@dataclass
class Tally:
    """One category: its sum, over the rounds and games that could tell."""

    total: int = 0
    rounds: int = 0
    games: int = 0

    @property
    def per_round(self) -> float:
        return self.total / self.rounds


@dataclass
class HeadToHead:
    """How often one player was placed ahead of another, behind them, or level."""

    ahead: int = 0
    behind: int = 0
    level: int = 0

    @property
    def games(self) -> int:
        return self.ahead + self.behind + self.level


@dataclass
class Partnership:
    players: tuple[str, ...]
    played: int = 0
    won: int = 0


@dataclass
class Record:
    """One player's figures."""

    played: int = 0
    won: int = 0
    #: Wins in a row up to the latest game or, below zero, games in a row without one.
    streak: int = 0
    best_streak: int = 0
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    tallies: dict[str, Tally] = field(default_factory=dict)
    against: dict[str, HeadToHead] = field(default_factory=dict)

    @property
    def rating(self) -> int:
        """A cautious estimate, so that one lucky evening does not top the table."""
        return round(FIRST_RATING + _RATING_SCALE * _MODEL.rating(self.mu, self.sigma).ordinal())

    def add(self, won: bool, tallies: Mapping[str, Sequence[int]]) -> None:
        self.played += 1
        self.won += won
        self.streak = max(self.streak, 0) + 1 if won else min(self.streak, 0) - 1
        self.best_streak = max(self.best_streak, self.streak)
        for category, (total, rounds) in tallies.items():
            tally = self.tallies.setdefault(category, Tally())
            tally.total += total
            tally.rounds += rounds
            tally.games += 1


@dataclass
class Book:
    games: int = 0
    simulated: int = 0
    #: How many of the games could tell about each category.
    games_with: dict[str, int] = field(default_factory=dict)
    records: dict[str, Record] = field(default_factory=dict)
    partnerships: dict[str, Partnership] = field(default_factory=dict)

    def add(self, summary: Mapping[str, Any], simulated: bool, stands_for: Mapping[str, str]) -> None:
        """Count a finished game, unless nobody won it. `stands_for` maps merged players to those who were kept."""
        sides = [side for side in summary["sides"] if side["took_part"]]
        if not any(side["won"] for side in sides):
            return
        self.games += 1
        self.simulated += simulated
        for category in {category for side in sides for category in side["tallies"]}:
            self.games_with[category] = self.games_with.get(category, 0) + 1
        teams = [tuple(stands_for.get(player, player) for player in side["players"]) for side in sides]
        for team, side in zip(teams, sides, strict=True):
            for player in team:
                self.records.setdefault(player, Record()).add(side["won"], side["tallies"])
            if len(team) > 1:
                partners = tuple(sorted(team))
                partnership = self.partnerships.setdefault(" ".join(partners), Partnership(partners))
                partnership.played += 1
                partnership.won += side["won"]
        places = [side["place"] for side in sides]
        self._compare(teams, places)
        self._rate(teams, places)

    def _compare(self, teams: Sequence[Sequence[str]], places: Sequence[int]) -> None:
        for (team, place), (others, their_place) in permutations(zip(teams, places, strict=True), 2):
            for player in team:
                for other in others:
                    meetings = self.records[player].against.setdefault(other, HeadToHead())
                    meetings.ahead += place < their_place
                    meetings.behind += place > their_place
                    meetings.level += place == their_place

    def _rate(self, teams: Sequence[Sequence[str]], places: Sequence[int]) -> None:
        records = [[self.records[player] for player in team] for team in teams]
        before = [[_MODEL.rating(record.mu, record.sigma) for record in team] for team in records]
        for team, ratings in zip(records, _MODEL.rate(before, ranks=[float(place) for place in places]), strict=True):
            for record, rating in zip(team, ratings, strict=True):
                record.mu, record.sigma = rating.mu, rating.sigma
