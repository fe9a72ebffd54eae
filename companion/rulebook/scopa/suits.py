"""The suits that a sentence about Scopa takes for granted."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations

from companion.rulebook.sentences.meaning import Meaning, SuitedZones
from companion.rulebook.sentences.suits import bare_ranks, with_suits
from companion.rulebook.typed.cards import Group, rank_of
from companion.rules.cards import Card, Rank, Suit
from companion.rules.scopa.questions import PRIMIERA

# Coins come last, since they score and a table may play without their four.
_PLAIN_FIRST = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)
#: Suits are found for no more sides than this, since the ways to try grow quickly.
_MOST_SIDES_WITHOUT_SUITS = 3


def with_likely_suits(meaning: Meaning) -> SuitedZones | None:
    """Give each bare rank a suit that makes no card appear twice. In the Primiera a side gets one card of each suit."""
    used = [card for groups in meaning.zones.values() for group in groups for card in group]
    too_many = any(count > len(Suit) for count in Counter(map(rank_of, used)).values())
    if meaning.question is PRIMIERA and bare_ranks(meaning) and not too_many:
        piles = meaning.zones["piles"]
        found = _one_of_each_suit(piles, used) if len(piles) <= _MOST_SIDES_WITHOUT_SUITS else None
        return None if found is None else with_suits(meaning, found)
    suits = []
    for rank in bare_ranks(meaning):
        suits.append(min(_PLAIN_FIRST, key=lambda suit: used.count(Card(rank, suit))))
        used.append(Card(rank, suits[-1]))
    return with_suits(meaning, suits)


def _one_of_each_suit(piles: Sequence[Group], used: Sequence[object]) -> tuple[Suit, ...] | None:
    """Suits for the bare ranks of these piles, so that none has a suit twice or a card that is `used`."""
    if not piles:
        return ()
    ranks = [card for card in piles[0] if isinstance(card, Rank)]
    free = [suit for suit in _PLAIN_FIRST if all(getattr(card, "suit", None) is not suit for card in piles[0])]
    for suits in permutations(free, len(ranks)):
        cards = list(map(Card, ranks, suits))
        if (
            not any(card in used for card in cards)
            and (rest := _one_of_each_suit(piles[1:], [*used, *cards])) is not None
        ):
            return (*suits, *rest)
    return None
