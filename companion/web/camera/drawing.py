"""Works out which part of a picture to show, where its marks go, and how the keys lie."""

from collections.abc import Sequence
from math import atan2, degrees
from typing import NamedTuple

from companion.camera.cards import Sighting
from companion.camera.picture import Picture
from companion.camera.place import Shown
from companion.camera.review import Crop, Mark
from companion.rules.cards import Card, Suit
from companion.web.camera.blueprint import bp

#: The margin round the cards, as a share of their extent. It shows their labels, and a card that was missed.
_MARGIN = 0.14
#: How far a close-up reaches from the middle of a rank, in heights of the rank.
_CLOSE_UP = 3
#: In the screen's pixels, from the middle of a label to its foot.
_HALF_A_LABEL = 14


class Placing(NamedTuple):
    """Where a corner's ring and label go, in the picture's pixels."""

    ring: complex
    radius: float
    label: complex


def crop_round(sighting: Sighting, picture: Picture) -> Crop:
    """The part of a picture that holds its cards, or all of a picture that has none."""
    if not sighting.cards:
        return (0, 0), (picture.width, picture.height)
    points = [point for card in sighting.cards for point in card.outline] + [spot.at for spot in sighting.half_hidden]
    xs = [min(max(point.real, 0), picture.width) for point in points]
    ys = [min(max(point.imag, 0), picture.height) for point in points]
    rank = max(abs(card.spots[0].up) for card in sighting.cards)
    across, down = (_MARGIN * (max(each) - min(each)) + rank for each in (xs, ys))
    return (round(min(xs) - across), round(min(ys) - down)), (round(max(xs) + across), round(max(ys) + down))


@bp.app_template_global()
def close_up(mark: Mark) -> Crop:
    """The part of a picture that holds one corner, with its suit."""
    middle, reach = complex(*mark.at) - complex(*mark.up) / 2, _CLOSE_UP * abs(complex(*mark.up))
    return (middle.real - reach, middle.imag - reach), (middle.real + reach, middle.imag + reach)


@bp.app_template_global()
def upright(mark: Mark) -> int:
    """The degrees clockwise that stand a corner upright, so that a 6 is not taken for a 9."""
    right, down = mark.up
    return round(degrees(atan2(-right, -down)))


@bp.app_template_global()
def placing(mark: Mark, pixel: float) -> Placing:
    """Put the ring round the rank and the suit, and the label above the rank, so that both can still be read.

    `pixel` is about how many of the picture's pixels make one of the screen's.
    """
    at, up = complex(*mark.at), complex(*mark.up) or -1j
    label = at + up * 0.7 + up / abs(up) * _HALF_A_LABEL * pixel
    return Placing(at - up * 0.45, max(1.35 * abs(up), _HALF_A_LABEL * pixel), label)


@bp.app_template_global()
def key_rows(keys: Sequence[Shown]) -> list[list[Shown]]:
    """The keys in a row for each suit. A key without a suit, such as the joker, stays with those before it."""
    rows: dict[Suit | None, list[Shown]] = {}
    suit = None
    for key in keys:
        suit = key.suit if isinstance(key, Card) else suit
        rows.setdefault(suit, []).append(key)
    return list(rows.values())
