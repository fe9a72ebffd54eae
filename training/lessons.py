"""Turns scenes into arrays: what each of the three networks should answer."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from training.drawing import Dice, Image
from training.scenes import SIDE, Corner, Scene

#: The finder answers once for each square of this many pixels.
STRIDE = 4
CELLS = SIDE // STRIDE
MOST_CORNERS, MOST_PAIRS = 64, 14
#: The columns of `Lesson.corners`. An unused row has a rank of -1.
AT, UP, ACROSS, DOWN, RANK, SUIT, COVERED, WANTED = slice(0, 2), slice(2, 4), slice(4, 6), slice(6, 8), 8, 9, 10, 11


class Lesson(NamedTuple):
    image: Image
    #: A peak on each corner that the finder must find, and a mask of those that it may find or not.
    heat: Image
    corners: Image
    #: Two rows of `corners`, and 1 if they are on one card, 0 if not. An unused row ends in -1.
    pairs: Image


def lesson(scene: Scene, dice: Dice) -> Lesson:
    heat, rows = np.zeros((2, CELLS, CELLS), "f4"), np.full((MOST_CORNERS, 12), -1, "f4")
    kept: list[Corner] = []
    for corner in scene.corners():
        if not corner.rank_shown and not corner.suit_shown:
            continue
        listed = corner.rank_shown >= 0.2 and _in_frame(corner.at) and len(kept) < MOST_CORNERS
        wanted = listed and corner.rank_shown >= 0.5 and abs(corner.up) >= 4.5
        layer, spot = heat[0 if wanted else 1], _spot(corner)
        np.maximum(layer, spot if wanted else spot > 0.03, out=layer)
        if listed:
            ways = np.array([corner.at, corner.up, corner.across, corner.down]).view("f8")
            covered = corner.rank_shown < 0.75 or corner.suit_shown < 0.45
            rows[len(kept)] = [*ways, corner.face.rank, corner.face.suit, covered, wanted]
            kept.append(corner)
    return Lesson(scene.image, heat.astype("f2"), rows, _pairs(scene, kept, dice))


def _in_frame(at: complex) -> bool:
    return 0 <= at.real < SIDE and 0 <= at.imag < SIDE


def _spot(corner: Corner) -> Image:
    spread, cells = max(abs(corner.up) / STRIDE / 4.5, 0.6), np.arange(CELLS, dtype="f4")
    across, down = (np.exp(-(((cells - at // STRIDE) / spread) ** 2) / 2) for at in (corner.at.real, corner.at.imag))
    return np.outer(down, across)


def _interest(scene: Scene, one: Corner, other: Corner) -> float:
    """How much the judge can learn from two corners. `static/camera/corners.js` asks it about much the same pairs."""
    way, turn = other.at - one.at, other.up / one.up
    if one.card == other.card:
        return 1 if scene.middle_shows(one) else 3
    if abs(turn.real) < 0.5 * abs(turn) or not 1.5 < abs(way / one.up) < 26:
        return 0
    miss = min(abs(way - corner) for corner in (one.across, one.down, one.across + one.down)) / abs(one.across)
    if one.face is other.face:
        return 1.5 if miss < 0.7 else 0.3 if miss < 1.5 else 0
    return 0.2 if miss < 0.5 else 0


def _pairs(scene: Scene, corners: list[Corner], dice: Dice) -> Image:
    every = list(combinations(range(len(corners)), 2))
    weights = np.array([_interest(scene, corners[one], corners[other]) for one, other in every])
    rows = np.tile(np.array([0, 0, -1], "i8"), (MOST_PAIRS, 1))
    if count := min(MOST_PAIRS, int(np.count_nonzero(weights))):
        for row, chosen in enumerate(dice.choice(len(every), count, replace=False, p=weights / weights.sum())):
            one, other = every[chosen][:: 1 if dice.random() < 0.5 else -1]
            rows[row] = one, other, corners[one].card == corners[other].card
    return rows
