"""The keys of the referee's pack: how often each card is on the screen, and whether a tap could add it."""

from collections import Counter
from functools import cache
from itertools import islice

from flask import get_template_attribute
from markupsafe import Markup

from companion.rules.cards import JOKER, AnyCard, Card, Rank, Suit
from companion.rules.problems import Impossible
from companion.rules.referee.scala40.meld import undeclared
from companion.rules.scopa.pack import FOUR_OF_COINS
from companion.web.pages.referee.dispute import Dispute
from companion.web.pages.referee.taps import with_card
from companion.web.preferences import language
from companion.web.wording.cards import Deck, deck_for

#: An address may hold any number of one card, and each count is drawn and kept.
_MOST_COUNTED = 9


def keys(dispute: Dispute) -> dict[str, Markup]:
    """Drawn, by suit, and under `JK` the joker."""
    zones = ["taken"] if dispute.active[0].name == "taken" else [zone for zone in dispute.zones if zone != "taken"]
    used = Counter(undeclared(card for zone in zones for card in dispute.cards(zone)))
    deck, spoken = deck_for(dispute.rules), language()
    # Cards that are nowhere on the screen all fare alike, but for the one that a table may take out.
    apart = {*undeclared(card for zone in dispute.zones for card in dispute.cards(zone)), JOKER, FOUR_OF_COINS}
    others = (card for card in _pack(deck) if card not in apart)
    drawn = dict(_unused(deck, all(_may_add(dispute, card) for card in islice(others, 1)), spoken))
    for card in apart & drawn.keys():
        drawn[card] = _drawn(card, min(used[card], _MOST_COUNTED), _may_add(dispute, card), deck, spoken)
    rows = dict.fromkeys([*Suit, "JK"], "")
    for card, key in drawn.items():
        rows[card.suit if isinstance(card, Card) else "JK"] += key
    return {name: Markup(row) for name, row in rows.items()}


@cache
def _pack(deck: Deck) -> list[AnyCard]:
    return [*(Card(rank, suit) for suit in Suit for rank in deck.numbered or Rank), *([] if deck.numbered else [JOKER])]


@cache
def _unused(deck: Deck, possible: bool, spoken: str) -> dict[AnyCard, str]:
    return {card: _drawn(card, 0, possible, deck, spoken) for card in _pack(deck)}


@cache
def _drawn(card: AnyCard, used: int, possible: bool, deck: Deck, _language: str) -> str:
    return str(get_template_attribute("referee/_parts.html", "key")(card, used, possible, deck))


def _may_add(dispute: Dispute, card: AnyCard) -> bool:
    try:
        with_card(dispute, card)
    except Impossible:
        return False
    return True
