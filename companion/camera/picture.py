"""What `static/camera/corners.js` reports of a picture. It holds no pixels."""

from dataclasses import dataclass
from typing import Annotated

from annotated_types import Interval, Len, MaxLen

#: Two whole packs with four indices have 432 corners, but no picture shows so many at a size that can be read.
MOST_CORNERS = 240
MOST_PAIRS = 600

Chance = Annotated[float, Interval(ge=0, le=1)]
Pixels = Annotated[float, Interval(ge=-100_000, le=100_000)]
Number = Annotated[int, Interval(ge=0, lt=MOST_CORNERS)]
Point = tuple[Pixels, Pixels]


@dataclass(frozen=True)
class Corner:
    """One corner index: a rank with its suit, or a joker's sign."""

    #: The middle of the rank.
    at: Point
    #: From the foot of the rank to its head.
    up: Point
    #: From the rank to the same place in the card's other top corner, and in the corner below.
    across: Point
    down: Point
    #: How sure the finder was that this is a corner.
    found: Chance
    #: The chances of ace to king, of a joker, and that this is no corner after all.
    ranks: Annotated[tuple[Chance, ...], Len(15, 15)]
    #: The chances of diamonds, hearts, spades and clubs.
    suits: Annotated[tuple[Chance, ...], Len(4, 4)]
    #: The chance that something hides a good part of the rank or the suit.
    covered: Chance

    @property
    def height(self) -> float:
        return abs(complex(*self.up))

    @property
    def belief(self) -> float:
        """How far the finder and the reader both take this for a corner. Even a perfect one has only about 0.85."""
        return self.found * (1 - self.ranks[-1])

    @property
    def clarity(self) -> float:
        """How much to trust this reading, against that of another corner of the card."""
        return self.found * max(self.ranks[:-1]) * (1 - self.covered / 2)


@dataclass(frozen=True)
class Picture:
    width: Annotated[int, Interval(ge=1, le=100_000)]
    height: Annotated[int, Interval(ge=1, le=100_000)]
    #: How bright the brightest hundredth of the picture is, from 0 to 1.
    light: Chance
    corners: Annotated[tuple[Corner, ...], MaxLen(MOST_CORNERS)]
    #: Two corners, by their places in `corners`, and the chance that they are on one card. No other two can be.
    pairs: Annotated[tuple[tuple[Number, Number, Chance], ...], MaxLen(MOST_PAIRS)]
