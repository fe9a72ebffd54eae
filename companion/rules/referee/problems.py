"""Refuse a question to the referee whose position could not arise at any table."""

from collections import Counter
from collections.abc import Iterable, Sized
from enum import StrEnum, auto

from companion.rules.cards import AnyCard
from companion.rules.problems import Impossible


class RefereeProblem(StrEnum):
    """Why a question is refused. Each comment names the facts that come with the code."""

    NO_CARDS = auto()
    HAND_TOO_BIG = auto()  # count, most
    NOT_IN_HAND = auto()  # card
    NOT_ON_TABLE = auto()  # card
    ILLEGAL_TABLE_MELD = auto()  # cards, ruling
    TABLE_SIZE = auto()  # count, dealt
    NOT_THE_LAST_CARD = auto()  # count
    MELDS_OR_CARDS = auto()
    MELD_OR_TABLE = auto()
    TOO_HARD = auto()
    TOO_MANY_CARDS = auto()  # count, most
    TOO_MANY_GROUPS = auto()  # count, most
    HAND_UNREADABLE = auto()
    VERDICT_DOES_NOT_FIT = auto()


def check_size(some: Sized, field: str, most: int | None = None) -> None:
    """Refuse a group of cards that is empty or has more than `most`."""
    if not len(some):
        raise Impossible(RefereeProblem.NO_CARDS, field)
    if most is not None and len(some) > most:
        raise Impossible(RefereeProblem.HAND_TOO_BIG, field, count=len(some), most=most)


def check_held(shown: Iterable[AnyCard], hand: Iterable[AnyCard], field: str) -> None:
    """Refuse a card that is shown more often than the hand holds it."""
    for card in Counter(shown) - Counter(hand):
        raise Impossible(RefereeProblem.NOT_IN_HAND, field, card=card)
