"""Work out the Primiera, either by adding up each side's best card in every suit or by counting sevens."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache

from companion.rules.cards import Card, Rank, Suit
from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.pack import ranks
from companion.rules.table import SideId, sole_leader

COURTS = (Rank.JACK, Rank.QUEEN, Rank.KING)
#: What each rank is worth in the Primiera, best first, where the courts are equal. `primes` allows for house rules.
PRIME: Mapping[Rank, int] = {
    Rank.SEVEN: 21,
    Rank.SIX: 18,
    Rank.ACE: 16,
    Rank.FIVE: 15,
    Rank.FOUR: 14,
    Rank.THREE: 13,
    Rank.TWO: 12,
    **dict.fromkeys(COURTS, 10),
}
_COUNTED = tuple(rank for rank in PRIME if rank not in COURTS)


@dataclass(frozen=True)
class Primiera:
    """Who won the Primiera, with the working."""

    winner: SideId | None
    #: By points, each side's sum, or None if the side cannot compete. By sevens, each side's number of sevens.
    values: Mapping[SideId, int | None]
    #: By points: each side's best card in the suits that it holds.
    best: Mapping[SideId, Mapping[Suit, Card]] | None = None
    #: By sevens: how many of each rank the sides hold, down to the rank that decides.
    counts: Mapping[Rank, Mapping[SideId, int]] | None = None
    #: By points: what each rank was counted as.
    worth: Mapping[Rank, int] = field(default_factory=dict)


def primes(rules: ScopaRules) -> Mapping[Rank, int]:
    """Return what each rank is worth in the Primiera at this table, best first."""
    return _graded(ranks(rules)) if rules.primiera_courts == "graded" else PRIME


@cache
def _graded(rising: tuple[Rank, ...]) -> Mapping[Rank, int]:
    """Give each court the value with which it captures, so that a queen which captures as 8 also counts 8."""
    courts = {rank: rising.index(rank) + 1 for rank in reversed(rising) if rank in COURTS}
    return {rank: PRIME[rank] for rank in _COUNTED} | courts


def best_cards(pile: Iterable[Card], rules: ScopaRules) -> dict[Suit, Card]:
    """Return the pile's best card for the Primiera in each suit that it holds."""
    worth = primes(rules)
    best = {card.suit: card for card in sorted(pile, key=lambda card: (worth[card.rank], card.rank))}
    return {suit: best[suit] for suit in Suit if suit in best}


def primiera(piles: Mapping[SideId, Collection[Card]], rules: ScopaRules) -> Primiera:
    """Work out the Primiera from each side's pile. By points, each side's best cards are enough."""
    if rules.primiera == "off":
        return Primiera(None, dict.fromkeys(piles))
    if rules.primiera == "sevens":
        return _by_sevens(piles)
    best = {side: best_cards(pile, rules) for side, pile in piles.items()}
    values = {side: _sum(cards.values(), rules) for side, cards in best.items()}
    winner = sole_leader({side: value or None for side, value in values.items()})
    return Primiera(winner, values, best=best, worth=primes(rules))


def _sum(best: Collection[Card], rules: ScopaRules) -> int | None:
    if rules.primiera_needs_all_suits and len(best) < len(Suit):
        return None
    return sum(primes(rules)[card.rank] for card in best)


def _by_sevens(piles: Mapping[SideId, Collection[Card]]) -> Primiera:
    """Give the Primiera to the side with most 7s. Sides that are level compare their 6s, then their aces, and so on."""
    counts: dict[Rank, dict[SideId, int]] = {}
    level, winner = list(piles), None
    for rank in _COUNTED:
        held = counts[rank] = {side: sum(card.rank is rank for card in pile) for side, pile in piles.items()}
        most = max(held[side] for side in level)
        level = [side for side in level if held[side] == most]
        if most and len(level) == 1:
            winner = level[0]
            break
    return Primiera(winner, counts[Rank.SEVEN], counts=counts)
