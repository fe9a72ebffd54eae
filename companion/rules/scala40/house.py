"""The house rules of Scala 40, and its presets."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal, Self

from companion.rules.house import HouseRules, number, one_of, switch


@dataclass(frozen=True)
class Scala40Rules(HouseRules):
    limit: int | None = number(121, 1, 9999, optional=True)
    at_limit: Literal["eliminate", "stop"] = one_of("eliminate", "stop")
    reentries: int | None = number(0, 0, 9, optional=True)
    jokers_per_meld: int = one_of(4, 3, 2, 1, refereed=True)
    longest_run: int = one_of(13, 14, refereed=True)
    open_with_discard: bool = switch(False, refereed=True)
    layoff_when_opening: bool = switch(True, refereed=True)
    freed_joker: Literal["keep", "play"] = one_of("keep", "play", refereed=True)
    discard_ban: Literal["everyone", "unopened", "nobody"] = one_of("everyone", "unopened", "nobody", refereed=True)
    drawn_card_exempt: bool = switch(True, refereed=True)
    lone_ace: int = one_of(11, 1, refereed=True)
    unopened_penalty: int | None = number(None, 1, 999, optional=True)
    double_on_one_turn_close: bool = switch(False)
    closers_partner: Literal["free", "pays"] = one_of("free", "pays", later=True)
    joker_names_suit: bool = switch(False, refereed=True, later=True)
    open_without_jokers: bool = switch(False, refereed=True, later=True)

    @classmethod
    @cache
    def presets(cls, players: int | None = None) -> Mapping[str, Self]:
        return {
            "classic": cls(),
            "traditional": cls(
                limit=101,
                jokers_per_meld=1,
                longest_run=14,
                open_with_discard=True,
                drawn_card_exempt=False,
                lone_ace=1,
                unopened_penalty=100,
                double_on_one_turn_close=True,
            ),
        }


CLASSIC = Scala40Rules()
