"""Sorts the cards of a picture into those that lie together, each lot in the order in which it lies."""

from collections.abc import Sequence
from statistics import fmean

from companion.camera.cards import SeenCard

#: Cards lie together if the gap between them is under this share of a card's width.
NEAR = 0.3


def melds_in(cards: Sequence[SeenCard]) -> list[list[SeenCard]]:
    """Return the lots from the top of the picture down. Whether each is a valid meld is for the referee to say."""
    lots: list[list[SeenCard]] = []
    for card in cards:
        touched = [lot for lot in lots if any(_lie_together(card, other) for other in lot)]
        lots = [lot for lot in lots if lot not in touched] + [[other for lot in touched for other in lot] + [card]]
    return sorted(map(in_order, lots), key=lambda lot: fmean(_middle(card).imag for card in lot))


def _middle(card: SeenCard) -> complex:
    return sum(card.outline) / 4


def _along(point: complex, direction: complex) -> float:
    return (point * direction.conjugate()).real / (abs(direction) or 1)


def _lie_together(one: SeenCard, other: SeenCard) -> bool:
    # Two convex shapes are apart if there is a gap between them at right angles to one of their sides.
    sides = [card.outline[n] - card.outline[0] for card in (one, other) for n in (1, 3)]
    gaps = []
    for side in sides:
        mine, theirs = ([_along(point, side * 1j) for point in card.outline] for card in (one, other))
        gaps.append(max(min(mine) - max(theirs), min(theirs) - max(mine)))
    margins = abs(one.spots[0].up) + abs(other.spots[0].up)
    return max(gaps) - margins < NEAR * abs(sides[0])


def in_order(lot: Sequence[SeenCard]) -> list[SeenCard]:
    """Sort cards along the line on which they lie, from its left or its top."""
    reach = max((_middle(one) - _middle(other) for one in lot for other in lot), key=abs, default=0)
    forwards = reach if reach.real + reach.imag > 0 else -reach
    return sorted(lot, key=lambda card: _along(_middle(card), forwards))
