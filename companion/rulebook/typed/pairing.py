"""Pairs ranks with suits. One suit may serve several ranks, after them (`7 8 9 ♥`) or before them (`♥ 7 8 9`)."""

from collections import Counter
from dataclasses import dataclass

from companion.rulebook.typed.card_words import Connective, Several, Token
from companion.rules.cards import JOKER, AnyCard, Card, Joker, Rank, Suit


@dataclass
class _PartCard:
    """A card that is still being read. For a joker, the rank and suit are of the card that the joker stands for."""

    rank: Rank | None = None
    suit: Suit | None = None
    joker: bool = False
    #: The card is one of several that were counted, as in "three kings".
    counted: bool = False

    def finished(self) -> AnyCard | Rank:
        whole = Card(self.rank, self.suit) if self.rank and self.suit else None
        return Joker(whole) if self.joker else whole or self.rank or JOKER


class CardReader:
    """Builds groups of cards from tokens, which it is given one at a time."""

    def __init__(self) -> None:
        self._groups: list[list[_PartCard]] = [[]]
        #: A suit that came before its ranks, and serves every rank until the next suit or group.
        self._leading_suit: Suit | None = None
        #: The last tokens were a joker and `=`, so the next card is the one that the joker stands for.
        self._declaring_joker = False
        #: The last suit served several ranks. A second suit is then unclear: "3 4 5 of hearts and spades".
        self._suit_was_shared = False

    def take(self, token: Token) -> bool:
        """Read one more token. Returns False if the token makes no sense where it stands."""
        group = self._groups[-1]
        match token:
            case Connective.NEXT_GROUP if group:
                self._groups.append([])
                self._leading_suit, self._declaring_joker = None, False
            case Connective.AS:
                self._declaring_joker = bool(group) and group[-1] == _PartCard(joker=True)
                return self._declaring_joker
            case Suit():
                return self._take_suit(token)
            case Rank():
                self._add(token, self._leading_suit)
            case Card():
                self._add(token.rank, token.suit)
            case Joker():
                group.append(_PartCard(joker=True))
            case Several(count, Rank() as rank):
                group += [_PartCard(rank, counted=True) for _ in range(count)]
            case Several(count):
                group += [_PartCard(joker=True) for _ in range(count)]
        return True

    def groups(self) -> tuple[tuple[AnyCard | Rank, ...], ...]:
        """The cards read so far. A card that got no suit is a bare rank."""
        return tuple(tuple(card.finished() for card in group) for group in self._groups if group)

    def _add(self, rank: Rank, suit: Suit | None) -> None:
        if self._declaring_joker:
            self._groups[-1].pop()
        self._groups[-1].append(_PartCard(rank, suit, joker=self._declaring_joker))
        self._declaring_joker = self._suit_was_shared = False

    def _take_suit(self, suit: Suit) -> bool:
        group = self._groups[-1]
        if waiting := self._waiting_for_a_suit():
            for card in waiting:
                card.suit = suit
            self._suit_was_shared = len({card.rank for card in waiting}) > 1
        elif len(group) > 1 and group[-1].counted and group[-2] == group[-1]:
            # In "three kings of hearts, spades and clubs" all three got hearts, which only the first one keeps.
            alike = [card for card in group if card == group[-1]]
            for card in alike[1:]:
                card.suit = suit
        elif self._leading_suit or not any(card.rank for card in group):
            self._leading_suit = suit
        elif group[-1].joker or self._suit_was_shared:
            return False
        else:
            # In "king of hearts, spades and clubs" each further suit is another king.
            group.append(_PartCard(group[-1].rank, suit))
        return True

    def _waiting_for_a_suit(self) -> list[_PartCard]:
        """The cards that a suit would now serve. In `K K K 3 4 5 of hearts` the kings are not among them."""
        bare: list[_PartCard] = []
        for card in self._groups[-1]:
            if card.suit and not card.joker:
                bare = []
            elif card.rank and not card.suit:
                bare.append(card)
        copies = Counter(card.rank for card in bare)
        if bare and copies[bare[-1].rank] > 1 and (bare[-1].counted or len(copies) == 1):
            return [card for card in bare if card.rank is bare[-1].rank]
        in_a_set = [at for at, card in enumerate(bare[:-1]) if card.counted or (at and bare[at - 1].rank is card.rank)]
        return bare[in_a_set[-1] + 1 :] if in_a_set else bare
