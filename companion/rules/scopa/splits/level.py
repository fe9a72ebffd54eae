"""Decide whether two sides can tie a Primiera that is counted by sevens.

A tie needs both sides to hold equally many cards of every rank but the courts. The ranks are dealt one at a time,
keeping every combination of card counts and coin counts that the two sides can reach.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from companion.rules.scopa.primiera import COURTS, PRIME
from companion.rules.scopa.splits.bits import ALL_COINS, Pile
from companion.rules.scopa.splits.limits import Room

# The reachable combinations are the set bits of one integer. A bit's position spells the four counts, and these are
# their place values, for the first side and the second. Taking a card shifts every bit at once.
_COIN = (1, 11)
_CARD = (128, 128 * 27)
#: Half of the 28 cards that count, and every court.
_MOST_CARDS = 26


def can_be_level(rooms: Sequence[Room], pair: Sequence[int], pack: Pile) -> bool:
    """Return whether the two sides in `pair` might tie by sevens within everyone's limits.

    False is certain. True is not, because the other sides are treated as one.
    """
    first, second = (rooms[side] for side in pair)
    rest = [room for side, room in enumerate(rooms) if side not in pair]
    rest_may = 0
    for room in rest:
        rest_may |= room.may
    reached = 1
    for place in range(len(PRIME)):
        rank = (pile >> 4 * place & 15 for pile in (pack, first.may, second.may, rest_may))
        before, reached = reached, 0
        for shift in _shifts_for_rank(*rank, place >= len(COURTS)):
            reached |= before << shift
    all_coins = (pack & ALL_COINS).bit_count()
    coins_left = range(sum(room.fewest_coins for room in rest), sum(room.most_coins for room in rest) + 1)
    cards_left = range(sum(room.fewest for room in rest), sum(room.most for room in rest) + 1)
    coins = sum(
        1 << a * _COIN[0] + b * _COIN[1]
        for a, b in product(*(range(room.fewest_coins, room.most_coins + 1) for room in (first, second)))
        if all_coins - a - b in coins_left
    )
    return any(
        reached >> a * _CARD[0] + b * _CARD[1] & coins
        for a, b in product(*(range(room.fewest, min(room.most, _MOST_CARDS) + 1) for room in (first, second)))
        if pack.bit_count() - a - b in cards_left
    )


@lru_cache(maxsize=1024)
def _shifts_for_rank(cards: int, first: int, second: int, rest: int, level: bool) -> frozenset[int]:
    """Return the shift for each way in which the two sides can share out the cards of one rank.

    The first four arguments have a bit for each suit, with coins lowest: the cards in the pack, and those that the
    first side, the second side and the other sides may take. With `level`, the two sides must take equally many.
    """
    return frozenset(
        a.bit_count() * _CARD[0] + b.bit_count() * _CARD[1] + (a & 1) * _COIN[0] + (b & 1) * _COIN[1]
        for a, b in product(range(16), repeat=2)
        if not (a & b or a & ~first or b & ~second or cards & ~(a | b | rest))
        and (not level or a.bit_count() == b.bit_count())
    )
