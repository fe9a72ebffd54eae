"""A meld as it lies on the table, once it is settled what each of its cards stands for."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache

from companion.rules.cards import JOKER, AnyCard, Card, Joker, Rank, Suit

TO_OPEN = 40
#: The fewest cards in a meld.
SMALLEST = 3
FULL_SET = len(Suit)
#: A run takes consecutive places, from the ace before the 2 to the ace after the king.
LOW_ACE, HIGH_ACE = 1, 14
#: What a card adds to a run's value, indexed by its place.
WORTH = (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 11)


class Kind(StrEnum):
    SET = auto()
    RUN = auto()


@cache
def card_at(place: int, suit: Suit) -> Card:
    """Return the card that belongs at this place in a run of the suit."""
    return Card(Rank.ACE if place == HIGH_ACE else Rank(place), suit)


def worth_in_set(rank: Rank) -> int:
    return WORTH[HIGH_ACE if rank is Rank.ACE else rank]


def face(card: AnyCard) -> Card | None:
    """Return the card itself or, for a joker, the card that it was declared as. An undeclared joker gives None."""
    return card.stands_for if isinstance(card, Joker) else card


def faces(cards: Iterable[AnyCard]) -> list[Card]:
    """Return the `face` of each card, leaving out undeclared jokers."""
    return [shown for card in cards if (shown := face(card))]


def jokers(cards: Iterable[AnyCard]) -> list[Joker]:
    return [card for card in cards if isinstance(card, Joker)]


def standing_alone(joker_places: int, length: int) -> int:
    """Return the places of a run that would still be in a run if its jokers were taken away.

    Both `joker_places` and the result have a bit for each card, with the lowest card first.
    """
    real = ~joker_places & (1 << length) - 1
    three_in_a_row = real & real >> 1 & real >> 2
    return three_in_a_row | three_in_a_row << 1 | three_in_a_row << 2


def run_worth_without_jokers(joker_places: int, length: int, low: int) -> int:
    """Return the value of the runs that are left when a run's jokers are taken away."""
    left = standing_alone(joker_places, length)
    return sum(WORTH[low + step] for step in range(length) if left >> step & 1)


def set_worth_without_jokers(rank: Rank, real_cards: int) -> int:
    """Return the value of a set's real cards, or 0 if they are too few to be a set."""
    return worth_in_set(rank) * real_cards if real_cards >= SMALLEST else 0


@dataclass(frozen=True)
class Meld:
    """A legal set or run.

    Its jokers are declared wherever that is needed for the cards to be read as this meld again.
    """

    kind: Kind
    cards: tuple[AnyCard, ...]
    #: The place of a run's first card.
    low: int = 0

    @classmethod
    def run(cls, rising: Iterable[AnyCard], low: int, suit: Suit) -> "Meld":
        """Make a run of cards in rising order from the place `low`, declaring each joker as the card at its place."""
        placed = enumerate(rising, low)
        return cls(Kind.RUN, tuple(Joker(card_at(at, suit)) if card == JOKER else card for at, card in placed), low)

    @classmethod
    def set(cls, cards: Sequence[AnyCard]) -> "Meld":
        """Make a set of the cards, declaring its jokers only if it could otherwise be taken for a run."""
        meld = cls(Kind.SET, tuple(cards))
        if len(faces(cards)) > 1 or meld.rank is Rank.ACE:
            return meld
        # Left undeclared, one card among jokers would be read as a run, which is worth as much or more.
        missing = iter(meld.missing)
        return cls(Kind.SET, tuple(Joker(next(missing)) if card == JOKER else card for card in cards))

    @property
    def high(self) -> int:
        return self.low + len(self.cards) - 1

    @property
    def suit(self) -> Suit:
        return faces(self.cards)[0].suit

    @property
    def rank(self) -> Rank:
        return faces(self.cards)[0].rank

    @property
    def missing(self) -> tuple[Card, ...]:
        """The cards that a set lacks. Its undeclared jokers stand for any of them."""
        shown = faces(self.cards)
        return tuple(card for suit in Suit if (card := Card(shown[0].rank, suit)) not in shown)

    @property
    def values(self) -> tuple[int, ...]:
        if self.kind is Kind.RUN:
            return WORTH[self.low : self.high + 1]
        return (worth_in_set(self.rank),) * len(self.cards)

    @property
    def value(self) -> int:
        return sum(self.values)

    @property
    def value_without_jokers(self) -> int:
        """The value of the cards that would still be melds if the jokers were taken away."""
        if self.kind is Kind.SET:
            return set_worth_without_jokers(self.rank, len(self.cards) - len(jokers(self.cards)))
        joker_places = sum(1 << step for step, card in enumerate(self.cards) if isinstance(card, Joker))
        return run_worth_without_jokers(joker_places, len(self.cards), self.low)

    @property
    def has_two_real_aces(self) -> bool:
        """Whether this is a run from ace to ace with no joker at either end, which is illegal."""
        return len(self.cards) == HIGH_ACE and not jokers((self.cards[0], self.cards[-1]))

    @property
    def freeing(self) -> tuple[Card, ...]:
        """The cards that could be swapped for one of the meld's jokers."""
        declared = tuple(dict.fromkeys(faces(jokers(self.cards))))
        return declared + self.missing if JOKER in self.cards else declared

    def swapped(self, card: Card) -> "Meld":
        """Return the meld with `card`, which must be one of `freeing`, in the place of its joker."""
        at = self.cards.index(Joker(card) if Joker(card) in self.cards else JOKER)
        return Meld(self.kind, (*self.cards[:at], card, *self.cards[at + 1 :]), self.low)
