"""Decides which corners of a picture are on one card, from what the judge said of each pair."""

from collections.abc import Iterable, Sequence
from itertools import combinations, product
from math import log
from statistics import fmean

from companion.camera.picture import Corner, Picture, Point

#: Corners, by their places in `Picture.corners`.
Group = tuple[int, ...]

#: All evidence is the logarithm of the odds that two corners are on one card. The judge's is kept within this.
MOST_EVIDENCE = 7.0
#: What reading alike adds. The judge learnt from scenes in which equal cards lie together far more often than in play.
ALIKE = 2.5
#: What is taken away when the finder sees the same corner in both, such as two top left ones.
SAME_CORNER = 4.0
#: Evidence that is nearer to zero than this cannot tell one card from two.
UNDECIDED = 1.5
MOST_INDICES = 4


class Pairs:
    """The evidence on each pair of a picture's corners."""

    def __init__(self, picture: Picture) -> None:
        corners = dict(enumerate(picture.corners))
        self._evidence = {
            frozenset((one, other)): _evidence(corners[one], corners[other], chance)
            for one, other, chance in picture.pairs
            if one != other and one in corners and other in corners
        }

    def grouped(self, corners: Iterable[int]) -> list[Group]:
        """Join corners into cards, the likeliest pair first."""
        group_of: dict[int, Group] = {n: (n,) for n in corners}
        for pair in sorted(self._evidence, key=self._evidence.__getitem__, reverse=True):
            groups = {group_of.get(n, ()) for n in pair}
            if len(groups) == 2 and all(groups):
                one, other = sorted(groups)
                if self._for_joining(one, other) > 0:
                    group_of |= dict.fromkeys(one + other, one + other)
        return sorted(set(group_of.values()))

    def count_in_doubt(self, group: Group, groups: Sequence[Group]) -> bool:
        """Whether a card may be two, or may be one with another of `groups`."""
        may_be_two = len(group) > 1 and self._mean(combinations(group, 2)) < UNDECIDED
        return may_be_two or any(self._for_joining(group, other) > -UNDECIDED for other in groups if other != group)

    def _for_joining(self, one: Group, other: Group) -> float:
        return self._mean(product(one, other)) if len(one + other) <= MOST_INDICES else -MOST_EVIDENCE

    def _mean(self, pairs: Iterable[tuple[int, int]]) -> float:
        return fmean(self._evidence.get(frozenset(pair), -MOST_EVIDENCE) for pair in pairs)


def _evidence(one: Corner, other: Corner, chance: float) -> float:
    judged = max(-MOST_EVIDENCE, min(log((chance + 1e-6) / (1 - chance + 1e-6)), MOST_EVIDENCE))
    is_same_corner = _go_the_same_way(one.up, other.up) and _go_the_same_way(one.across, other.across)
    return judged + ALIKE * _chance_alike(one, other) - SAME_CORNER * is_same_corner


def _go_the_same_way(one: Point, other: Point) -> bool:
    return one[0] * other[0] + one[1] * other[1] > 0


def _chance_alike(one: Corner, other: Corner) -> float:
    *ranks, joker, _nothing = (mine * theirs for mine, theirs in zip(one.ranks, other.ranks, strict=True))
    return joker + sum(ranks) * sum(mine * theirs for mine, theirs in zip(one.suits, other.suits, strict=True))
