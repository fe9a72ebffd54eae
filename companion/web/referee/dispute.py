"""The state of the referee's screen: a question, the cards in dispute and the house rules."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from companion.rules.cards import AnyCard
from companion.rules.games import game_of
from companion.rules.house import HouseRules
from companion.rules.referee.question import HAND, AnyQuestion, Position, Zone
from companion.web.shared.languages import _

Cards = tuple[AnyCard, ...]


class Spot(NamedTuple):
    """The place of one group of cards: a zone, and which of the zone's groups."""

    zone: str
    group: int = 0

    def __str__(self) -> str:
        return f"{self.zone}.{self.group}"


@dataclass(frozen=True)
class Dispute:
    """All that a referee's screen shows. Nothing is stored, since `address.py` writes a dispute into the URL."""

    question: AnyQuestion
    rules: HouseRules
    zones: Mapping[str, tuple[Cards, ...]] = field(default_factory=dict)
    #: The switches that were turned on, which may include some that only an earlier question had.
    switches: frozenset[str] = frozenset()
    #: Where the next tap goes, once a spot has been chosen.
    chosen: Spot | None = None
    #: The names of the sides in the game that the referee was opened from.
    names: tuple[str, ...] = ()
    #: Cards tapped for an earlier question, for which this question has no room, by their zone.
    aside: Mapping[str, tuple[Cards, ...]] = field(default_factory=dict)
    #: How many more cards the hand has, in a verdict that was turned round or sent without those cards.
    face_down: int = 0

    @property
    def game(self) -> str:
        return game_of(self.rules).name

    @cached_property
    def position(self) -> Position[Any]:
        """The cards and switches as the question's judge takes them."""
        return self.question.position(self.zones, self.switches & set(self.question.switches), self.face_down)

    @property
    def implied(self) -> Mapping[str, bool]:
        """How the size of the hand sets some switches, whatever was tapped."""
        return self.question.implies(len(self.cards(HAND)) + self.face_down)

    @property
    def switches_on(self) -> frozenset[str]:
        """The switches that are on, whether tapped or implied."""
        return self.position.switches

    @property
    def is_empty(self) -> bool:
        return not any(map(self.cards, self.zones))

    def is_picked(self, zone: str) -> bool:
        """Whether a zone only repeats cards of another zone, as the taken cards repeat the table's."""
        return any(each.picked_from for each in self.question.zones if each.name == zone)

    def side_name(self, index: int) -> str:
        name = self.names[index] if index < len(self.names) else ""
        return name or _("Side %(number)s", number=index + 1)

    def groups(self, zone: str) -> tuple[Cards, ...]:
        """A zone's groups of cards, without the empty ones."""
        return tuple(group for group in self.zones.get(zone, ()) if group)

    def cards(self, zone: str) -> Cards:
        return tuple(card for group in self.groups(zone) for card in group)

    def at(self, spot: Spot) -> Cards:
        """The cards at a spot, which may be none."""
        groups = self.zones.get(spot.zone, ())
        return groups[spot.group] if spot.group < len(groups) else ()

    def put(self, spot: Spot, cards: Cards) -> "Dispute":
        """The dispute with these cards in place of those at the spot."""
        count = max(spot.group + 1, len(self.zones.get(spot.zone, ())))
        groups = [cards if index == spot.group else self.at(Spot(spot.zone, index)) for index in range(count)]
        while groups and not groups[-1]:
            groups.pop()
        return replace(self, zones={**self.zones, spot.zone: tuple(groups)})

    def spots(self) -> Iterator[tuple[Zone, Spot]]:
        """Every spot on the screen, in order, with its zone.

        A zone that repeats offers one empty spot after its groups. A zone for the sides of a known game has one for
        each.
        """
        for zone in self.question.zones:
            groups = len(self.zones.get(zone.name, ()))
            count = max(groups, len(self.names)) if zone.per_side and self.names else groups + 1
            yield from ((zone, Spot(zone.name, index)) for index in range(min(count, zone.repeats)))

    @cached_property
    def waiting_for(self) -> tuple[Zone, Spot] | None:
        """The first spot that needs more cards before there can be a verdict, if any."""
        for zone, spot in self.spots():
            held = len(self.at(spot))
            least = max(zone.least, zone.smallest if held else 0)
            if held < least and (held or not self.groups(zone.name)):
                return zone, spot
        return None

    @cached_property
    def active(self) -> tuple[Zone, Spot]:
        """The spot that the next tap goes to: the chosen one, else the first that waits, else the last with cards."""
        spots = list(self.spots())
        chosen = next((each for each in spots if each[1] == self.chosen), None)
        return chosen or self.waiting_for or next((each for each in spots[::-1] if self.at(each[1])), spots[0])

    @property
    def is_private(self) -> bool:
        """Whether a hand is on the screen, so that the verdict must be shown on another page, without the hand."""
        hand = self.question.zone(HAND)
        return hand is not None and bool(hand.least or self.cards(HAND))
