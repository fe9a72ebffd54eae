"""A round of the plain sheet, as its form gives it: a number for each side, which may be negative."""

import re

from companion.rules.plain.house import PlainRules
from companion.rules.problems import Impossible
from companion.rules.sheet.entries import Entry, Points
from companion.rules.sheet.sheet import Round
from companion.rules.table import SideId
from companion.web.shared.games.entered import Entered
from companion.web.shared.games.round_form import RoundForm

#: Keyboards have several dashes, and some put a space after one. Points are whole, so 1.200 can only be thousands.
_NUMBER = re.compile(r"([-−–—+]?) ?([0-9]{1,9}|[1-9][.,][0-9]{3})")


class PlainForm(RoundForm[PlainRules]):
    template = "games/plain/round.html"
    modes = ("points",)

    def read(self) -> Entry:
        return self.entry()

    def so_far(self) -> Points:
        typed = (side for side in self.sides if self.entered.get(f"points-{side}", "").strip())
        return Points({side: self.points_of(side) for side in typed})

    def fields_for(self, played: Round) -> Entered:
        return self.refill(played)

    def place_of(self, problem: Impossible) -> str:
        return "points"

    def number_in(self, text: str, side: SideId) -> int | None:
        if found := _NUMBER.fullmatch(text):
            return int(re.sub("[.,]", "", found[2])) * (1 if found[1] in ("", "+") else -1)
        return super().number_in(text, side)
