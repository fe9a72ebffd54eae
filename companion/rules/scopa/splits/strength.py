"""Measure a pile's strength in the Primiera as one number, and bound the strength that a side's limits allow.

`ByPoints` and `BySevens` have the same methods, one class for each way of counting the Primiera.
"""

from functools import lru_cache

from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.splits.bits import (
    ALL_COINS,
    ALL_COURTS,
    SUITS,
    Pile,
    Scale,
    scale_under,
    top,
    worst_first,
)
from companion.rules.scopa.splits.limits import Room


class ByPoints:
    """Strength as the sum of the best card in each suit. With `all_suits`, a pile that lacks a suit cannot compete."""

    def __init__(self, all_suits: bool, scale: Scale) -> None:
        self.all_suits, self._scale = all_suits, scale

    def of(self, pile: Pile) -> int:
        """Return the pile's strength, or 0 if the pile cannot compete."""
        primes = _primes(pile, self._scale)
        return 0 if self.all_suits and 0 in primes else sum(primes)

    def most(self, room: Room) -> int:
        """Return an upper bound on the strength of a pile within these limits."""
        held, wanted = _primes(room.has, self._scale), _primes(room.may, self._scale)
        coins = (room.has & ALL_COINS).bit_count()
        spare = room.most - room.has.bit_count()
        if coins >= room.most_coins:
            wanted[0] = held[0]
        if self.all_suits and (0 in wanted or held.count(0) > spare):
            return 0
        coin, *others = (best - now for best, now in zip(wanted, held, strict=True))
        others = sorted(others, reverse=True)[: max(0, spare - max(0, room.fewest_coins - coins))]
        return sum(held) + sum(sorted([coin, *others], reverse=True)[:spare])

    def least(self, room: Room) -> int:
        """Return a lower bound on the strength of a pile within these limits."""
        return _least_points(room, self.all_suits, self._scale)

    def gains(self, pile: Pile) -> Pile:
        """Return the cards that would make the pile stronger."""
        return sum(
            suit & self._scale.better[prime] for suit, prime in zip(SUITS, _primes(pile, self._scale), strict=True)
        )

    def losses(self, pile: Pile, kept: Pile) -> Pile:
        """Return the cards of which the pile must lose one to get weaker, given that it keeps the cards `kept`."""
        return sum(top(pile & suit & self.gains(kept)) for suit in SUITS)


class BySevens:
    """Strength as the number of 7s, then of 6s, and so on.

    Each rank's count is one hexadecimal digit, with the 7s highest, so comparing two strengths compares rank by rank.
    """

    all_suits = False

    def of(self, pile: Pile) -> int:
        pile &= ~ALL_COURTS
        # Count the set bits in every group of four at once: first in pairs, then in pairs of pairs.
        pairs = pile - (pile >> 1 & 0x5555555555)
        return (pairs & 0x3333333333) + (pairs >> 2 & 0x3333333333)

    def most(self, room: Room) -> int:
        return self.of(_filled(room, [*worst_first(room.may ^ room.has)][::-1], room.most))

    def least(self, room: Room) -> int:
        return self.of(_filled(room, [*worst_first(room.may ^ room.has)], room.fewest))

    def gains(self, pile: Pile) -> Pile:
        return ~pile & ~ALL_COURTS

    def losses(self, pile: Pile, kept: Pile) -> Pile:
        return pile & ~kept & ~ALL_COURTS


Strength = ByPoints | BySevens


def strength_under(rules: ScopaRules) -> Strength:
    return BySevens() if rules.primiera == "sevens" else ByPoints(rules.primiera_needs_all_suits, scale_under(rules))


def _primes(pile: Pile, scale: Scale) -> list[int]:
    """Return what the pile's best card in each suit is worth, with coins first and 0 for a missing suit."""
    return [scale.of_top[(pile & suit).bit_length()] for suit in SUITS]


def _filled(room: Room, offered: list[Pile], size: int) -> Pile:
    """Fill a side's pile up to `size` from the cards offered, in their order, taking first the coins that it needs."""
    pile = room.has
    for card in offered:
        if card & ALL_COINS and (pile & ALL_COINS).bit_count() < room.fewest_coins:
            pile |= card
    for card in offered:
        if pile.bit_count() >= size:
            break
        if not card & ALL_COINS or (pile & ALL_COINS).bit_count() < room.most_coins:
            pile |= card
    return pile


@lru_cache(maxsize=1024)
def _least_points(room: Room, all_suits: bool, scale: Scale) -> int:
    """Return the lowest sum that a pile within these limits can have.

    A large pile cannot hold only low cards. Going suit by suit, `sums` keeps the lowest sum for each number of cards.
    """
    suits = [_most_cards_by_best(room.has & suit, room.may & suit, scale) for suit in SUITS]
    suits[0] = {prime: min(size, room.most_coins) for prime, size in suits[0].items() if size >= room.fewest_coins}
    largest = [max(sizes.values(), default=0) for sizes in suits]
    if all_suits and any(
        0 in sizes and sum(largest) - n >= room.fewest for sizes, n in zip(suits, largest, strict=True)
    ):
        return 0
    sums, still = {0: 0}, sum(largest)
    for sizes, most in zip(suits, largest, strict=True):
        still -= most
        before, sums = sums, {}
        for count, points in before.items():
            for prime, size in sizes.items():
                if count + size + still >= room.fewest and (prime or not all_suits):
                    reached = min(count + size, room.fewest)
                    sums[reached] = min(sums.get(reached, points + prime), points + prime)
                    if reached == room.fewest:
                        break
    return min(sums.values(), default=0)


def _most_cards_by_best(has: Pile, may: Pile, scale: Scale) -> dict[int, int]:
    """For one suit, map each value that a side's best card may have to the most cards that the side can then hold."""
    sizes = {0: 0} | {scale.of_top[card.bit_length()]: count for count, card in enumerate(worst_first(may), 1)}
    return {prime: size for prime, size in sizes.items() if prime >= scale.of_top[has.bit_length()]}
