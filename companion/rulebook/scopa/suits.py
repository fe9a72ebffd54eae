"""The suits that a sentence about Scopa takes for granted."""

from companion.rulebook.sentences.meaning import Meaning, SuitedZones
from companion.rulebook.sentences.suits import bare_ranks, with_suits
from companion.rules.cards import Card, Suit
from companion.rules.scopa.questions import PRIMIERA

# Coins come last, since they score and a table may play without their four.
_PLAIN_FIRST = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)


def with_likely_suits(meaning: Meaning) -> SuitedZones | None:
    """Give each bare rank a suit that makes no card appear twice. Only the Primiera needs the real suits."""
    bare = bare_ranks(meaning)
    if bare and meaning.question is PRIMIERA:
        return None
    used = [card for groups in meaning.zones.values() for group in groups for card in group]
    suits = []
    for rank in bare:
        suits.append(min(_PLAIN_FIRST, key=lambda suit: used.count(Card(rank, suit))))
        used.append(Card(rank, suits[-1]))
    return with_suits(meaning, suits)
