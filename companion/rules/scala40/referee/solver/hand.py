"""Number the cards of a hand, and index them by rank and by place in a run, for the search."""

from collections import Counter
from collections.abc import Iterable, Sequence

from companion.rules.cards import JOKER, AnyCard, Rank, Suit
from companion.rules.scala40.referee.meld import HIGH_ACE, face

#: Stands in place of a piece's number for an undeclared joker, which can be any card.
WILD = -1


class Hand:
    """A hand as numbered pieces, in order of rank, and a count of wild jokers.

    A piece is a real card or a declared joker. Two copies of a card are one piece with a count of 2, so that the search
    never tries both.
    """

    def __init__(self, cards: Sequence[AnyCard]) -> None:
        self.cards = tuple(cards)
        counted = Counter(cards)
        self.wild = counted.pop(JOKER, 0)
        by_rank = sorted(((shown, card) for card in counted if (shown := face(card))), key=lambda pair: pair[0].rank)
        self.pieces = [card for _, card in by_rank]
        self.counts = [counted[card] for card in self.pieces]
        #: For each suit, the pieces that can take each place of a run.
        self.places: dict[Suit, dict[int, list[int]]] = {suit: {} for suit in Suit}
        self.ranks: dict[Rank, list[int]] = {}
        self.suits = [shown.suit for shown, _ in by_rank]
        for piece, (shown, _) in enumerate(by_rank):
            self.ranks.setdefault(shown.rank, []).append(piece)
            self.places[shown.suit].setdefault(shown.rank, []).append(piece)
            if shown.rank is Rank.ACE:
                self.places[shown.suit].setdefault(HIGH_ACE, []).append(piece)

    def card(self, piece: int) -> AnyCard:
        return JOKER if piece == WILD else self.pieces[piece]

    def without(self, laid: Iterable[AnyCard]) -> tuple[AnyCard, ...]:
        """Return the cards that are left once `laid` are gone.

        A joker that was declared on the table uses up a wild one.
        """
        left = list(self.cards)
        for card in laid:
            left.remove(card if card in left else JOKER)
        return tuple(left)
