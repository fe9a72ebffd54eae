"""The 108 cards of Scala 40: two packs and four jokers."""

from collections import Counter
from collections.abc import Iterable

from companion.rules.cards import AnyCard, Card, Joker, Rank
from companion.rules.problems import Impossible, Problem

COPIES = 2
JOKERS = 4
OF_A_RANK = 8
DEALT = 13


class Seen:
    """A count of the cards shown so far, which refuses the first card that the pack cannot hold."""

    def __init__(self) -> None:
        self._cards: Counter[Card] = Counter()
        self._ranks: Counter[Rank] = Counter()
        self._jokers = 0

    def add(self, shown: Iterable[AnyCard | Rank], field: str, side: str | None = None) -> None:
        for card in shown:
            if isinstance(card, Joker):
                self._jokers += 1
                if self._jokers > JOKERS:
                    raise Impossible(Problem.TOO_MANY_JOKERS, field, side=side, count=self._jokers)
                continue
            if isinstance(card, Card):
                self._cards[card] += 1
                if self._cards[card] > COPIES:
                    raise Impossible(Problem.THIRD_COPY, field, side=side, card=card)
            rank = card.rank if isinstance(card, Card) else card
            self._ranks[rank] += 1
            if self._ranks[rank] > OF_A_RANK:
                raise Impossible(Problem.TOO_MANY_OF_RANK, field, side=side, rank=rank, count=self._ranks[rank])


def check_pack(groups: Iterable[tuple[str, Iterable[AnyCard | Rank]]]) -> None:
    """Refuse cards that the pack cannot hold. Each group comes with the name of its field."""
    seen = Seen()
    for field, group in groups:
        seen.add(group, field)
