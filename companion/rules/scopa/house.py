"""The house rules of Scopa, and its presets."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal, Self

from companion.rules.house import HouseRules, number, one_of, switch

#: The highest target, which stands for playing with no target. Games that come from paper sheets use it.
NO_TARGET = 999


@dataclass(frozen=True)
class ScopaRules(HouseRules):
    target: int = number(11, 1, NO_TARGET)
    primiera: Literal["points", "sevens", "off"] = one_of("points", "sevens", "off", refereed=True)
    primiera_needs_all_suits: bool = switch(True, refereed=True)
    deal: int = one_of(3, 9, 10, refereed=True)
    drop_four_of_coins: bool = switch(False, refereed=True)
    capture: Literal["classic", "fifteen"] = one_of("classic", "fifteen", refereed=True)
    fewest_cards: bool = switch(False, refereed=True)
    must_play_match: bool = switch(False, refereed=True)
    last_card_scopa: bool = switch(False, refereed=True)
    ace_sweeps: bool = switch(False, refereed=True)
    ace_sweep_scores: bool = switch(False, refereed=True)
    queen_is_eight: bool = switch(False, refereed=True)
    napola: bool = switch(False)
    re_bello: bool = switch(False)
    bonus_points: bool = switch(False)
    primiera_courts: Literal["equal", "graded"] = one_of("equal", "graded", refereed=True, later=True)
    all_coins_win: bool = switch(False, later=True)

    @classmethod
    @cache
    def presets(cls, players: int | None = None) -> Mapping[str, Self]:
        return {
            "classic": cls(),
            "beginner": cls(must_play_match=True, last_card_scopa=True, drop_four_of_coins=players == 3),
            "assi": cls(ace_sweeps=True),
            "scopone": cls(deal=9),
            "scientifico": cls(deal=10, target=21),
            "quindici": cls(capture="fifteen"),
        }


CLASSIC = ScopaRules()
