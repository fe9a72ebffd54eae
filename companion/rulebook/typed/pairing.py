"""Pairs ranks with suits. One suit may serve several ranks, after them (`7 8 9 ♥`) or before them (`♥ 7 8 9`)."""

from dataclasses import dataclass, field
from itertools import groupby, pairwise, zip_longest

from companion.rulebook.typed.card_words import Connective, Several, Token
from companion.rules.cards import JOKER, AnyCard, Card, Joker, Rank, Suit

#: So many ranks side by side are a run by themselves, whose suit does not reach back to the cards before them.
_WHOLE_RUN = 3


@dataclass
class _PartCard:
    """A card that is still being read. For a joker, the rank and suit are of the card that the joker stands for."""

    rank: Rank | None = None
    suit: Suit | None = None
    joker: bool = False
    #: The card is one of several that were counted, as in "three kings".
    counted: bool = False
    #: A comma, an "and" or the start of a group comes before the card.
    after_pause: bool = False

    def finished(self) -> AnyCard | Rank:
        whole = Card(self.rank, self.suit) if self.rank and self.suit else None
        return Joker(whole) if self.joker else whole or self.rank or JOKER


@dataclass
class _Counted:
    """The cards that were counted last, and the suits that have been named for them since."""

    cards: list[_PartCard]
    suits: list[Suit] = field(default_factory=list)
    #: The first suit was said of one card only: "two queens, one of hearts".
    one_by_one: bool = False


def _named_once(group: list[_PartCard]) -> list[_PartCard]:
    """The cards without any that were counted and then named one by one: "two 7s, the 7 of hearts and of clubs"."""
    runs = [list(alike) for _key, alike in groupby(group, lambda card: (card.rank, card.counted and not card.suit))]
    named_again = [
        counted[0].counted and [card.rank for card in counted] == [card.rank for card in named if card.suit]
        for counted, named in pairwise(runs)
    ]
    return [card for run, again in zip_longest(runs, named_again) if not again for card in run]


