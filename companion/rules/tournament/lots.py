"""Draw lots in a way that gives the same order on every machine and in every release."""

from collections.abc import Iterable
from hashlib import sha256


def by_lot(entrants: Iterable[int], lot: int, seeds: int = 0) -> list[int]:
    """Shuffle entrants by the seed `lot`. Entrants numbered below `seeds` keep their order, ahead of the rest."""
    return sorted(entrants, key=lambda each: (min(each, seeds), sha256(f"{lot}/{each}".encode()).digest()))
