"""Groups a picture's corners into cards, and says which of them are doubtful.

The thresholds suit the shipped networks. After training others, measure them again with `benchmarks.camera`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean, median

from companion.camera.grouping import Pairs
from companion.camera.picture import Corner, Picture
from companion.rules.cards import JOKER, AnyCard, Card, Rank, Suit

#: The least `Corner.belief` of a card's best corner, and of a card beyond doubt.
BELIEVED, CERTAIN = 0.37, 0.55
#: A reading with a lower chance than this is doubtful.
SURE = 0.95
#: The cards of a picture have ranks of much the same height. Print that is smaller than this share of it is no card.
SMALL_PRINT = 0.62
#: A corner whose `Corner.covered` is above this is half hidden.
HIDDEN = 0.85
#: With less `Picture.light` than this, white cards are a dark grey.
DIM = 0.2


@dataclass(frozen=True)
class Spot:
    """Where a corner lies, as `Corner` has it."""

    at: complex
    up: complex
    across: complex


@dataclass(frozen=True)
class SeenCard:
    card: AnyCard
    #: The card's corners that were found, the clearest first.
    spots: tuple[Spot, ...]
    #: Where the card's four indices would be, in order round the card. It is an estimate.
    outline: tuple[complex, ...]
    #: The rank may be wrong, the card may not be there, or it may be one of two that were taken for one.
    rank_in_doubt: bool
    suit_in_doubt: bool

    @property
    def doubtful(self) -> bool:
        return self.rank_in_doubt or self.suit_in_doubt


@dataclass(frozen=True)
class Sighting:
    cards: tuple[SeenCard, ...]
    #: Corners that show too little to be read, and that are on none of `cards`.
    half_hidden: tuple[Spot, ...]
    too_dark: bool


def cards_in(picture: Picture) -> Sighting:
    """Find the cards of a picture, from left to right. Nothing here knows the game or the size of its pack."""
    pairs, cards, half_hidden = Pairs(picture), [], []
    groups = pairs.grouped(_without_small_print(picture.corners))
    for group in groups:
        corners = sorted((picture.corners[n] for n in group), key=lambda corner: corner.clarity, reverse=True)
        if corners[0].belief >= BELIEVED and corners[0].covered < HIDDEN:
            cards.append(_card(corners, pairs.count_in_doubt(group, groups)))
        elif corners[0].belief >= BELIEVED:
            half_hidden.append(_spot(corners[0]))
    cards = [replace(seen, rank_in_doubt=True) if _is_by_a_joker(seen, cards) else seen for seen in cards]
    cards.sort(key=lambda seen: seen.spots[0].at.real)
    return Sighting(tuple(cards), tuple(half_hidden), too_dark=picture.light < DIM)


def _without_small_print(corners: Sequence[Corner]) -> list[int]:
    """The places in `corners` of those that are large enough, or certain whatever their size."""
    heights = [corner.height for corner in corners if corner.belief >= CERTAIN]
    least = SMALL_PRINT * median(heights or [0])
    return [n for n, each in enumerate(corners) if each.height >= least or each.belief >= CERTAIN]


def _is_by_a_joker(seen: SeenCard, cards: Sequence[SeenCard]) -> bool:
    """Whether this is a joker near enough to another to be its far corner. One joker is often taken for two."""
    reach = abs(seen.outline[2] - seen.outline[0])
    others = (other.spots[0].at for other in cards if other.card is JOKER and other is not seen)
    return seen.card is JOKER and any(abs(at - seen.spots[0].at) < 1.2 * reach for at in others)


def _likeliest(readings: Sequence[Sequence[float]], weights: Sequence[float]) -> tuple[int, float]:
    chances = [fmean(column, weights) for column in zip(*readings, strict=True)]
    return chances.index(max(chances)), max(chances)


def _card(corners: Sequence[Corner], count_in_doubt: bool) -> SeenCard:
    # A high power lets a clear corner outvote several poor ones.
    weights = [corner.clarity**4 for corner in corners]
    rank, rank_chance = _likeliest([corner.ranks[:-1] for corner in corners], weights)
    suit, suit_chance = _likeliest([corner.suits for corner in corners], weights)
    card = JOKER if rank == len(Rank) else Card(Rank(rank + 1), list(Suit)[suit])
    at, across, down = (complex(*point) for point in (corners[0].at, corners[0].across, corners[0].down))
    return SeenCard(
        card,
        tuple(map(_spot, corners)),
        (at, at + across, at + across + down, at + down),
        rank_in_doubt=count_in_doubt or rank_chance < SURE or corners[0].belief < CERTAIN,
        suit_in_doubt=card is not JOKER and suit_chance < SURE,
    )


def _spot(corner: Corner) -> Spot:
    return Spot(complex(*corner.at), complex(*corner.up), complex(*corner.across))
