"""Invents a French-suited pack, and draws its cards."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from training import glyphs
from training.artwork import GLYPH, LETTERS, Artwork
from training.drawing import Dice, Image, any_colour, bent, one_of, plain, resized, scribble, stamp, stick

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "JK")
TEN, JACK, JOKER = 9, 10, 13
#: A card's height in pixels, as it is drawn.
HEIGHT = 448
_FOUR = [(x, y) for x in (-1.0, 1.0) for y in (-1.0, 1.0)]
_SIX = [*_FOUR, (-1, 0), (1, 0)]
_EIGHT = _FOUR + [(x, y / 3) for x, y in _FOUR]
_PIPS: list[list[tuple[float, float]]] = [
    [(0, 0)],
    [(0, -1), (0, 1)],
    [(0, -1), (0, 0), (0, 1)],
    _FOUR,
    [*_FOUR, (0, 0)],
    _SIX,
    [*_SIX, (0, -0.5)],
    [*_SIX, (0, -0.5), (0, 0.5)],
    [*_EIGHT, (0, 0)],
    [*_EIGHT, (0, -2 / 3), (0, 2 / 3)],
]
#: The white, red, yellow, blue and black of the courts in the artwork, and what printers put in their place.
_COURT_INKS = np.array([(250, 250, 250), (255, 0, 0), (255, 204, 68), (68, 68, 255), (0, 0, 0)])
_PRINTED_INKS = np.array([(250, 250, 250), (200, 30, 40), (220, 185, 50), (30, 50, 110), (25, 25, 30)])


@dataclass(frozen=True)
class Part:
    """One glyph of a corner index, placed from the middle of the rank: `x` towards the card's middle, `y` down."""

    mask: Image
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Index:
    """A corner index, in its card's pixels."""

    x: float
    y: float
    #: The rank's height, which is negative at the top of the card, where up is towards smaller y.
    up: float
    #: The middle, width and height of the rank, and of the suit or the rest of a joker's word.
    boxes: tuple[tuple[float, float, float, float], ...]


