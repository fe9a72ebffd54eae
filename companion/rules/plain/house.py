"""The house rules of the plain sheet: what is being played, which total wins, and when the game ends."""

from dataclasses import dataclass

from companion.rules.house import HouseRules, number, switch, text


@dataclass(frozen=True)
class PlainRules(HouseRules):
    title: str = text(longest=40)
    lowest_wins: bool = switch(False)
    target: int | None = number(None, 1, 999_999, optional=True)
    deals: int | None = number(None, 1, 999, optional=True)
