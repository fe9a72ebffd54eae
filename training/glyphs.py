"""Ranks, suits and jokers' signs as card makers draw them. Text fonts lack the flat-topped 3 and the tall Q."""

import cv2
import numpy as np

from training.artwork import GLYPH
from training.drawing import Dice, Image, resized, trimmed

ENGRAVED = "A234567890JQK"
Stroke = list[tuple[float, float]]


def engraved(letter: str, dice: Dice, roundness: float, thickness: float, contrast: float) -> Image:
    """Draw a rank with slab serifs. With `contrast`, upright strokes are thicker than level ones."""
    u = dice.uniform

    def arc(left: float, top: float, right: float, bottom: float, start: float, end: float) -> Stroke:
        turn = np.radians(np.linspace(start, end, 30))
        x, y = (np.sign(wave) * np.abs(wave) ** roundness for wave in (np.cos(turn), np.sin(turn)))
        return list(zip((left + right + (right - left) * x) / 2, (top + bottom + (bottom - top) * y) / 2, strict=True))

    def feet(*places: tuple[float, float]) -> list[Stroke]:
        return [[(x - slab, y), (x + slab, y)] for x, y in places]

    waist, tick, slab = u(0.33, 0.48), u(0, 0.2), u(0.1, 0.22) * (u() < 0.8)
    six = [arc(0, waist, 1, 1, 0, 360), [(0, 0.7), *arc(0, 0, u(1, 1.5), u(0.5, 1), 180, u(270, 325))]]
    flat_top = [(0.03, tick), (0.03, 0), (0.95, 0), (u(0.3, 0.45), waist + 0.02)]
    round_top = arc(0.05, 0, 0.92, waist, u(185, 210), 450)
    back = [(u(0, 0.15), u(0.75, 0.9)), (0, 1), (1, 1), (1, 1 - tick)]
    tail = [(u(-0.15, 0.45), u(0.58, 0.75)), (0.5, u(0.62, 0.8)), (0.8, u(0.88, 1)), (u(1, 1.15), u(0.95, 1.1))]
    arms = [[(0.85, 0), (0.15, 0.62)], [(0.42, 0.38), (0.88, 1)]]
    strokes: dict[str, list[Stroke]] = {
        "A": [[(0.12, 1), (0.5, 0), (0.88, 1)], [(0.24, 0.7), (0.76, 0.7)], *feet((0.12, 1), (0.88, 1))],
        "2": [[*arc(0, 0, 1, u(0.45, 0.58), u(160, 190), 395), *back]],
        "3": [[*(flat_top if u() < 0.7 else round_top), *arc(0, waist, 1, 1, 270, u(500, 530))]],
        "4": [[(0.75, 1), (0.75, 0), (0, 0.68), (1, 0.68)], *feet((0.75, 1))],
        "5": [[(0.92, 0), (0.06, 0), (0.04, waist + 0.1), *arc(0, waist - 0.04, 1, 1, 220, u(500, 525))]],
        "6": six,
        "7": [[(0, tick), (0, 0), (1, 0), (u(0.5, 0.65), 0.5), (u(0.28, 0.45), 1)]],
        "8": [arc(0.06, 0, 0.94, waist + 0.05, 0, 360), arc(0, waist + 0.05, 1, 1, 0, 360)],
        "9": [[(1 - x, 1 - y) for x, y in stroke] for stroke in six],
        "0": [arc(0, 0, 1, 1, 0, 360)],
        "J": [[(0.8, 0), *arc(0, 0.55, 0.8, 1, 0, u(170, 200))], [(0.8 - slab * 1.6, 0), (0.8 + slab, 0)]],
        "Q": [arc(0, 0, 0.9, u(0.88, 0.98), 0, 360), tail],
        "K": [[(0.15, 0), (0.15, 1)], *arms, *feet((0.15, 0), (0.15, 1), (0.85, 0), (0.88, 1))],
    }
    mask = np.zeros((190, 170), np.uint8)
    lines = [(np.array(stroke) * (70, 120) + (40, 25)).astype("i4") for stroke in strokes[letter]]
    cv2.polylines(mask, lines, False, 255, max(int(thickness * (1 - contrast)), 3), cv2.LINE_AA)
    return resized(trimmed(cv2.dilate(mask, np.ones((1, int(thickness * contrast) + 1), np.uint8))), GLYPH, GLYPH)


def weighted(mask: Image, weight: float) -> Image:
    """Make a glyph bolder or lighter, unless that would break its thin strokes."""
    padded, side = np.pad(mask, 12), abs(int(weight)) + 1
    changed = (cv2.dilate if weight > 0 else cv2.erode)(padded, np.ones((side, side), np.uint8))
    return trimmed(changed if changed.sum() > 0.7 * padded.sum() else padded)


def bled(mask: Image, by: float) -> Image:
    """Let the ink spread, which fills a glyph's narrow gaps."""
    return trimmed(cv2.inRange(cv2.GaussianBlur(np.pad(mask, 12), (0, 0), by), np.array(100), np.array(255)))