class CardReader:
    """Builds groups of cards from tokens, which it is given one at a time."""

    def __init__(self) -> None:
        self._groups: list[list[_PartCard]] = [[]]
        #: The connectives since the last card or suit.
        self._after: set[Connective] = set()
        #: A suit that came before its ranks, and serves every rank until the next suit or group.
        self._leading_suit: Suit | None = None
        #: The leading suit has served no rank yet, like the hearts of "spades 5 6 7 of hearts".
        self._suit_is_idle = False
        #: The last suit served several ranks. A second suit is then unclear: "3 4 5 of hearts and spades".
        self._suit_was_shared = False
        self._counted: _Counted | None = None
        #: Some cards were left half described, such as three kings with two suits.
        self._is_unclear = False

    def take(self, token: Token) -> bool:
        """Read one more token. Returns False if the token makes no sense where it stands."""
        if isinstance(token, Connective):
            fits = self._take_connective(token)
            self._after |= {token} if fits else set()
            return fits
        fits = self._take_suit(token) if isinstance(token, Suit) else self._take_cards(token)
        self._after = set()
        return fits

    @property
    def is_finished(self) -> bool:
        """Whether every card that was begun is whole."""
        waiting = self._after & {Connective.AS, Connective.INCLUDING, Connective.ONE_OF}
        declared_by_halves = any(card.joker and card.rank and not card.suit for card in self._cards)
        is_unclear = self._is_unclear or self._suit_is_idle or self._suits_are_miscounted
        return not (is_unclear or waiting or declared_by_halves)

    def groups(self) -> tuple[tuple[AnyCard | Rank, ...], ...]:
        """The cards read so far. A card that got no suit is a bare rank."""
        return tuple(tuple(card.finished() for card in _named_once(group)) for group in self._groups if group)

    @property
    def pauses(self) -> frozenset[int]:
        return frozenset(at for at, card in enumerate(self._cards) if at and card.after_pause)

    @property
    def _cards(self) -> list[_PartCard]:
        return [card for group in self._groups for card in _named_once(group)]

    @property
    def _suits_are_miscounted(self) -> bool:
        counted = self._counted
        if counted is None or not counted.suits:
            return False
        if len(counted.cards) == 1:
            # A plural such as "the tens of hearts" says that there are several, but not how many.
            return True
        return len(counted.suits) < len(counted.cards) and (counted.one_by_one or len(counted.suits) > 1)

    def _take_connective(self, token: Connective) -> bool:
        group = self._groups[-1]
        real = [card for card in group if not card.joker]
        bare = self._waiting_for_a_suit()
        match token:
            case Connective.NEXT_GROUP if group:
                self._groups.append([])
                self._is_unclear |= self._suit_is_idle
                self._leading_suit, self._after = None, set()
            case Connective.AS:
                return bool(group) and group[-1].joker and not group[-1].rank
            case Connective.INCLUDING:
                return self._counted is not None and not self._counted.suits
            case Connective.DIFFERENT_SUITS:
                # Cards of one rank are taken to differ in suit anyway, and others to share one.
                return len(real) > 1 and real[-1].rank is real[-2].rank and not real[-1].suit
            case Connective.SAME_SUIT:
                return len(bare) > 1 and len({card.rank for card in bare}) == len(bare)
        return True

    def _take_cards(self, token: AnyCard | Rank | Several) -> bool:
        group, after = self._groups[-1], self._after
        count, each = (token.count or 1, token.each) if isinstance(token, Several) else (1, token)
        if Connective.INCLUDING in after:
            return self._include(count) if isinstance(each, Joker) else False
        self._is_unclear |= self._suits_are_miscounted or Connective.ONE_OF in after
        rank, suit = (each.rank, each.suit) if isinstance(each, Card) else (each, None)
        counted = isinstance(token, Several) and isinstance(each, Rank)
        if isinstance(rank, Joker):
            cards = [_PartCard(joker=True) for _ in range(count)]
        else:
            self._suit_is_idle &= counted or suit not in (None, self._leading_suit)
            suit = None if counted else suit or self._leading_suit
            cards = [_PartCard(rank, suit, counted=counted) for _ in range(count)]
        cards[0].after_pause = counted or not after.isdisjoint({Connective.AND, Connective.NEXT_GROUP})
        if Connective.AS in after and group:
            cards[0].joker, cards[0].after_pause = True, group.pop().after_pause
        group += cards
        self._counted, self._suit_was_shared = _Counted(cards) if counted else None, False
        return True

    def _include(self, jokers: int) -> bool:
        """Turn the last of the counted cards into jokers."""
        if self._counted is None or jokers >= len(self._counted.cards):
            return False
        for _ in range(jokers):
            card = self._counted.cards.pop()
            card.rank, card.joker = None, True
        return True

    def _take_suit(self, suit: Suit) -> bool:
        group = self._groups[-1]
        if self._counted:
            return self._take_counted_suit(self._counted, suit)
        if (waiting := self._waiting_for_a_suit()) and Connective.ONE_OF not in self._after:
            for card in waiting:
                card.suit = suit
            self._suit_was_shared = len({card.rank for card in waiting}) > 1
        elif self._leading_suit or not any(card.rank for card in group):
            self._is_unclear |= self._suit_is_idle
            self._leading_suit, self._suit_is_idle = suit, suit is not self._leading_suit
            return Connective.ONE_OF not in self._after
        elif waiting or group[-1].joker or self._suit_was_shared:
            return False
        else:
            # In "king of hearts, spades and clubs" each further suit is another king.
            group.append(_PartCard(group[-1].rank, suit))
        return True

    def _take_counted_suit(self, counted: _Counted, suit: Suit) -> bool:
        """Give counted cards a suit: the first serves them all, until further suits show that each has its own."""
        cards, one = counted.cards, Connective.ONE_OF in self._after
        if not counted.suits:
            counted.one_by_one = one
        elif (one and not counted.one_by_one) or len(cards) == len(counted.suits):
            # "Two queens of hearts and one of clubs" are three, and so are "the queens of hearts, clubs and spades".
            if len(cards) > 1 and not one and cards[-1].counted:
                return False
            counted.suits += [cards[-1].suit or suit] * (len(cards) - len(counted.suits))
            cards.append(_PartCard(cards[0].rank))
            self._groups[-1].append(cards[-1])
        for card in cards[len(counted.suits) :]:
            card.suit = suit
        counted.suits.append(suit)
        return True

    def _waiting_for_a_suit(self) -> list[_PartCard]:
        """The cards that a suit would now serve. In `K K K 3 4 5 of hearts` the kings are not among them."""
        bare: list[_PartCard] = []
        for card in self._groups[-1]:
            if card.counted or (card.suit and not card.joker):
                bare = []
            elif card.rank and not card.suit:
                bare.append(card)
        if len({card.rank for card in bare}) == 1:
            return bare
        in_a_set = [at for at, card in enumerate(bare[:-1]) if at and bare[at - 1].rank is card.rank]
        bare = bare[in_a_set[-1] + 1 :] if in_a_set else bare
        row = max((at for at, card in enumerate(bare) if card.after_pause), default=0)
        return bare[row:] if len(bare) - row >= _WHOLE_RUN else bare
