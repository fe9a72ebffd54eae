"""Small tools for drawing on arrays of pixels."""

from collections.abc import Sequence
from typing import Any, TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

Image = NDArray[Any]
Dice = np.random.Generator
T = TypeVar("T")


def one_of(dice: Dice, choices: Sequence[T] | Image) -> Any:
    return choices[int(dice.integers(len(choices)))]


def any_colour(dice: Dice) -> Image:
    return dice.uniform(0, 255) * dice.uniform(dice.uniform(0, 0.9), 1, 3)


def plain(width: int, height: int, colour: Image) -> Image:
    return cv2.rectangle(np.empty((height, width, 3), np.uint8), (0, 0), (width, height), colour.tolist(), -1)


def trimmed(mask: Image) -> Image:
    x, y, width, height = cv2.boundingRect(mask)
    return mask[y : y + height, x : x + width]


def resized(image: Image, width: float, height: float) -> Image:
    size = max(round(width), 2), max(round(height), 2)
    smaller = size[0] < image.shape[1] and size[1] < image.shape[0]
    return cv2.resize(np.ascontiguousarray(image), size, interpolation=cv2.INTER_AREA if smaller else cv2.INTER_LINEAR)


def paste(image: Image, ink: Image, mask: Image, x: float, y: float) -> None:
    """Lay `ink`, a colour or a picture of the mask's size, through `mask` with its middle at x, y."""
    height, width = mask.shape
    left, top = round(x - width / 2), round(y - height / 2)
    x0, y0, x1, y1 = max(left, 0), max(top, 0), min(left + width, image.shape[1]), min(top + height, image.shape[0])
    if x1 > x0 and y1 > y0:
        inside = np.s_[y0 - top : y1 - top, x0 - left : x1 - left]
        part, weight = image[y0:y1, x0:x1], mask[inside] * np.float32(1 / 255)
        over = np.ascontiguousarray(ink[inside]) if ink.ndim == 3 else plain(x1 - x0, y1 - y0, ink)
        part[:] = cv2.blendLinear(over, part, weight, 1 - weight)


def stamp(image: Image, mask: Image, x: float, y: float, width: float, height: float, ink: Image) -> None:
    paste(image, ink, resized(mask, width, height), x, y)


def stick(image: Image, clip: Image, x: float, y: float, width: float, height: float) -> None:
    """Lay a picture that has an alpha channel."""
    clip = resized(clip, width, height)
    paste(image, clip[..., :3], clip[..., 3], x, y)


def bent(image: Image, dice: Dice, by: float) -> Image:
    """Move a shape's waist and bowls about, as one engraver's differs from another's."""
    knots = np.linspace(0, 1, 4)
    y, x = (
        np.interp(np.linspace(0, 1, n), knots, knots + np.pad(dice.normal(0, by, 2), 1)).astype("f4") * (n - 1)
        for n in image.shape[:2]
    )
    across, down = np.meshgrid(x, y)
    return cv2.remap(np.ascontiguousarray(image), across, down, cv2.INTER_LINEAR)


def scribble(dice: Dice, width: int, height: int, inks: Sequence[Image]) -> Image:
    """Draw outlined patches, hatching and dots, like a court's robes from near by."""
    image = np.full((height, width, 3), 245, np.uint8)
    for _ in range(dice.integers(15, 70)):
        middle, ink = dice.random(2) * (width, height), one_of(dice, inks).tolist()
        points = (middle + dice.normal(0, width / dice.uniform(4, 14), (dice.integers(3, 7), 2))).astype("i4")
        if dice.random() < 0.75:
            cv2.fillPoly(image, [points], ink, cv2.LINE_AA)
            cv2.polylines(image, [points], True, (20, 20, 40), int(dice.integers(1, 3)), cv2.LINE_AA)
        else:
            step = dice.normal(0, 5, 2)
            cv2.polylines(image, [(points[:3] + step * n).astype("i4") for n in range(6)], False, ink, 1, cv2.LINE_AA)
            cv2.circle(image, middle.astype(int).tolist(), int(dice.integers(2, 12)), ink, 2, cv2.LINE_AA)
    return image


def moved(x: float, y: float, angle: float = 0, pivot: tuple[float, float] = (0, 0)) -> Image:
    """The matrix that turns a shape about `pivot`, and puts the pivot at x, y."""
    cos, sin = np.cos(angle), np.sin(angle)
    turn = np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])
    return np.asarray(turn @ np.array([[1, 0, -pivot[0]], [0, 1, -pivot[1]], [0, 0, 1]]))
