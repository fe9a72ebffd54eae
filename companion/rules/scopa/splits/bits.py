"""Store a pile of cards as an integer with one bit for each card, so that the search can compare piles quickly.

The bits run from the worst rank in the Primiera to the best. Each rank takes four neighbouring bits, one for each suit,
with coins lowest. A single card is a pile with one bit set. The courts are in the order in which they capture, so
where the queen is 8 she has the jack's bits, and he has hers.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from companion.rules.cards import Card, Rank, Suit
from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.pack import COINS
from companion.rules.scopa.primiera import COURTS, primes

Pile = int
#: A pile for each side, in the entry's order of sides.
Split = tuple[Pile, ...]

CARDS = tuple(Card(rank, suit) for rank in reversed([*primes(ScopaRules(primiera_courts="graded"))]) for suit in Suit)
BIT = {card: 1 << place for place, card in enumerate(CARDS)}
_SWAPPED = {Rank.JACK: Rank.QUEEN, Rank.QUEEN: Rank.JACK}


def pile_of(cards: Iterable[Card]) -> Pile:
    return sum(BIT[card] for card in cards)


def bit_of(card: Card, rules: ScopaRules) -> Pile:
    return BIT[_at_table(card, rules)]


def cards_in(pile: Pile, rules: ScopaRules) -> list[Card]:
    return [_at_table(card, rules) for card, bit in BIT.items() if pile & bit]


def _at_table(card: Card, rules: ScopaRules) -> Card:
    """Exchange the jack and the queen where the queen is 8, which turns a card into its bit's card, and back."""
    return Card(_SWAPPED[card.rank], card.suit) if card.rank in _SWAPPED and rules.queen_is_eight else card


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


class Scale:
    """The values of the Primiera, arranged for piles."""

    def __init__(self, worth: Mapping[Rank, int]) -> None:
        #: What the best card of a pile is worth, indexed by the pile's `bit_length`.
        self.of_top = (0, *(worth[card.rank] for card in CARDS))
        #: For each value, the cards that are worth more.
        self.better = {prime: pile_of(card for card in CARDS if worth[card.rank] > prime) for prime in set(self.of_top)}


def scale_under(rules: ScopaRules) -> Scale:
    return _scale(rules.primiera_courts)


@cache
def _scale(courts: str) -> Scale:
    return Scale(primes(ScopaRules().but(primiera_courts=courts)))
