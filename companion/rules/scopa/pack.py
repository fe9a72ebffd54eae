"""The forty cards of Scopa, and the value with which each card captures."""

from collections.abc import Iterable
from functools import cache

from companion.rules.cards import Card, Rank, Suit
from companion.rules.problems import Impossible, Problem
from companion.rules.scopa.house import ScopaRules

COINS = Suit.DIAMONDS
SETTEBELLO = Card(Rank.SEVEN, COINS)
RE_BELLO = Card(Rank.KING, COINS)
FOUR_OF_COINS = Card(Rank.FOUR, COINS)


@cache
def _ranks(queen_is_eight: bool) -> tuple[Rank, ...]:
    courts = (Rank.QUEEN, Rank.JACK) if queen_is_eight else (Rank.JACK, Rank.QUEEN)
    return (*(rank for rank in Rank if rank <= Rank.SEVEN), *courts, Rank.KING)


def ranks(rules: ScopaRules) -> tuple[Rank, ...]:
    """Return the ten ranks, from the rank that captures as 1 to the rank that captures as 10."""
    return _ranks(rules.queen_is_eight)


def captures_as(card: Card, rules: ScopaRules) -> int:
    return ranks(rules).index(card.rank) + 1


@cache
def _pack(drop_four_of_coins: bool) -> frozenset[Card]:
    whole = frozenset(Card(rank, suit) for suit in Suit for rank in _ranks(False))
    return whole - {FOUR_OF_COINS} if drop_four_of_coins else whole


def pack(rules: ScopaRules) -> frozenset[Card]:
    return _pack(rules.drop_four_of_coins)


def check_pack(groups: Iterable[tuple[str, Iterable[Card]]], rules: ScopaRules) -> None:
    """Refuse cards that one pack cannot hold. Each group comes with the name of its field."""
    whole, seen = pack(rules), set()
    for field, group in groups:
        for card in group:
            if card not in whole:
                raise Impossible(Problem.NOT_IN_PACK, field, card=card)
            if card in seen:
                raise Impossible(Problem.CARD_TWICE, field, card=card)
            seen.add(card)
