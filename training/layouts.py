"""Lays cards out as people do. Each layout is a list of matrices from a card to the table, bottom card first."""

import numpy as np

from training.drawing import Dice, Image, moved
from training.packs import HEIGHT


def fan(dice: Dice, count: int, width: float, strip: float, unevenness: float = 0.16) -> list[Image]:
    """Fan cards so that about `strip` of each one's left edge shows at the top, or of its right edge if negative."""
    across = dice.uniform(0, 0.5)
    pivot = (across if strip > 0 else 1 - across) * width, dice.uniform(0.8, 1.8) * HEIGHT
    steps = strip / pivot[1] * dice.lognormal(0, unevenness, count)
    angles = np.cumsum(steps)
    angles = angles[np.abs(angles) < 3]
    return [
        moved(dice.normal(0, 3), dice.normal(0, 4) + pivot[1] * 0.7, turn, pivot) for turn in angles - angles.mean()
    ]


def row(dice: Dice, count: int, width: float, step: tuple[float, float], untidiness: float = 1) -> list[Image]:
    """Lay each card `step` further on than the last."""
    places = [np.array(step) * (n - (count - 1) / 2) + dice.normal(0, 4 * untidiness, 2) for n in range(count)]
    return [moved(x, y, dice.normal(0, 0.035 * untidiness), (width / 2, HEIGHT / 2)) for x, y in places]


def grid(dice: Dice, count: int, width: float) -> list[Image]:
    """Lay cards side by side in lines, without overlapping much."""
    columns, room = int(dice.integers(2, 6)), dice.uniform(1, 1.3)
    lines = -(-count // columns)
    return [
        moved(0, (line - (lines - 1) / 2) * HEIGHT * room) @ card
        for line in range(lines)
        for card in row(dice, min(columns, count - line * columns), width, (width * room, 0), dice.uniform(0.3, 1.5))
    ]


def heap(dice: Dice, count: int, width: float, span: float) -> list[Image]:
    """Throw cards anywhere on a square of table."""
    places = dice.uniform(-0.55, 0.55, (count, 2)) * span
    return [moved(x, y, dice.uniform(0, 2 * np.pi), (width / 2, HEIGHT / 2)) for x, y in places]


def anyhow(dice: Dice, width: float, strip: float, head: float, span: float) -> list[Image]:
    """Fill a square of table with a few layouts. An index needs `strip` at a card's side, or `head` at its top."""
    u, cards = dice.uniform, []
    for _ in range(dice.integers(1, 5 if span > 1500 else 3)):
        kind, count, way = dice.random(), int(dice.integers(2, 15)), 1 if u() < 0.85 else -1
        if kind < 0.25:
            laid = fan(dice, count, width, way * strip * u(0.85, 2.2))
        elif kind < 0.37:
            # On a slant, both ends of each card show and its middle does not.
            laid = row(dice, min(count, 8), width, (strip * u(0.8, 3), -head * u(0.4, 1.8)), u(0.5, 4))
        elif kind < 0.54:
            step = way * (strip * u(0.9, 2.5) if u() < 0.7 else width * u(0.3, 1)), dice.normal(0, 18)
            laid = row(dice, count, width, step, u(0.3, 2))
        elif kind < 0.65:
            laid = row(dice, min(count, 9), width, (dice.normal(0, 12), head * u(0.7, 1.8)), u(0.3, 2))
        elif kind < 0.74:
            laid = grid(dice, count, width)
        else:
            cards += heap(dice, min(count, 1 + int(span / u(110, 400))), width, span)
            continue
        x, y = dice.normal(0, span * 0.24, 2)
        place = moved(x, y, u(0, 2 * np.pi) if u() < 0.6 else 0)
        cards += [place @ card for card in laid]
    return cards[:32]
