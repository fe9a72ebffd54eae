"""The list of cards that a player looks over before using it, and the player's corrections to that list."""

from dataclasses import dataclass, replace
from typing import Annotated

from annotated_types import MinLen

from companion.camera.cards import SeenCard, Sighting, Spot
from companion.camera.melds import OVERLAPPING, in_order, melds_in
from companion.camera.picture import Point
from companion.camera.place import Groups, Place, Shown
from companion.rules.cards import Card


@dataclass(frozen=True)
class Mark:
    """Where a corner is: the number of its picture, the middle of its rank, and the way from the rank's foot up."""

    picture: int
    at: Point
    up: Point

    @classmethod
    def of(cls, picture: int, spot: Spot) -> "Mark":
        return cls(picture, (round(spot.at.real), round(spot.at.imag)), (round(spot.up.real), round(spot.up.imag)))


@dataclass(frozen=True)
class Listed:
    """One card of the list. A card that was keyed in has no mark."""

    card: Shown
    mark: Mark | None = None
    doubtful: bool = False
    #: The card is from the latest picture, and may yet prove to be one that was listed before. See `overlap.py`.
    is_new: bool = False


Lot = Annotated[tuple[Listed, ...], MinLen(1)]
#: The top left and the bottom right of a part of a picture.
Crop = tuple[Point, Point]


@dataclass(frozen=True)
class Shot:
    """What is kept of the latest picture, apart from its cards."""

    number: int
    #: The part to show.
    crop: Crop
    has_cards: bool
    too_dark: bool
    half_hidden: tuple[Mark, ...]


@dataclass(frozen=True)
class Review:
    #: A lot for each meld. Any other place has one, and a second while some cards are new.
    lots: tuple[Lot, ...]
    shot: Shot
    #: How many cards of the latest picture were in the list already.
    repeats: int = 0

    @property
    def listed(self) -> list[Listed]:
        return [each for lot in self.lots for each in lot]

    @property
    def groups(self) -> Groups:
        return [[each.card for each in lot] for lot in self.lots]

    @property
    def doubts(self) -> list[tuple[int, int]]:
        """The lot and the index of each doubtful card."""
        return [(at, index) for at, lot in enumerate(self.lots) for index, each in enumerate(lot) if each.doubtful]

    def with_lots(self, start: int, end: int, *lots: Lot) -> "Review":
        """The review with `lots` in place of those from `start` up to `end`. Empty lots are left out."""
        return replace(self, lots=tuple(filter(None, (*self.lots[:start], *lots, *self.lots[end:]))))

    def put(self, lot: int, index: int, card: Shown) -> "Review":
        """Say what a card is, which ends any doubt. An index past the end of a lot adds the card."""
        cards = self.lots[lot] if lot < len(self.lots) else ()
        mark = cards[index].mark if index < len(cards) else None
        return self.with_lots(lot, lot + 1, (*cards[:index], Listed(card, mark), *cards[index + 1 :]))

    def insert(self, lot: int, index: int, card: Shown) -> "Review":
        return self.with_lots(lot, lot + 1, (*self.lots[lot][:index], Listed(card), *self.lots[lot][index:]))

    def drop(self, lot: int, index: int) -> "Review":
        return self.with_lots(lot, lot + 1, self.lots[lot][:index] + self.lots[lot][index + 1 :])

    def split(self, lot: int, index: int) -> "Review":
        """Start a new meld at a card."""
        return self.with_lots(lot, lot + 1, self.lots[lot][:index], self.lots[lot][index:])

    def join(self, lot: int) -> "Review":
        """Make one meld of a lot and the next."""
        return self.with_lots(lot, lot + 2, self.lots[lot] + self.lots[lot + 1])


def keyed_in(place: Place) -> tuple[Lot, ...]:
    """The lots that a review starts from: the cards that the place holds already."""
    return tuple(tuple(map(Listed, group)) for group in place.held if group)


def lots_in(sighting: Sighting, picture: int, place: Place) -> tuple[Lot, ...]:
    """The cards of a picture as the place takes them: a lot for each meld, or else one lot."""
    if place.smallest_meld:
        lots = melds_in(sighting.cards)
    elif place.order_counts:
        lots = [in_order(sighting.cards)]
    else:
        lots = [[seen for row in melds_in(sighting.cards, OVERLAPPING) for seen in row]]
    return tuple(tuple(listed_from(seen, picture, place) for seen in lot) for lot in lots if lot)


def listed_from(seen: SeenCard, picture: int, place: Place) -> Listed:
    mark = Mark.of(picture, seen.spots[0])
    if place.suits_count:
        return Listed(seen.card, mark, seen.doubtful, is_new=True)
    # A sure suit is kept, since it shows up a third copy, and tells two pictures' kings apart.
    card = seen.card.rank if seen.suit_in_doubt and isinstance(seen.card, Card) else seen.card
    return Listed(card, mark, seen.rank_in_doubt, is_new=True)
