"""Cards, and the one short notation for them: `7d`, `10s`, `Qh`, `JK`, `JK=7h`."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum, StrEnum

from companion.rules.problems import Impossible, Problem


class Suit(StrEnum):
    """In an Italian pack these are coins, cups, swords and batons."""

    DIAMONDS = "d"
    HEARTS = "h"
    SPADES = "s"
    CLUBS = "c"


class Rank(IntEnum):
    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13

    def __str__(self) -> str:
        return self.name[0] if self is Rank.ACE or self > Rank.TEN else str(self.value)


@dataclass(frozen=True, slots=True, order=True)
class Card:
    rank: Rank
    suit: Suit

    def __str__(self) -> str:
        return f"{self.rank!s}{self.suit}"

    __repr__ = __str__


@dataclass(frozen=True, slots=True)
class Joker:
    stands_for: Card | None = None

    def __str__(self) -> str:
        return f"JK={self.stands_for}" if self.stands_for else "JK"

    __repr__ = __str__


JOKER = Joker()
AnyCard = Card | Joker

_CARDS = {str(card).upper(): card for card in (Card(rank, suit) for suit in Suit for rank in Rank)}
_JOKERS = {"JK": JOKER} | {f"JK={name}": Joker(card) for name, card in _CARDS.items()}
_RANKS = {str(rank): rank for rank in Rank}


def read_card_or_rank(text: str, field: str = "", side: str | None = None) -> AnyCard | Rank:
    """Read a card whose suit may be left out, as when a hand is only being counted."""
    name = text.strip().upper() if text.isascii() else ""
    found = _CARDS.get(name) or _JOKERS.get(name) or _RANKS.get(name)
    if found is None:
        raise Impossible(Problem.UNKNOWN_CARD, field, side=side, text=text)
    return found


def read_card(text: str, field: str = "", side: str | None = None) -> AnyCard:
    """Read a card or a joker. `field` and `side` say where the text came from, in case it is refused."""
    found = read_card_or_rank(text, field, side)
    if isinstance(found, Rank):
        raise Impossible(Problem.SUIT_MISSING, field, side=side, text=text)
    return found


def read_real_card(text: str, field: str = "", side: str | None = None) -> Card:
    """Read a card of a game that has no jokers."""
    found = read_card(text, field, side)
    if isinstance(found, Joker):
        raise Impossible(Problem.NOT_IN_PACK, field, side=side, card=found)
    return found


def cards(text: str) -> tuple[AnyCard, ...]:
    """Read cards that are separated by spaces, such as `"7d 10s JK"`."""
    return tuple(read_card(word) for word in text.split())


def spell(some: Iterable[AnyCard | Rank]) -> list[str]:
    """Write each card in the short notation."""
    return [str(card) for card in some]


def undeclared(cards: Iterable[AnyCard]) -> tuple[AnyCard, ...]:
    """Return the cards as they are in a hand, where a joker stands for no particular card."""
    return tuple(JOKER if isinstance(card, Joker) else card for card in cards)