def boxy(mask: Image, by: float) -> Image:
    """Push round shapes towards their box, since many packs have square-shouldered figures."""
    x, y = np.meshgrid(*[np.linspace(-1, 1, GLYPH, dtype="f4")] * 2)
    half = np.float32((GLYPH - 1) / 2)
    across, down = ((one * (1 - np.float32(by / 4) * other**2) + 1) * half for one, other in ((x, y), (y, x)))
    return cv2.remap(mask, across, down, cv2.INTER_LINEAR)


def _filled(*shapes: Image) -> Image:
    mask = np.zeros((300, 300), np.uint8)
    for shape in shapes:
        cv2.fillPoly(mask, [(shape * 100 + 150).astype("i4")], 255, cv2.LINE_AA)
    return resized(trimmed(mask), GLYPH, GLYPH)


def _disc(x: float, y: float, radius: float) -> Image:
    turn = np.linspace(0, 2 * np.pi, 40)
    return np.asarray(np.c_[x + radius * np.cos(turn), y + radius * np.sin(turn)])


def _mirrored(x: Image, y: Image) -> Image:
    return np.asarray(np.c_[np.r_[x, -x[::-1]], np.r_[y, y[::-1]]])


def cut_suits(dice: Dice) -> list[Image]:
    """Draw a diamond, a heart, a spade and a club."""
    u, t = dice.uniform, np.linspace(0, 1, 30)
    hollow, lobe, taper = u(1, 1.45), u(0.48, 0.56), u(-0.12, 0.2)
    diamond = _mirrored(np.r_[t, t[::-1]] ** hollow, np.r_[-(t[::-1] ** hollow), t**hollow])
    point = _mirrored((0.4 + lobe) * (1 - t) - taper * np.sin(t * np.pi) * t, t * u(1, 1.3) - 0.2)
    heart = [_disc(-0.48, -0.45, lobe), _disc(0.48, -0.45, lobe), point]
    stem = _mirrored(u(0.02, 0.08) + u(0.08, 0.4) * t ** u(2, 4), t * u(1, 1.35) - 0.1)
    # In many packs a club's leaves run together, and only its round top tells it from a spade.
    leaf = u(0.4, 0.6)
    spread = u(0.97, 1.08) - leaf
    leaves = [_disc(0, -spread * u(1, 1.3), leaf), _disc(-spread, 0.22, leaf), _disc(spread, 0.22, leaf)]
    joint = [_disc(0, 0.02, u(0.16, 0.3)), _mirrored(np.array([0.15, 0.05]), np.array([-0.4, 0]))]
    spade = [part * (1, -0.9) - (0, 0.05) for part in heart]
    return [_filled(diamond), _filled(*heart), _filled(*spade, stem), _filled(*leaves, *joint, stem)]


def star(dice: Dice) -> Image:
    """Draw a joker's star: plain, in a ring, or cut out of a disc."""
    mask, turn, kind = np.zeros((GLYPH, GLYPH), np.uint8), np.arange(10) * np.pi / 5, dice.random()
    reach = np.where(np.arange(10) % 2, dice.uniform(15, 22), 43)
    points = np.c_[48 + reach * np.sin(turn), 48 - reach * np.cos(turn)].astype("i4")
    if kind > 0.4:
        cv2.circle(mask, (48, 48), 44, 255, -1 if kind > 0.8 else int(dice.uniform(3, 8)), cv2.LINE_AA)
    return cv2.fillPoly(mask, [points], 0 if kind > 0.8 else 255, cv2.LINE_AA)


def jesters_cap(dice: Dice) -> Image:
    tips = np.array([(-0.95, -0.1), (0, -0.9), (0.95, -0.1)]) + dice.normal(0, 0.12, (3, 2))
    horns = [np.array([(-0.45, 0.55), (tip[0] / 2, tip[1] - 0.15), tip, (0.45, 0.55)]) for tip in tips]
    face = [_disc(0, 0.8, 0.4)] if dice.random() < 0.5 else []
    return _filled(*horns, *(_disc(x, y, 0.16) for x, y in tips), *face)


def rosette(dice: Dice) -> Image:
    """Draw a round ornament, as some jokers have in place of a star."""
    mask, petals, solid = np.zeros((GLYPH, GLYPH), np.uint8), int(dice.integers(4, 9)), dice.random() < 0.6
    cv2.circle(mask, (48, 48), 44, 255, -1 if solid else 6, cv2.LINE_AA)
    reach, radius = dice.uniform(12, 28), int(dice.uniform(5, 13))
    for turn in np.arange(petals) * 2 * np.pi / petals:
        middle = int(48 + reach * np.sin(turn)), int(48 - reach * np.cos(turn))
        cv2.circle(mask, middle, radius, 0 if solid else 255, -1, cv2.LINE_AA)
    return mask
