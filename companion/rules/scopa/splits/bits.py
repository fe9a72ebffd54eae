"""Store a pile of cards as an integer with one bit for each card, so that the search can compare piles quickly.

The bits run from the worst rank in the Primiera to the best. Each rank takes four neighbouring bits, one for each suit,
with coins lowest. A single card is a pile with one bit set.
"""

from collections.abc import Iterable, Iterator

from companion.rules.cards import Card, Suit
from companion.rules.scopa.pack import COINS
from companion.rules.scopa.primiera import COURTS, PRIME

Pile = int
#: A pile for each side, in the entry's order of sides.
Split = tuple[Pile, ...]

CARDS = tuple(Card(rank, suit) for rank in reversed([*PRIME]) for suit in Suit)
BIT = {card: 1 << place for place, card in enumerate(CARDS)}
#: What the best card of a pile is worth in the Primiera, indexed by the pile's `bit_length`.
PRIME_OF_TOP = (0, *(PRIME[card.rank] for card in CARDS))


def pile_of(cards: Iterable[Card]) -> Pile:
    return sum(BIT[card] for card in cards)


def cards_in(pile: Pile) -> list[Card]:
    return [card for card, bit in BIT.items() if pile & bit]


def worst_first(pile: Pile) -> Iterator[Pile]:
    """Yield each card of the pile as a pile of its own, from the worst in the Primiera to the best."""
    while pile:
        yield (card := pile & -pile)
        pile ^= card


def top(pile: Pile) -> Pile:
    """Return the pile's best card in the Primiera, or 0 for an empty pile."""
    return 1 << pile.bit_length() >> 1


#: The ten cards of each suit. `SUITS` lists the same piles, with coins first.
SUIT = {suit: pile_of(card for card in CARDS if card.suit is suit) for suit in Suit}
SUITS = tuple(SUIT.values())
ALL_CARDS = pile_of(CARDS)
ALL_COINS = SUIT[COINS]
ALL_COURTS = pile_of(card for card in CARDS if card.rank in COURTS)
#: For each value in the Primiera, the cards that are worth more.
BETTER = {prime: pile_of(card for card in CARDS if PRIME[card.rank] > prime) for prime in set(PRIME_OF_TOP)}
