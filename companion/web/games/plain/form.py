"""A round of the plain sheet, as its form gives it: a number or a sum for each side, which may be negative."""

from companion.rules.plain.game import with_the_rest
from companion.rules.plain.house import PlainRules
from companion.rules.problems import Impossible
from companion.rules.sheet.entries import Entry, Points
from companion.rules.sheet.sheet import Round
from companion.rules.table import SideId
from companion.web.shared.games.entered import Entered
from companion.web.shared.games.round_form import PriceList, RoundForm


class PlainForm(RoundForm[PlainRules]):
    template = "games/plain/round.html"
    modes = ("points",)

    @property
    def filled_in(self) -> SideId | None:
        """The side that gets the rest of the deal, because its field alone is blank."""
        blank = [side for side in self.sides if not self._is_typed(side)]
        return blank[0] if self.rules.deal_points and len(blank) == 1 else None

    def read(self) -> Entry:
        return self.entry()

    def points_of(self, side: SideId) -> int | None:
        if self.rules.deal_points and side == self.filled_in:
            return with_the_rest(self.so_far().points, side, self.rules.deal_points)[side]
        return super().points_of(side)

    def so_far(self) -> Points:
        return Points({side: self.points_of(side) for side in self.sides if self._is_typed(side)})

    def fields_for(self, played: Round) -> Entered:
        return self.refill(played)

    def price_lists(self) -> dict[str, PriceList]:
        """Give none where a side may be filled in or rounds won are counted, since only the server can add those."""
        return {} if self.rules.deal_points or self.rules.deals_won else super().price_lists()

    def place_of(self, problem: Impossible) -> str:
        return f"points-{problem.side}" if problem.side in self.sides else "points"

    def _is_typed(self, side: SideId) -> bool:
        return bool(self.entered.get(f"points-{side}", "").strip())