@dataclass(frozen=True)
class Face:
    """A card as it lies. A back has no indices."""

    image: Image
    rounding: int
    indices: tuple[Index, ...] = ()
    rank: int = -1
    suit: int = -1

    @cached_property
    def levels(self) -> list[Image]:
        """The card with its outline as alpha, at full size and then halved three times."""
        height, width = self.image.shape[:2]
        outline, r = np.zeros((height, width), np.uint8), self.rounding
        inner = np.array([(r, r), (width - r - 1, r), (width - r - 1, height - r - 1), (r, height - r - 1)], "i4")
        cv2.polylines(cv2.fillPoly(outline, [inner], 255), [inner], True, 255, 2 * r - 3, cv2.LINE_AA)
        levels = [cv2.insertChannel(outline, cv2.cvtColor(self.image, cv2.COLOR_RGB2RGBA), 3)]
        for _ in range(3):
            levels.append(cv2.resize(levels[-1], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        return levels


class Pack:
    """A maker's choices: the lettering, the inks, and where everything goes."""

    def __init__(self, art: Artwork, dice: Dice) -> None:
        u = dice.uniform
        self.art, self.dice, self.width, self.rounding = art, dice, int(HEIGHT * u(0.6, 0.75)), int(u(10, 26))
        #: The height of a rank. One pack in six has giant indices.
        self.size = HEIGHT * (u(0.052, 0.125) if u() < 0.84 else u(0.125, 0.2))
        self.fonts = dice.integers(len(art.letters), size=3)
        self.narrow, self.weight, self.boxy = u(0.55, 1.25), u(-2, 8), u(0, 1) * (u() < 0.5)
        self.engraving = (u(0.5, 1), u(8, 25), u(0, 0.65) * (u() < 0.4)) if u() < 0.45 else None
        suits, bleed = glyphs.cut_suits(dice) if u() < 0.6 else one_of(dice, art.suits), 0.3 + 5 * u() ** 2
        self.suits = [glyphs.bled(bent(mask, dice, 0.025), bleed) for mask in suits]
        self.suit_height, self.suit_width, self.gap = u(0.48, 1.08), u(0.68, 1.12), u(0.04, 0.42)
        self.suit_beside = u() < 0.04
        self.x, self.y = self.size * u(0.4, 0.6) + HEIGHT * u(0.002, 0.04), self.size / 2 + HEIGHT * u(0.02, 0.065)
        self.sides = (-1, 1) if u() < 0.55 else (-1,)
        self.paper, black = u(228, 255) - np.array([0, u(0, 8), u(0, 30) * u()]), u(0, 60) + u(0, 14, 3)
        red = np.array([u(140, 250), u(0, 70), u(0, 70)])
        if u() < 0.03:
            self.paper, black, red = u(15, 45) + u(0, 8, 3), np.full(3, u(170, 235)), np.array([220, u(30, 180), 40])
        self.inks = [red, red, black, black]
        self.pip, self.reach = HEIGHT * u(0.12, 0.21), u(0.24, 0.36)
        self.inset = int(np.clip(self.x + self.size * u(0.3, 0.65), self.width * 0.1, self.width * 0.3))
        self.framed, self.tinted, self.english_courts = u() < 0.7, u() < 0.1, u() < 0.55
        #: The letters of the ace and the courts: English mostly, else German or French.
        self.letters = dict(
            zip("AJQK", dice.choice(["AJQK", "1JQK", "ABDK", "1VDR"], p=[0.86, 0.03, 0.06, 0.05]), strict=True)
        )

    def face(self, rank: int, suit: int) -> Face:
        image, ink = plain(self.width, HEIGHT, self.paper), self.inks[suit]
        top = int(min(self.inset * self.dice.uniform(0.6, 1.3), HEIGHT * 0.2))
        panel = image[top:-top, self.inset : -self.inset]
        if self.tinted:
            panel[:] = self.paper * (1, 0.96, 0.72)
        if rank >= JACK:
            self._court(panel, rank, suit)
        else:
            self._pips(image, rank, suit)
        size, parts = self._jokers_index(image, ink) if rank == JOKER else (self.size, self._index(rank, suit))
        # A word along the top reads from the left, so it has two corners only. Other jokers need not follow the pack.
        sides = self.sides if rank < JOKER or self.dice.random() < 0.7 else (-1, 1)
        indices = []
        for flip in (1, -1):
            for side in sides[: 1 if rank == JOKER and parts[-1].x else 2]:
                x, y = (
                    self.width / 2 + flip * side * (self.width / 2 - self.x),
                    HEIGHT / 2 - flip * (HEIGHT / 2 - self.y),
                )
                boxes = [(x - flip * side * part.x, y + flip * part.y, part.width, part.height) for part in parts]
                for part, box in zip(parts, boxes, strict=True):
                    stamp(image, part.mask[::flip, ::flip], *box, ink)
                indices.append(Index(x, y, -flip * size, tuple(boxes[:2])))
        return Face(image, self.rounding, tuple(indices), rank, -1 if rank == JOKER else suit)

    def back(self) -> Face:
        dice, image, side = self.dice, plain(self.width, HEIGHT, self.paper), int(self.dice.uniform(14, 80))
        tile = resized(scribble(dice, 80, 80, [any_colour(dice), self.paper]), side, side)
        if dice.random() < 0.5:
            tile[:] = any_colour(dice) * dice.random()
            stamp(tile, one_of(dice, self.suits), side / 2, side / 2, side * 0.6, side * 0.7, self.paper)
        edge = int(dice.uniform(1, 22))
        panel = image[edge:-edge, edge:-edge]
        panel[:] = np.tile(np.vstack([tile, tile[::-1]]), (16, 24, 1))[: panel.shape[0], : panel.shape[1]]
        if dice.random() < 0.4:
            stick(image, one_of(dice, self.art.clips), self.width / 2, HEIGHT / 2, self.width * 0.7, HEIGHT * 0.5)
            self._small_print(image, HEIGHT * 0.8, any_colour(dice))
        return Face(image, self.rounding)

    def _letter(self, letter: str) -> tuple[Image, float]:
        dice = self.dice
        if self.engraving and letter in glyphs.ENGRAVED and dice.random() < 0.85:
            return bent(glyphs.engraved(letter, dice, *self.engraving), dice, 0.02), dice.uniform(0.65, 0.9)
        font, n = self.fonts[0] if dice.random() < 0.7 else one_of(dice, self.fonts), LETTERS.index(letter)
        mask = bent(glyphs.boxy(self.art.letters[font][n], self.boxy), dice, 0.025)
        return glyphs.weighted(mask, self.weight * (0.4 if letter == "I" else 1)), self.art.ratios[font][n]

    def _ten(self) -> Image:
        u = self.dice.uniform
        zero, (one, ratio) = self._letter("0" if u() < 0.7 else "O")[0], self._letter("1" if u() < 0.7 else "I")
        bar = np.full((GLYPH, int(u(9, 24))), 255, np.uint8)
        one = bar if u() < 0.45 else resized(one, max(GLYPH * min(ratio, 0.55) * 0.8, 12), GLYPH)
        return np.hstack([one, np.zeros((GLYPH, int(u(4, 18))), np.uint8), resized(zero, u(42, 72), GLYPH)])

    def _index(self, rank: int, suit: int) -> list[Part]:
        size = self.size
        if rank == TEN:
            mask, width = self._ten(), min(size * self.dice.uniform(0.65, 1.3), self.x * 1.85)
        else:
            mask, ratio = self._letter(self.letters.get(RANKS[rank], RANKS[rank]))
            width = size * float(np.clip(ratio * self.narrow, 0.4, 1.05))
        height = size * self.suit_height
        wide = height * self.suit_width * (0.9 if suit == 0 else 1)
        x, y = ((width + wide) / 2 + size * 0.08, 0) if self.suit_beside else (0, size * (0.5 + self.gap) + height / 2)
        return [Part(mask, 0, 0, width, size), Part(self.suits[suit], x, y, wide, height)]

    def _jokers_index(self, image: Image, ink: Image) -> tuple[float, list[Part]]:
        """Return the height that stands for a rank's, and the parts. Print any other word on `image`."""
        dice, u, kind = self.dice, self.dice.uniform, self.dice.random()
        size = min(self.size * u(0.7, 1.8), self.x * 1.9, self.y * 1.9)
        sign = one_of(dice, [glyphs.star, glyphs.star, glyphs.star, glyphs.jesters_cap, glyphs.rosette])(dice)
        letters = [self._letter(letter) for letter in ("JOLLY" if u() < 0.2 else "JOKER")]
        height = min(self.size * u(0.5, 0.95), HEIGHT * 0.09)
        widths = [height * min(ratio * max(self.narrow, 0.75), 1.15) for _, ratio in letters]
        along = np.cumsum(widths) - np.array(widths) / 2 + np.arange(5) * height * u(0.05, 0.3)
        if kind < 0.42:
            y = self.y if u() < 0.5 else HEIGHT * u(0.15, 0.45)
            for (mask, _), x, width in zip(letters, along - along.mean(), widths, strict=True):
                for flip in (1, -1) * bool(kind < 0.2 and np.ptp(along) + height < self.width - 2 * self.x - size):
                    stamp(
                        image,
                        mask[::flip, ::flip],
                        self.width / 2 + flip * x,
                        HEIGHT / 2 - flip * (HEIGHT / 2 - y),
                        width,
                        height,
                        ink,
                    )
            return size, [Part(sign, 0, 0, size, size)]
        if kind < 0.46:
            return size, [Part(letters[0][0], 0, 0, size * 0.6, size), Part(sign, 0, size, size * 0.8, size * 0.8)]
        if kind < 0.54:
            parts = [Part(mask, along[n] - along[0], 0, widths[n], height) for n, (mask, _) in enumerate(letters)]
        elif kind < 0.65:
            turns = one_of(dice, (-1, -1, 1))
            turned = [np.rot90(mask, turns) for mask, _ in letters][::-turns]
            parts = [Part(mask, 0, n * height * 0.85, height, height * 0.72) for n, mask in enumerate(turned)]
        else:
            step, first = (
                height * u(1.05, 1.5),
                [(sign if u() < 0.75 else self._letter("$")[0], height)] * (kind < 0.78),
            )
            column = first + [(mask, width) for (mask, _), width in zip(letters, widths, strict=True)]
            parts = [Part(mask, 0, n * step, width, height) for n, (mask, width) in enumerate(column)]
        return height * 1.3, parts

    def _pips(self, image: Image, rank: int, suit: int) -> None:
        u, ink, middle = self.dice.uniform, self.inks[suit], self.width / 2
        pip = min(self.pip, (self.width - 2 * self.inset) / 2.1) * (u(1, 3) if rank == 0 else 1)
        for x, y in _PIPS[rank]:
            across = middle + x * (middle - self.inset - pip * self.suit_width * 0.48)
            mask = self.suits[suit][::-1] if y > 0 else self.suits[suit]
            stamp(image, mask, across, HEIGHT * (0.5 + y * self.reach), pip * self.suit_width, pip, ink)
        if rank == 0 and u() < 0.5:
            ornament = cv2.Canny(one_of(self.dice, self.art.clips), 60, 160)
            stamp(image, ornament, middle, HEIGHT / 2, pip * 0.8, pip * 0.8, self.paper)
            stamp(image, ornament, middle, HEIGHT * u(0.3, 0.5), self.width * 0.55, self.width * 0.55, ink)
            for line in range(self.dice.integers(1, 4)):
                self._small_print(image, HEIGHT * (0.72 + line * 0.06), ink)

    def _small_print(self, image: Image, y: float, ink: Image) -> None:
        font, count = one_of(self.dice, self.art.letters), int(self.dice.integers(3, 11))
        height = min(self.dice.uniform(9, 28), self.width * 0.65 / count)
        for n in range(count):
            x = self.width / 2 + (n - count / 2 + 0.5) * height * 0.85
            stamp(image, one_of(self.dice, font), x, y, height * 0.7, height, ink)

    def _court(self, panel: Image, rank: int, suit: int) -> None:
        dice, u, (height, width) = self.dice, self.dice.uniform, panel.shape[:2]
        if rank < JOKER and self.english_courts:
            picture = resized(self._english_court(rank, suit), width, height)
        else:
            picture = np.full_like(panel, 255)
            if u() < 0.6:
                robes = scribble(dice, width, height, [*_PRINTED_INKS[1:], any_colour(dice), any_colour(dice)])
                shape = resized(one_of(dice, self.art.clips)[..., 3], width, height)
                picture = np.where(shape[..., None] > (127 if u() < 0.7 else -1), robes, picture)
            for _ in range(dice.integers(1, 4)):
                size = width * u(0.5, 1.1), height * u(0.4, 0.9)
                stick(picture, one_of(dice, self.art.clips), width * u(0.4, 0.6), height * u(0.3, 0.5), *size)
            if rank < JOKER:
                pip = min(self.pip * u(0.6, 1), width * 0.4)
                x = pip * 0.6 if u() < 0.7 else width - pip * 0.6
                stamp(picture, self.suits[suit], x, pip * 0.65, pip * self.suit_width, pip, self.inks[suit])
                picture[-(height // 2) :] = picture[: height // 2][::-1, ::-1]
        panel[:] = cv2.multiply(picture, (*np.maximum(self.paper, 160) / 255, 0))
        if self.framed and (rank < JOKER or u() < 0.3):
            cv2.rectangle(panel, (0, 0), (width - 1, height - 1), u(0, 130, 3).tolist(), int(u(1, 5)))

    def _english_court(self, rank: int, suit: int) -> Image:
        dice = self.dice
        court = self.art.courts[3 * suit + (rank - JACK if dice.random() < 0.3 else dice.integers(3))]
        court = bent(court[3:-3, 3:-3][:, :: one_of(dice, (1, -1))], dice, 0.05)
        if dice.random() < 0.25:
            return court
        nearest = np.abs(court[::2, ::2, None].astype("i2") - _COURT_INKS.astype("i2")).sum(-1).argmin(-1)
        inks = _PRINTED_INKS + np.pad(dice.normal(0, 20, (4, 3)), ((1, 0), (0, 0)))
        if dice.random() < 0.3:
            inks = inks[[0, *dice.permutation(4) + 1]]
        return np.asarray(inks.clip(0, 255).astype("u1")[nearest])
