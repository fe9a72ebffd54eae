"""The plain sheet, which adds up points for any game and ends at a target or after a number of rounds."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from companion.rules.house import Value
from companion.rules.plain.house import PlainRules
from companion.rules.sheet.game import MOST_PLAYERS
from companion.rules.sheet.points_only import PointsOnlyGame

_MOST_SEATS = 12


class Plain(PointsOnlyGame[PlainRules]):
    name = "plain"
    title = "Plain sheet"
    rules = PlainRules
    tables = tuple((sides, size) for sides in range(2, MOST_PLAYERS + 1) for size in range(1, _MOST_SEATS // sides + 1))
    takes_latecomers = False
    scores_below_zero = True
    endless: Mapping[str, Value] = MappingProxyType({})

    def own_title(self, rules: PlainRules) -> str:
        return rules.title

    def lowest_wins(self, rules: PlainRules) -> bool:
        return rules.lowest_wins

    def goal(self, rules: PlainRules) -> int | None:
        return rules.target

    def deals(self, rules: PlainRules) -> int | None:
        return rules.deals

    def is_over(self, totals_in_play: Sequence[int], rules: PlainRules) -> bool:
        return rules.target is not None and max(totals_in_play) >= rules.target
