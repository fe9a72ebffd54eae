"""The statistics of one kind of game, as a fold over its finished games, oldest first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import permutations
from typing import Any

from openskill.models import BradleyTerryFull

FIRST_RATING = 1000
_RATING_SCALE = 20
#: One win at a table of six moves a rating as far as several between two, so the first few games prove little.
GAMES_TO_SETTLE = 5
#: Bounds the memory that head-to-head records take. Pairs count both ways, so this is 316 players who have all met.
MOST_PAIRS = 100_000
#: OpenSkill's default model gives third place as much as a shared first, and shared places are common here.
_RATINGS = BradleyTerryFull()


@dataclass
class CategoryTotal:
    """A player's sum in one category, such as scope, over the rounds and games whose entries give it."""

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
    """One player's figures in one kind of game."""

    played: int = 0
    won: int = 0
    #: Wins in a row up to the latest game or, below zero, games in a row without one.
    streak: int = 0
    best_streak: int = 0
    mu: float = _RATINGS.mu
    sigma: float = _RATINGS.sigma
    tallies: dict[str, CategoryTotal] = field(default_factory=dict)
    against: dict[str, HeadToHead] = field(default_factory=dict)

    @property
    def rating(self) -> int:
        """The rating that is shown. It is a cautious estimate, which rises as the doubt about a player falls."""
        return round(FIRST_RATING + _RATING_SCALE * (self.mu - 3 * self.sigma))

    @property
    def provisional(self) -> bool:
        """Whether the player has too few games for the rating to mean much."""
        return self.played < GAMES_TO_SETTLE

    @property
    def standing(self) -> tuple[bool, int]:
        """A sort key for the table: settled ratings first, and the highest of those at the top."""
        return self.provisional, -self.rating

    def add(self, won: bool, tallies: Mapping[str, Sequence[int]]) -> None:
        """Count one more finished game. `tallies` gives a sum and a number of rounds for each category."""
        self.played += 1
        self.won += won
        self.streak = max(self.streak, 0) + 1 if won else min(self.streak, 0) - 1
        self.best_streak = max(self.best_streak, self.streak)
        for category, (total, rounds) in tallies.items():
            tally = self.tallies.setdefault(category, CategoryTotal())
            tally.total += total
            tally.rounds += rounds
            tally.games += 1


@dataclass
class League:
    """The statistics of a circle in one kind of game. Games must be added in the order in which they began."""

    games: int = 0
    simulated: int = 0
    #: For each category, how many of the games have entries that give it.
    games_with: dict[str, int] = field(default_factory=dict)
    records: dict[str, Record] = field(default_factory=dict)
    partnerships: dict[str, Partnership] = field(default_factory=dict)
    #: How many head-to-head records there are.
    pairs: int = 0

    @property
    def has_room(self) -> bool:
        """Whether two players who meet for the first time still get a head-to-head record."""
        return self.pairs < MOST_PAIRS

    def add(self, summary: Mapping[str, Any], simulated: bool, stands_for: Mapping[str, str]) -> None:
        """Count a finished game, if named players won it. `stands_for` maps merged players to those who were kept."""
        sides = [side for side in summary["sides"] if side["took_part"]]
        if not any(side["won"] and side["players"] for side in sides):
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
        if len(teams) > 1:
            self._rate(teams, places)

    def _compare(self, teams: Sequence[Sequence[str]], places: Sequence[int]) -> None:
        """Add a game to the head-to-head record of every two opponents in it."""
        has_room = self.has_room
        for (team, place), (others, their_place) in permutations(zip(teams, places, strict=True), 2):
            for player in team:
                for other in others:
                    if (meetings := self.records[player].against.get(other)) is None:
                        if not has_room:
                            continue
                        meetings = self.records[player].against[other] = HeadToHead()
                        self.pairs += 1
                    meetings.ahead += place < their_place
                    meetings.behind += place > their_place
                    meetings.level += place == their_place

    def _rate(self, teams: Sequence[Sequence[str]], places: Sequence[int]) -> None:
        """Move the ratings of a game's players according to their places."""
        records = [[self.records[player] for player in team] for team in teams]
        before = [[_RATINGS.rating(record.mu, record.sigma) for record in team] for team in records]
        for team, ratings in zip(records, _RATINGS.rate(before, ranks=[float(place) for place in places]), strict=True):
            for record, rating in zip(team, ratings, strict=True):
                record.mu, record.sigma = rating.mu, rating.sigma
