"""What a sentence asks the referee: a question, the cards in its zones, and its switches."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from companion.rulebook.typed.cards import Groups
from companion.rules.cards import AnyCard
from companion.rules.house import HouseRules
from companion.rules.referee.question import AnyQuestion

#: The groups of cards in each zone of a question, once every card has a suit.
SuitedZones = Mapping[str, tuple[tuple[AnyCard, ...], ...]]


@dataclass(frozen=True)
class Meaning:
    """A question for the referee, whose cards may still lack their suits."""

    question: AnyQuestion
    zones: Groups
    switches: frozenset[str] = frozenset()
    #: What the sentence left unsaid and the verdict rests on, as codes of the game's own.
    assumed: tuple[StrEnum, ...] = ()
    #: The sentence's verb is seldom used in this sense, so any other game that can read the sentence is preferred.
    second_choice: bool = False
    #: The table may hold more cards than the sentence names, so the verdict must not say that the table is empty.
    partial_table: bool = False

    def judge(self, zones: SuitedZones, rules: HouseRules) -> Any:
        """The referee's answer when the cards have the suits of `zones`. Cards that cannot be raise `Impossible`."""
        return self.question.judge(self.question.position(zones, self.switches), rules)

    def fits_its_question(self) -> bool:
        """Whether each zone has the cards that the question needs, and the question has each of the switches."""
        for zone in self.question.zones:
            sizes = [len(group) for group in self.zones.get(zone.name, ())]
            several_for_one = zone.most == 1 and any(size > 1 for size in sizes)
            if sum(sizes) < zone.least or any(size < zone.smallest for size in sizes) or several_for_one:
                return False
        return self.switches <= set(self.question.switches)
