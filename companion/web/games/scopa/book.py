"""The pictures and labels of Scopa's rulebook. Tables of values are drawn from the scoring rules themselves."""

from functools import partial

from companion.rulebook.book import Example
from companion.rules.cards import Card, Rank, Suit
from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.pack import RE_BELLO, SETTEBELLO, captures_as, ranks
from companion.rules.scopa.primiera import primes
from companion.web.rulebook.contract import BookParts, Figure
from companion.web.shared.games.parts import deck_for
from companion.web.shared.languages import N_, _, pgettext


def _pack(rules: ScopaRules) -> list[Figure]:
    """The figure of the four suits, and of the value that each card captures with."""
    suits = [(Card(Rank.ACE, suit), deck_for(rules).suit(suit)) for suit in Suit]
    cups = [Card(rank, Suit.HEARTS) for rank in ranks(rules)]
    values = [(card, captures_as(card, rules)) for card in cups]
    return [(_("The four suits."), suits), (_("What each card captures as."), values)]


def _primiera(rules: ScopaRules) -> list[Figure]:
    """The figure of each rank's value in the Primiera, at a table that scores it by points."""
    values = [(Card(rank, Suit.SPADES), value) for rank, value in primes(rules).items()]
    return [(_("The Primiera values, the same in every suit."), values)] if rules.primiera == "points" else []


def _one_point(card: Card, rules: ScopaRules) -> list[Figure]:
    return [(_("The %(card)s: one point.", card=deck_for(rules).name(card)), [(card, "")])]


def _zone_label(_ask: str, zone: str) -> str | None:
    return {
        "table": pgettext("example", "On the table"),
        "whole_hand": pgettext("example", "In hand"),
        "played": pgettext("example", "Plays"),
        "taken": pgettext("example", "Takes"),
    }.get(zone)


def _outcome(example: Example) -> str | None:
    return pgettext("example", "Scopa!") if getattr(example.expect, "scopa", False) else None


BOOK = BookParts(
    cover="As 7d Kh",
    blurb=N_("Captures, sweeps and the Primiera"),
    zone_label=_zone_label,
    outcome=_outcome,
    figures={
        "pack": _pack,
        "primiera": _primiera,
        "settebello": partial(_one_point, SETTEBELLO),
        "re-bello": partial(_one_point, RE_BELLO),
    },
)
