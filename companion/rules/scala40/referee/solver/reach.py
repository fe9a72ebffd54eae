"""Work out every part of a hand that can be put down, all at once.

This is a subset-sum table kept in the bits of one integer. A part of the hand is a mixed-radix number, with one digit
for each piece (how many copies are down) and a top digit for the jokers put down less the jokers freed. A set of parts
is an integer with the bits at those numbers set, so one mask and one shift apply a move to every part in the set.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate
from operator import mul
from typing import Generic, NamedTuple, TypeVar

from companion.rules.scala40.referee.solver.effort import Effort

What = TypeVar("What")


class Use(NamedTuple, Generic[What]):
    """The effect of one choice on the hand. `what` is the caller's own description of the choice."""

    pieces: tuple[int, ...]
    #: Jokers put down, less jokers freed.
    jokers: int
    what: What


class Reach(Generic[What]):
    """The set of parts that can be put down. It starts with the empty part, and `allow_one_of` adds to it.

    `counts` has the copies of each piece, `wild` the jokers in the hand, and `freeable` the jokers that swaps could
    free.
    """

    def __init__(self, counts: Sequence[int], wild: int, freeable: int, effort: Effort) -> None:
        self._counts, self._freeable, self._effort = counts, freeable, effort
        *self._weights, self._size = accumulate((count + 1 for count in counts), mul, initial=1)
        # A joker may be put down before the choice that frees it is considered, so the digit runs over on both sides.
        self._bits = self._size * (wild + 2 * freeable + 1)
        self._everything = (1 << self._bits) - 1
        self._has_a_copy_left = [self._parts_with_fewer(count, piece) for piece, count in enumerate(counts)]
        self._parts = 1 << self.part((), 0)
        self._history: list[tuple[int, Sequence[Use[What]]]] = []

    def part(self, pieces: Iterable[int], jokers: int) -> int:
        """Return the number of the part that has these pieces and this net count of jokers down."""
        return self.offset(pieces, jokers + self._freeable)

    def offset(self, pieces: Iterable[int], jokers: int) -> int:
        """Return how much a part's number grows when these pieces and jokers are put down too."""
        return sum(self._weights[piece] for piece in pieces) + jokers * self._size

    def holds(self, part: int) -> set[int]:
        """Return the pieces of which a part has at least one copy."""
        return {piece for piece, count in enumerate(self._counts) if part // self._weights[piece] % (count + 1)}

    def allow_one_of(self, uses: Sequence[Use[What]]) -> None:
        """Add every part that can be made from a part already in the set by exactly one of these uses."""
        self._effort.spend(len(uses))
        before = after = self._parts
        for use in uses:
            able = before
            for piece in use.pieces:
                able &= self._has_a_copy_left[piece]
            offset = self.offset(use.pieces, use.jokers)
            after |= able << offset if offset >= 0 else able >> -offset
        after &= self._everything
        if after != before:
            self._history.append((before, uses))
            self._parts = after

    def __contains__(self, part: int) -> bool:
        return 0 <= part < self._bits and bool(self._lookup[part >> 3] >> (part & 7) & 1)

    def find(self, cards: int, jokers: int, using: int | None = None) -> int | None:
        """Return a part in the set with this many pieces and net jokers down, including the piece `using`, or None."""
        if not 0 <= cards < len(self._by_size) or jokers < -self._freeable:
            return None
        base = self.part((), jokers)
        found = self._parts >> base & self._by_size[cards]
        if found and using is not None:
            found &= ~self._parts_with_fewer(1, using)
        # The highest bit is the part with the highest cards.
        return base + found.bit_length() - 1 if found else None

    def explain(self, part: int) -> list[What]:
        """Return choices that put this part down, preferring the choices that were allowed first."""
        chosen = []
        for before, uses in reversed(self._history):
            if before >> part & 1:
                continue
            held = self.holds(part)
            for use in uses:
                earlier = part - self.offset(use.pieces, use.jokers)
                if held.issuperset(use.pieces) and earlier >= 0 and before >> earlier & 1:
                    chosen.append(use.what)
                    part = earlier
                    break
        return chosen[::-1]

    # These two are read only once every choice has been allowed.
    @cached_property
    def _lookup(self) -> bytes:
        """The set as bytes, so that testing one part does not shift the whole integer."""
        return self._parts.to_bytes(self._bits // 8 + 1, "little")

    @cached_property
    def _by_size(self) -> list[int]:
        """For each number of pieces, the set of all parts of that size, ignoring jokers."""
        sizes = [1]
        for weight, count in zip(self._weights, self._counts, strict=True):
            grown = [0] * (len(sizes) + count)
            for size, parts in enumerate(sizes):
                for taken in range(count + 1):
                    grown[size + taken] |= parts << taken * weight
            sizes = grown
        return sizes

    def _parts_with_fewer(self, count: int, piece: int) -> int:
        """Return the set of all parts that have fewer than `count` copies of the piece down."""
        weight = self._weights[piece]
        parts, period = (1 << weight * count) - 1, weight * (self._counts[piece] + 1)
        while period < self._bits:
            parts |= parts << period
            period *= 2
        return parts & self._everything
