"""The base class for a game whose rounds are points alone."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Never, assert_never

from companion.rules.problems import Impossible, Problem
from companion.rules.sheet.game import Game, R
from companion.rules.table import SideId


class PointsOnlyGame(Game[R, Never]):
    """A game with no entry class of its own, so that the methods which take an entry can never be called."""

    def read_entry(self, data: Mapping[str, Any], sides: Sequence[SideId]) -> Never:
        """Refuse the data. `entries.read_entry` calls this only when the data has no points."""
        raise Impossible(Problem.ONE_PER_SIDE, "points", count=len(sides))

    def write_entry(self, entry: Never, sides: Sequence[SideId]) -> Never:
        assert_never(entry)

    def sides_of(self, entry: Never) -> Never:
        assert_never(entry)

    def check_answers(self, entry: Never, playing: Collection[SideId], rules: R) -> Never:
        assert_never(entry)

    def check_facts(self, entry: Never, rules: R) -> Never:
        assert_never(entry)

    def score(self, entry: Never, rules: R) -> Never:
        assert_never(entry)
