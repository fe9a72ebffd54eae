"""Sorts the cards of a picture into those that lie together, each lot in the order in which it lies."""

from collections.abc import Sequence
from itertools import accumulate

from companion.camera.cards import SeenCard, Spot

#: Cards are one meld if the gap between them is under this share of a card's width.
NEAR = 0.3
#: A gap of less than nothing, which only cards that overlap have.
OVERLAPPING = -0.3


def melds_in(cards: Sequence[SeenCard], gap: float = NEAR) -> list[list[SeenCard]]:
    """Return the lots in the order of words on a page. Whether each is a valid meld is for the referee to say."""
    lots: list[list[SeenCard]] = []
    for card in cards:
        touched = [lot for lot in lots if any(_gap(card, other) < gap for other in lot)]
        lots = [lot for lot in lots if lot not in touched] + [[other for lot in touched for other in lot] + [card]]
    lines: list[list[list[SeenCard]]] = []
    for lot in sorted(lots, key=lambda lot: _middle(*lot).imag):
        width = abs(lot[0].spots[0].across)
        if not lines or (_middle(*lot) - _middle(*lines[-1][0])).imag > width:
            lines.append([])
        lines[-1].append(lot)
    return [in_order(lot) for line in lines for lot in sorted(line, key=lambda lot: _middle(*lot).real)]


def in_order(lot: Sequence[SeenCard]) -> list[SeenCard]:
    """Sort cards along the line on which they lie, from its left or its top.

    The middle of a covered card is only an estimate, so the order is that of the corner which most of the cards show.
    """
    if not lot:
        return []
    rough = _sorted_along(lot, [_middle(card) for card in lot])
    chains = [list(accumulate(rough[1:], _same_corner, initial=start)) for start in _corners(rough[0])]
    best = max(chains, key=lambda chain: sum(spot in card.spots for spot, card in zip(chain, rough, strict=True)))
    return _sorted_along(rough, [spot.at for spot in best])


def _middle(*cards: SeenCard) -> complex:
    points = [point for card in cards for point in card.outline]
    return sum(points) / len(points)


def _along(point: complex, direction: complex) -> float:
    return (point * direction.conjugate()).real / (abs(direction) or 1)


def _gap(one: SeenCard, other: SeenCard) -> float:
    # Two convex shapes are apart if there is a gap between them at right angles to one of their sides.
    sides = [card.outline[n] - card.outline[0] for card in (one, other) for n in (1, 3)]
    gaps = []
    for side in sides:
        mine, theirs = ([_along(point, side * 1j) for point in card.outline] for card in (one, other))
        gaps.append(max(min(mine) - max(theirs), min(theirs) - max(mine)))
    margins = abs(one.spots[0].up) + abs(other.spots[0].up)
    return (max(gaps) - margins) / (abs(sides[0]) or 1)


def _corners(card: SeenCard) -> list[Spot]:
    """The corners that were found, and then an estimate of each of the four."""
    up, across = card.spots[0].up, card.spots[0].across
    ways = (up, across), (up, -across), (-up, -across), (-up, across)
    return [*card.spots, *(Spot(at, *way) for at, way in zip(card.outline, ways, strict=True))]


def _same_corner(like: Spot, card: SeenCard) -> Spot:
    """The corner of `card` that matches `like`, such as its top left one. A found corner comes before an estimate."""
    return max(_corners(card), key=lambda spot: (_along(spot.up, like.up) > 0, _along(spot.across, like.across) > 0))


def _sorted_along(cards: Sequence[SeenCard], points: Sequence[complex]) -> list[SeenCard]:
    reach = max((one - other for one in points for other in points), key=abs)
    forwards = reach if reach.real + reach.imag > 0 else -reach
    return [cards[n] for n in sorted(range(len(cards)), key=lambda n: _along(points[n], forwards))]
