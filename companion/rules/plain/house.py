"""The house rules of the plain sheet, and its presets: what is being played, what wins, and when the game ends."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Self

from companion.rules.house import HouseRules, number, switch, text
from companion.rules.sheet.entries import MOST_POINTS


@dataclass(frozen=True)
class PlainRules(HouseRules):
    title: str = text(longest=40)
    lowest_wins: bool = switch(False)
    target: int | None = number(None, 1, 999_999, optional=True)
    deals: int | None = number(None, 1, 999, optional=True)
    deal_points: int | None = number(None, 1, MOST_POINTS, optional=True, later=True)
    deals_won: bool = switch(False, later=True)
    out_at_target: bool = switch(False, later=True)

    @classmethod
    @cache
    def presets(cls, players: int | None = None) -> Mapping[str, Self]:
        return {
            "classic": cls(),
            "briscola": cls(title="Briscola", target=2, deal_points=120, deals_won=True),
            # A deal has 11 points, but declarations add to them and a side may claim the game in mid-deal.
            "tressette": cls(title="Tressette", target=21),
            "burraco": cls(title="Burraco", target=2005),
            "ramino": cls(title="Ramino", lowest_wins=True, target=101, out_at_target=True),
        }
