"""Names and draws cards with the suits that the phone has chosen, and joins words into lists."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache

from babel.lists import format_list

from companion.rules.cards import AnyCard, Card, Joker, Rank, Suit
from companion.web.shared import preferences
from companion.web.shared.languages import N_, _

_FRENCH = dict(zip(Suit, (N_("diamonds"), N_("hearts"), N_("spades"), N_("clubs")), strict=True))
_ITALIAN = dict(zip(Suit, (N_("coins"), N_("cups"), N_("swords"), N_("batons")), strict=True))
_RANKS = {Rank.ACE: N_("ace"), Rank.JACK: N_("jack"), Rank.QUEEN: N_("queen"), Rank.KING: N_("king")}
_SUITLESS: ContextVar[Callable[[Card], bool] | None] = ContextVar("suitless", default=None)


@contextmanager
def leaving_out_suits(of: Callable[[Card], bool]) -> Iterator[None]:
    """Within the block, name by rank alone each card for which `of` is true.

    The referee needs suits, so they are made up where a question gave none, and the answer must not mention them.
    """
    token = _SUITLESS.set(of)
    try:
        yield
    finally:
        _SUITLESS.reset(token)


def is_suitless(card: Card) -> bool:
    """Whether `leaving_out_suits` is hiding this card's suit."""
    left_out = _SUITLESS.get()
    return left_out is not None and left_out(card)


@dataclass(frozen=True)
class Deck:
    """How a pack's cards are named and drawn: with Italian or French suits, and with or without numbered courts."""

    italian: bool = False
    #: The ranks of a 40-card pack, lowest first. Regions name its courts differently, so they show a number too.
    numbered: tuple[Rank, ...] = ()
    #: Whether the phone may choose between Italian and French suits.
    may_be_italian: bool = False

    def art(self, suit: Suit) -> str:
        """The name of the suit's drawing, and of its CSS class."""
        return (_ITALIAN if self.italian else _FRENCH)[suit]

    def suit(self, suit: Suit) -> str:
        """The translated name of a suit."""
        return _(self.art(suit))

    def rank(self, rank: Rank) -> str:
        """The translated name of a rank."""
        if self.italian and rank is Rank.QUEEN:
            return _("knight")
        return _(_RANKS[rank]) if rank in _RANKS else str(rank)

    def number(self, rank: Rank) -> int | None:
        """What a court card counts as in a 40-card pack."""
        return self.numbered.index(rank) + 1 if rank > Rank.TEN and self.numbered else None

    def index(self, rank: Rank) -> str:
        """What stands in a card's corner. An Italian pack has no letters, so its ace is 1 and its king 10."""
        return str((self.number(rank) or rank.value) if self.italian else rank)

    def name(self, card: AnyCard | Rank) -> str:
        """The translated name of a card, such as “7 of coins”."""
        if isinstance(card, Joker):
            return _("joker")
        if isinstance(card, Card) and is_suitless(card):
            return self.rank(card.rank)
        if isinstance(card, Card):
            return _("%(rank)s of %(suit)s", rank=self.rank(card.rank), suit=self.suit(card.suit))
        return self.rank(card)


FRENCH = Deck()
ITALIAN = Deck(italian=True, numbered=tuple(rank for rank in Rank if not Rank.EIGHT <= rank <= Rank.TEN))


def listed(words: Iterable[str], either: bool = False) -> str:
    """Join words as `a, b and c` or, with `either`, as `a, b or c`."""
    items = tuple(words)
    return items[0] if len(items) == 1 else _listed(items, either, preferences.locale())


@lru_cache(maxsize=1024)
def _listed(words: tuple[str, ...], either: bool, locale: str) -> str:
    return format_list(words, "or" if either else "standard", locale)


def point_title(point: str) -> str:
    """The name of a point that a round is scored by, which is the same in every language."""
    return point.replace("_", " ").capitalize()
