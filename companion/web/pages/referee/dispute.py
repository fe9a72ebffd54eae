"""A question, the cards in dispute and the house rules: all that a screen shows, and all that its address holds."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from companion.rules.cards import AnyCard
from companion.rules.house import HouseRules
from companion.rules.referee.scala40.meld import SMALLEST
from companion.web.languages import _

Cards = tuple[AnyCard, ...]


@dataclass(frozen=True)
class Zone:
    """A place for cards on the screen. It may repeat, as the melds of the table do."""

    name: str
    label: str
    #: What to ask for while it is empty.
    prompt: str
    most: int
    #: A verdict waits for so many cards.
    least: int = 1
    repeats: int = 1
    #: After its first card, taps go to the next zone.
    moves_on: bool = False


@dataclass(frozen=True)
class Question:
    game: str
    name: str
    title: str
    zones: tuple[Zone, ...]
    switches: tuple[str, ...] = ()

    def zone(self, name: str) -> Zone | None:
        return next((zone for zone in self.zones if zone.name == name), None)


class Spot(NamedTuple):
    """One group of cards in a zone."""

    zone: str
    group: int = 0

    def __str__(self) -> str:
        return f"{self.zone}.{self.group}"


@dataclass(frozen=True)
class Dispute:
    question: Question
    rules: HouseRules
    zones: Mapping[str, tuple[Cards, ...]] = field(default_factory=dict)
    switches: frozenset[str] = frozenset()
    #: Where the next tap goes, once one has been chosen.
    chosen: Spot | None = None
    #: The sides of the game that it was opened from.
    names: tuple[str, ...] = ()

    def side_name(self, index: int) -> str:
        return self.names[index] if index < len(self.names) else _("Side %(number)s", number=index + 1)

    def groups(self, zone: str) -> tuple[Cards, ...]:
        return tuple(group for group in self.zones.get(zone, ()) if group)

    def cards(self, zone: str) -> Cards:
        return tuple(card for group in self.groups(zone) for card in group)

    def at(self, spot: Spot) -> Cards:
        groups = self.zones.get(spot.zone, ())
        return groups[spot.group] if spot.group < len(groups) else ()

    def put(self, spot: Spot, cards: Cards) -> "Dispute":
        count = max(spot.group + 1, len(self.zones.get(spot.zone, ())))
        groups = [cards if index == spot.group else self.at(Spot(spot.zone, index)) for index in range(count)]
        while groups and not groups[-1]:
            groups.pop()
        return replace(self, zones={**self.zones, spot.zone: tuple(groups)})

    def spots(self) -> Iterator[tuple[Zone, Spot]]:
        """In the order shown. A zone that repeats offers one more group than it has."""
        for zone in self.question.zones:
            count = len(self.zones.get(zone.name, ())) + 1
            yield from ((zone, Spot(zone.name, index)) for index in range(min(count, zone.repeats)))

    @cached_property
    def waiting_for(self) -> tuple[Zone, Spot] | None:
        """The first place that needs more cards before there can be a verdict."""
        for zone, spot in self.spots():
            held = len(self.at(spot))
            least = SMALLEST if held and zone.name == "melds" else zone.least
            if held < least and (held or not self.groups(zone.name)):
                return zone, spot
        return None

    @cached_property
    def active(self) -> tuple[Zone, Spot]:
        spots = list(self.spots())
        chosen = next((each for each in spots if each[1] == self.chosen), None)
        return chosen or self.waiting_for or next((each for each in spots[::-1] if self.at(each[1])), spots[0])

    @property
    def is_private(self) -> bool:
        """Whether a hand is on the screen, so that the verdict belongs on a page without it."""
        hand = self.question.zone("hand")
        return hand is not None and bool(hand.least or self.cards("hand"))
