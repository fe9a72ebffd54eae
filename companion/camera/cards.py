"""Groups a picture's corners into cards, and says which of them are doubtful."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from statistics import fmean

from companion.camera.picture import Corner, Picture
from companion.rules.cards import JOKER, AnyCard, Card, Rank, Suit

_JOKER, _NOTHING = 13, 14
#: A reading with a lower chance than this is doubtful.
SURE = 0.9
#: Between these chances, the judge could not tell one card from two equal ones.
UNDECIDED = (0.15, 0.85)
#: With less `Picture.light` than this, white cards are a dark grey.
DIM = 0.2


@dataclass(frozen=True)
class Spot:
    """Where to draw a mark: the middle of a rank, and the way from the rank's foot to its head."""

    at: complex
    up: complex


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


Group = tuple[int, ...]


def cards_in(picture: Picture) -> Sighting:
    """Find the cards of a picture, from left to right. Nothing here knows the game or the size of its pack."""
    together = {frozenset((one, other)): chance for one, other, chance in picture.pairs}
    groups = _grouped([n for n, corner in enumerate(picture.corners) if _is_there(corner) > 0.3], together)
    cards, half_hidden = [], []
    for group in groups:
        corners = sorted((picture.corners[n] for n in group), key=_clarity, reverse=True)
        if _clarity(corners[0]) > 0.25:
            cards.append(_card(corners, _count_in_doubt(group, groups, together)))
        elif corners[0].covered > 0.5 and _is_there(corners[0]) > 0.6:
            half_hidden.append(_spot(corners[0]))
    cards.sort(key=lambda seen: seen.spots[0].at.real)
    return Sighting(tuple(cards), tuple(half_hidden), too_dark=picture.light < DIM)


def _is_there(corner: Corner) -> float:
    return min(2 * corner.found, 1) * (1 - corner.ranks[_NOTHING])


def _clarity(corner: Corner) -> float:
    return min(2 * corner.found, 1) * max(corner.ranks[:_NOTHING]) * (1 - 0.7 * corner.covered)


def _chance_of_one_card(one: Group, other: Group, together: dict[frozenset[int], float]) -> float:
    chances = [together.get(frozenset(pair), 0) for pair in product(one, other)]
    return fmean(chances) if len(one) + len(other) <= 4 else 0


def _grouped(corners: Iterable[int], together: dict[frozenset[int], float]) -> list[Group]:
    """Join corners into cards, the likeliest pair first."""
    group_of: dict[int, Group] = {n: (n,) for n in corners}
    for pair in sorted(together, key=together.__getitem__, reverse=True):
        groups = {group_of.get(n, ()) for n in pair}
        if len(groups) == 2 and all(groups):
            one, other = sorted(groups)
            if _chance_of_one_card(one, other, together) > 0.5:
                group_of |= dict.fromkeys(one + other, one + other)
    return sorted(set(group_of.values()))


def _count_in_doubt(group: Group, groups: Sequence[Group], together: dict[frozenset[int], float]) -> bool:
    least, most = UNDECIDED
    inside = [together.get(frozenset(pair), 0) for pair in combinations(group, 2)]
    may_be_two = bool(inside) and fmean(inside) < most
    return may_be_two or any(_chance_of_one_card(group, other, together) > least for other in groups if other != group)


def _likeliest(readings: Sequence[Sequence[float]], weights: Sequence[float]) -> tuple[int, float]:
    chances = [fmean(column, weights) for column in zip(*readings, strict=True)]
    return chances.index(max(chances)), max(chances)


def _card(corners: Sequence[Corner], count_in_doubt: bool) -> SeenCard:
    weights = [_clarity(corner) ** 4 for corner in corners]
    rank, rank_chance = _likeliest([corner.ranks[:_NOTHING] for corner in corners], weights)
    suit, suit_chance = _likeliest([corner.suits for corner in corners], weights)
    at, across, down = (complex(*point) for point in (corners[0].at, corners[0].across, corners[0].down))
    return SeenCard(
        JOKER if rank == _JOKER else Card(Rank(rank + 1), list(Suit)[suit]),
        tuple(map(_spot, corners)),
        (at, at + across, at + across + down, at + down),
        rank_in_doubt=count_in_doubt or rank_chance < SURE or _clarity(corners[0]) < 0.7,
        suit_in_doubt=rank != _JOKER and suit_chance < SURE,
    )


def _spot(corner: Corner) -> Spot:
    return Spot(complex(*corner.at), complex(*corner.up))
