"""Draws what cards lie on and among: cloth, wood, carpet, paper, keyboards and odds and ends."""

import cv2
import numpy as np

from training.artwork import Artwork
from training.drawing import Dice, Image, any_colour, one_of, resized, scribble, stamp, stick


def table(art: Artwork, dice: Dice, side: int) -> Image:
    """Draw a square of table that has no card on it."""
    u = dice.uniform
    image = _surface(art, dice, side)
    for _ in range(dice.integers(0, 4) * (u() < 0.5)):
        points = (u(0, side, 2) + dice.normal(0, side / 4, (4, 2))).astype("i4")
        colour = any_colour(dice) if u() < 0.7 else np.full(3, u(200, 255))
        cv2.fillPoly(image, [cv2.convexHull(points)], colour.tolist(), cv2.LINE_AA)
    for _ in range(dice.integers(1, 5) * (u() < 0.45)):
        x, y = u(0, side, 2)
        size = side * u(0.06, 0.9)
        stick(image, one_of(dice, art.clips), x, y, size, size * u(0.6, 1.5))
    if u() < 0.35:
        _print(image, art, dice)
    turn = cv2.getRotationMatrix2D((side / 2, side / 2), u(0, 360), 1)
    return cv2.warpAffine(image, turn, (side, side), borderMode=cv2.BORDER_REFLECT)


def _noise(dice: Dice, side: int, cells: float, stretch: float = 1) -> Image:
    coarse = dice.random((max(int(cells * stretch), 2), max(int(cells), 2)), "f4")
    return cv2.resize(coarse, (side, side), interpolation=cv2.INTER_CUBIC)


def _surface(art: Artwork, dice: Dice, side: int) -> Image:
    u, kind, along = dice.uniform, dice.random(), np.arange(side, dtype="f4")
    if kind < 0.07:
        return resized(scribble(dice, 200, 200, [any_colour(dice) for _ in range(4)]), side, side)
    if kind < 0.17:
        pitch = int(u(10, 120))
        tile = np.full((pitch, pitch, 3), any_colour(dice) if u() < 0.5 else u(200, 255), np.uint8)
        stick(tile, one_of(dice, art.clips), pitch / 2, pitch / 2, pitch * u(0.6, 1.3), pitch * u(0.6, 1.3))
        return np.ascontiguousarray(np.tile(tile, (side // pitch + 1, side // pitch + 1, 1))[:side, :side])
    if kind < 0.27:
        stripes = (np.sin(along * u(0.03, 0.8)) > u(-0.8, 0.8)).astype("f4")
        mix = stripes[:, None] * 0.5 + stripes * u(0, 0.5)
    elif kind < 0.37:
        # Knitting, or the pile of a carpet, with deep shadows in it.
        stitch, wander = u(0.15, 1), u(2, 14)
        x, y = (
            np.sin(way * stitch * u(0.6, 1) + _noise(dice, side, u(5, 40)) * wander) for way in (along, along[:, None])
        )
        light = np.clip(1 - np.abs(x * y) ** u(1, 3) * u(0.4, 1.1) - _noise(dice, side, u(40, 200)) * u(0, 0.5), 0, 1)
        return np.asarray((light[..., None] * (any_colour(dice) + u(150, 255)) / 2).astype("u1"))
    elif kind < 0.55:
        rings = np.sin(along * u(0.05, 0.7) + _noise(dice, side, u(3, 12), u(0.2, 0.6)) * u(3, 30))
        mix = rings * u(0.05, 0.3) + _noise(dice, side, u(60, 250), u(0.02, 0.15)) * 0.5 + 0.25
    else:
        mix = _noise(dice, side, u(2, 30), u(0.1, 1)) * 0.4 + _noise(dice, side, u(20, 220), u(0.3, 1)) * u(0.1, 0.9)
    one, other = (any_colour(dice) if u() < 0.75 else u(170, 255) * u(0.93, 1, 3) for _ in range(2))
    shades = np.linspace(one, one + (other - one) * u(0, 1) ** 1.5, 256).astype("u1")
    return cv2.applyColorMap(cv2.convertScaleAbs(mix, alpha=255), shades[:, None])


def _print(image: Image, art: Artwork, dice: Dice) -> None:
    """Add lines of letters and digits, as on a keyboard, a newspaper or a score sheet. They are not cards."""
    u, font, columns = dice.uniform, one_of(dice, art.letters), int(dice.integers(1, 12))
    size, (left, top), across, down = 6 * 8 ** u(), u(0, len(image) * 0.7, 2), u(0.8, 2.4), u(1.2, 2.6)
    on_white = u() < 0.6
    ink = one_of(dice, [np.full(3, u(0, 70)), np.array([200, 30, 40])]) if on_white else any_colour(dice)
    paper, margin = [u(200, 255)] * 3, size * u(0.6, 1.4)
    places = [
        (left + n % columns * size * across, top + n // columns * size * down) for n in range(dice.integers(2, 45))
    ]
    for x, y in places * on_white:
        cv2.rectangle(image, (int(x - margin), int(y - margin)), (int(x + margin), int(y + margin)), paper, -1)
    for x, y in places:
        stamp(image, one_of(dice, font), x, y, size * u(0.55, 0.8), size, ink)
