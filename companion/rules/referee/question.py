"""Describe the questions that the referee can be asked.

The screens, the API, the search box and the rulebook's examples all ask by giving a `Position` to a `Question`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, Self, TypeVar

from companion.rules.house import HouseRules

C = TypeVar("C")
Rules = TypeVar("Rules", bound=HouseRules)
Answer = TypeVar("Answer")

#: The zone of a player's own cards, which the other players must not see.
HAND = "hand"


@dataclass(frozen=True)
class Zone:
    """A place for cards in a question, such as the hand or the table.

    Its name appears in links, so it never changes.
    """

    name: str
    #: The most cards in one group.
    most: int
    #: The fewest cards that the question needs here; 0 if it can do without.
    least: int = 1
    #: The most groups of cards, which is more than 1 for a zone such as the melds on the table.
    repeats: int = 1
    #: The fewest cards in a group that has been started, if that is more than `least`.
    smallest: int = 0
    #: The name of another zone whose cards these are picked from, if they are not further cards of the pack.
    picked_from: str = ""
    #: Whether each group belongs to one side of the game.
    per_side: bool = False
    #: Whether the order of the cards says what a joker stands for.
    order_counts: bool = False

    @property
    def holds_melds(self) -> bool:
        return self.repeats > 1 and not self.per_side


@dataclass(frozen=True)
class Position(Generic[C]):
    """What is being asked about: the groups of cards in each zone that was given, and the switches that are on."""

    zones: Mapping[str, Sequence[Sequence[C]]]
    switches: frozenset[str] = frozenset()

    @classmethod
    def of(cls, zones: Mapping[str, Sequence[Sequence[C]] | None], **switches: bool) -> Self:
        """Make a position, leaving out the zones that are None and the switches that are off."""
        given = {name: groups for name, groups in zones.items() if groups is not None}
        return cls(given, frozenset(name for name, on in switches.items() if on))

    def groups(self, zone: str) -> Sequence[Sequence[C]]:
        return self.zones.get(zone, ())

    def cards(self, zone: str) -> tuple[C, ...]:
        return tuple(card for group in self.groups(zone) for card in group)

    def card(self, zone: str) -> C:
        [only] = self.cards(zone)
        return only

    def whole_hand(self, *shown: C) -> tuple[C, ...] | None:
        """Return the zone `whole_hand`, or else the `shown` cards plus the hand, or None if neither was given."""
        if "whole_hand" in self.zones:
            return self.cards("whole_hand")
        return (*shown, *self.cards(HAND)) if self.cards(HAND) else None


@dataclass(frozen=True)
class Question(Generic[C, Rules, Answer]):
    """One thing that the referee can be asked, with the cards and switches that it takes."""

    #: The name appears in links that people have sent, so it never changes.
    name: str
    #: The function that answers the question. It raises `Impossible` for cards that no table could hold.
    judge: Callable[[Position[C], Rules], Answer]
    zones: tuple[Zone, ...]
    switches: tuple[str, ...] = ()
    #: Whether the answer needs the solver, which can be slow, so that a server limits how often it is asked.
    uses_solver: bool = False
    #: Zones that can be written out (in the API or the book) but not tapped.
    written_zones: tuple[str, ...] = ()
    #: Gives the switches that the number of cards in the hand settles. The API applies only those it was not given.
    implies: Callable[[int], Mapping[str, bool]] = lambda _held: {}

    def zone(self, name: str) -> Zone | None:
        return next((zone for zone in self.zones if zone.name == name), None)

    def position(
        self, zones: Mapping[str, Sequence[Sequence[C]]], switches: frozenset[str] = frozenset(), face_down: int = 0
    ) -> Position[C]:
        """The position to judge: without empty groups, and with the switches that the size of the hand decides.

        `face_down` counts the cards of the hand that are not in `zones`.
        """
        filled = {name: tuple(group for group in groups if group) for name, groups in zones.items()}
        implied = self.implies(sum(map(len, filled.get(HAND, ()))) + face_down)
        return Position(filled, frozenset(name for name in (*switches, *implied) if implied.get(name, True)))


AnyQuestion = Question[Any, Any, Any]


@dataclass(frozen=True)
class Count:
    """The answer to a question that only adds up."""

    values: tuple[int, ...]

    @property
    def value(self) -> int:
        return sum(self.values)


@dataclass(frozen=True)
class Referee:
    """Everything that can be asked about one game. Each game defines one as `REFEREE` in its `questions.py`."""

    questions: Sequence[AnyQuestion]
    rule_ids: type[StrEnum]
    #: Refuses cards that the pack cannot hold all at once, under these house rules.
    check_pack: Callable[[Sequence[Any], Any], None]
    #: Maps a switch to the switch that cannot be on with it, or to the zone that cannot then have cards.
    excludes: Mapping[str, str] = field(default_factory=dict)
    #: Zones whose cards are a hand under another name, and so stay when the question changes.
    like_a_hand: tuple[str, ...] = ()

    def question(self, name: str) -> AnyQuestion:
        return {question.name: question for question in self.questions}[name]
