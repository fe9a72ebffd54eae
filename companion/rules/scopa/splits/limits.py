"""Describe what each side may hold, and deal the pack within those limits."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

from companion.rules.scopa.splits.bits import ALL_CARDS, ALL_COINS, Pile, Split, worst_first

#: The two kinds of count that can be limited. `COUNTED` gives the cards that each kind counts.
CARDS, COINS = 0, 1
COUNTED = {CARDS: ALL_CARDS, COINS: ALL_COINS}


class Room(NamedTuple):
    """One side's limits: the cards that it must hold (`has`), the cards that it `may` hold, and its counts."""

    has: Pile
    may: Pile
    fewest: int
    most: int
    fewest_coins: int
    most_coins: int


@dataclass(slots=True)
class Limits:
    """The limits on every side's pile. The methods that narrow them work in place and return `self`, for chaining."""

    pack: Pile
    #: For each side, the cards that it may hold.
    may: list[Pile]
    #: The bounds on the counts, indexed by `CARDS` or `COINS` and then by side.
    fewest: list[list[int]]
    most: list[list[int]]

    @classmethod
    def none(cls, pack: Pile, sides: int) -> Self:
        """Return limits that allow every split of the pack."""
        most = [[(pack & counted).bit_count()] * sides for counted in COUNTED.values()]
        return cls(pack, [pack] * sides, [[0] * sides, [0] * sides], most)

    def copy(self) -> "Limits":
        return Limits(self.pack, self.may[:], [row[:] for row in self.fewest], [row[:] for row in self.most])

    def give(self, side: int, cards: Pile) -> Self:
        """Make `side` hold the cards, by denying them to every other side."""
        self.may = [may if other == side else may & ~cards for other, may in enumerate(self.may)]
        return self

    def deny(self, side: int, cards: Pile) -> Self:
        """Forbid `side` to hold any of the cards."""
        self.may[side] &= ~cards
        return self

    def at_least(self, kind: int, side: int, count: int) -> Self:
        self.fewest[kind][side] = max(self.fewest[kind][side], count)
        return self

    def at_most(self, kind: int, side: int, count: int) -> Self:
        self.most[kind][side] = min(self.most[kind][side], count)
        return self

    def rooms(self) -> list[Room]:
        """Return each side's limits, narrowed by what the other sides must take and can take."""
        seen = shared = 0
        for may in self.may:
            shared |= seen & may
            seen |= may
        rows = []
        for kind, counted in COUNTED.items():
            total = (self.pack & counted).bit_count()
            low = [
                max(n, (m & counted & ~shared).bit_count()) for n, m in zip(self.fewest[kind], self.may, strict=True)
            ]
            high = [min(n, (m & counted).bit_count()) for n, m in zip(self.most[kind], self.may, strict=True)]
            spare, slack = total - sum(low), sum(high) - total
            rows.append([(max(lo, hi - slack), min(hi, lo + spare)) for lo, hi in zip(low, high, strict=True)])
        return [Room(may & ~shared, may, *cards, *coins) for may, cards, coins in zip(self.may, *rows, strict=True)]


def deal(limits: Limits, near: Split) -> Split | None:
    """Return a split within the limits, made from the split `near` by passing cards, or None if there is none.

    This is a flow problem with lower bounds. Node `side` stands for a side's coins, node `sides + side` for its whole
    pile, and the last node for the pack. A count that is out of bounds is mended along a path that puts no other count
    out of bounds. If there is no such path, no split meets the limits.
    """
    sides = len(near)
    piles = [pile & may for pile, may in zip(near, limits.may, strict=True)]
    for card in worst_first(limits.pack - sum(piles)):
        takers = [side for side in range(sides) if limits.may[side] & card]
        if not takers:
            return None
        piles[min(takers, key=lambda side: piles[side].bit_count())] |= card
    for kind in (COINS, CARDS):
        for side, (fewest, most) in enumerate(zip(limits.fewest[kind], limits.most[kind], strict=True)):
            if fewest > most:
                return None
            inner, outer = (side, sides + side) if kind == COINS else (sides + side, 2 * sides)
            while not fewest <= (count := (piles[side] & COUNTED[kind]).bit_count()) <= most:
                if not _pass_along(limits, piles, *((outer, inner) if count < fewest else (inner, outer))):
                    return None
    return tuple(piles)


def _pass_along(limits: Limits, piles: list[Pile], start: int, end: int) -> bool:
    """Find a shortest path from `start` to `end` and pass cards along it. Return False if there is no path."""
    came_from, queue = {start: (start, 0)}, [start]
    for node in queue:
        for onward, card in _steps(limits, piles, node):
            if onward in came_from:
                continue
            came_from[onward] = node, card
            queue.append(onward)
            if onward == end:
                while end != start:
                    giver, card = came_from[end]
                    piles[giver % len(piles)] ^= card
                    piles[end % len(piles)] ^= card
                    end = giver
                return True
    return False


def _steps(limits: Limits, piles: list[Pile], node: int) -> Iterator[tuple[int, Pile]]:
    """Yield each node that a path can reach from `node`, with the card that the step passes, or 0 for no card.

    A side passes its worst card, so that its Primiera changes as little as possible.
    """
    sides = len(piles)
    if node == 2 * sides:
        yield from ((sides + s, 0) for s, pile in enumerate(piles) if pile.bit_count() > limits.fewest[CARDS][s])
        return
    side = node % sides
    coins = piles[side] & ALL_COINS
    if node < sides:
        spare = coins
        if coins.bit_count() < limits.most[COINS][side]:
            yield sides + side, 0
    else:
        spare = piles[side] ^ coins
        if piles[side].bit_count() < limits.most[CARDS][side]:
            yield 2 * sides, 0
    for other, may in enumerate(limits.may):
        if cards := spare & may:
            yield node - side + other, cards & -cards
    if node >= sides and coins.bit_count() > limits.fewest[COINS][side]:
        yield side, 0
