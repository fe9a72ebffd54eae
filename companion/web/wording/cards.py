"""Cards as this phone names and draws them."""

from collections.abc import Iterable
from dataclasses import dataclass

from babel.lists import format_list

from companion.rules.cards import AnyCard, Card, Joker, Rank, Suit
from companion.rules.house import HouseRules
from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.pack import ranks
from companion.web import preferences
from companion.web.languages import N_, _

_FRENCH = dict(zip(Suit, (N_("diamonds"), N_("hearts"), N_("spades"), N_("clubs")), strict=True))
_ITALIAN = dict(zip(Suit, (N_("coins"), N_("cups"), N_("swords"), N_("batons")), strict=True))
_RANKS = {Rank.ACE: N_("ace"), Rank.JACK: N_("jack"), Rank.QUEEN: N_("queen"), Rank.KING: N_("king")}


@dataclass(frozen=True)
class Deck:
    italian: bool = False
    #: Scopa's ten ranks in capturing order. Regions name the courts differently, so they show their number too.
    numbered: tuple[Rank, ...] = ()

    def art(self, suit: Suit) -> str:
        """The name of the suit's drawing, and of its CSS class."""
        return (_ITALIAN if self.italian else _FRENCH)[suit]

    def suit(self, suit: Suit) -> str:
        return _(self.art(suit))

    def rank(self, rank: Rank) -> str:
        if self.italian and rank is Rank.QUEEN:
            return _("knight")
        return _(_RANKS[rank]) if rank in _RANKS else str(rank)

    def number(self, rank: Rank) -> int | None:
        """What a court card captures as in Scopa."""
        return self.numbered.index(rank) + 1 if rank > Rank.TEN and self.numbered else None

    def name(self, card: AnyCard | Rank) -> str:
        if isinstance(card, Joker):
            return _("joker")
        if isinstance(card, Card):
            return _("%(rank)s of %(suit)s", rank=self.rank(card.rank), suit=self.suit(card.suit))
        return self.rank(card)


FRENCH = Deck()


def deck_for(rules: HouseRules) -> Deck:
    if not isinstance(rules, ScopaRules):
        return FRENCH
    # Only a French pack has a queen to count as 8.
    return Deck(preferences.suits() == "italian" and not rules.queen_is_eight, ranks(rules))


def listed(words: Iterable[str], either: bool = False) -> str:
    """`a, b and c`, or with `either`, `a, b or c`."""
    return format_list(list(words), "or" if either else "standard", preferences.locale())
