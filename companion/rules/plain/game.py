"""The plain sheet, which adds up points for any game and ends at a target or after a number of rounds."""

from collections.abc import Mapping, Sequence
from enum import StrEnum, auto
from types import MappingProxyType

from companion.rules.house import Value
from companion.rules.plain.house import PlainRules
from companion.rules.problems import Impossible, Problem
from companion.rules.sheet.game import MOST_SIDES, GameProblem, SidePoints
from companion.rules.sheet.points_only import PointsOnlyGame
from companion.rules.table import SideId

#: The most players in teams of three or more. Any number of sides may be pairs.
_MOST_IN_TEAMS = 12


class PlainProblem(StrEnum):
    """Why a round of the plain sheet is refused. Each comment names the facts that come with the code."""

    DEAL_DOES_NOT_ADD_UP = auto()  # sum, total, deal


class Plain(PointsOnlyGame[PlainRules]):
    name = "plain"
    title = "Plain sheet"
    rules = PlainRules
    tables = tuple(
        (sides, size) for sides in range(2, MOST_SIDES + 1) for size in range(1, max(2, _MOST_IN_TEAMS // sides) + 1)
    )
    takes_latecomers = False
    scores_below_zero = True
    endless: Mapping[str, Value] = MappingProxyType({})

    def own_title(self, rules: PlainRules) -> str:
        return rules.title

    def lowest_wins(self, rules: PlainRules) -> bool:
        """Return whether the lowest total wins, which it never does where the totals count rounds won."""
        return rules.lowest_wins and not rules.deals_won

    def counts_wins(self, rules: PlainRules) -> bool:
        return rules.deals_won

    def goal(self, rules: PlainRules) -> int | None:
        return rules.target

    def deals(self, rules: PlainRules) -> int | None:
        return rules.deals

    def check_points(self, points: SidePoints, rules: PlainRules) -> None:
        """Refuse points that do not share out the whole deal, in a game whose deals all have the same points."""
        if rules.deal_points is None:
            return
        given = {side: each for side, each in points.items() if each is not None}
        for side, each in given.items():
            if not 0 <= each <= rules.deal_points:
                raise Impossible(Problem.OUT_OF_RANGE, "points", side=side, low=0, high=rules.deal_points)
        if len(given) < 2:
            raise Impossible(GameProblem.TOO_FEW_PLAYING, "points")
        if (total := sum(given.values())) != rules.deal_points:
            facts = {"sum": " + ".join(map(str, given.values())), "total": total, "deal": rules.deal_points}
            raise Impossible(PlainProblem.DEAL_DOES_NOT_ADD_UP, "points", side=None, **facts)

    def completed_points(self, points: SidePoints, rules: PlainRules) -> SidePoints:
        """Give one of two sides the rest of the deal if it has no points. With two, neither can have sat out."""
        blank = [side for side, each in points.items() if each is None]
        if rules.deal_points is None or len(points) != 2 or len(blank) != 1:
            return points
        return with_the_rest(points, blank[0], rules.deal_points)

    def gains(self, points: Mapping[SideId, int], rules: PlainRules) -> Mapping[SideId, int]:
        """Where rounds won are counted, give 1 to the side with the best points. If sides tie for it, none gains."""
        if not rules.deals_won:
            return points
        best = (min if rules.lowest_wins else max)(points.values(), default=None)
        winners = [side for side, each in points.items() if each == best]
        return {side: int(winners == [side]) for side in points}

    def out_at(self, limit: int, reentered: bool) -> Mapping[str, Value]:
        return {"target": limit, "out_at_target": True}

    def is_out(self, total: int, rules: PlainRules) -> bool:
        return rules.out_at_target and self.lowest_wins(rules) and _has_reached(total, rules)

    def is_over(self, totals_in_play: Sequence[int], rules: PlainRules) -> bool:
        return len(totals_in_play) < 2 or _has_reached(max(totals_in_play), rules)


def with_the_rest(points: SidePoints, side: SideId, deal: int) -> SidePoints:
    """Give `side` what the others leave of a deal. If they leave less than nothing it gets 0, so they are refused."""
    taken = sum(each or 0 for other, each in points.items() if other != side)
    return {**points, side: min(max(deal - taken, 0), deal)}


def _has_reached(total: int, rules: PlainRules) -> bool:
    return rules.target is not None and total >= rules.target
