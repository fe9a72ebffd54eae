"""The keys of the referee's pack: how often each card is on the screen, and whether a tap could add it."""

from collections import Counter
from functools import cache
from itertools import islice

from markupsafe import Markup

from companion.rules.cards import JOKER, AnyCard, Card, Rank, Suit
from companion.rules.problems import Impossible
from companion.rules.referee.scala40.meld import undeclared
from companion.rules.scopa.pack import FOUR_OF_COINS
from companion.web.fragments import kept
from companion.web.pages.referee.dispute import Dispute
from companion.web.pages.referee.taps import with_card
from companion.web.preferences import language
from companion.web.wording.cards import Deck, deck_for


def keys(dispute: Dispute) -> dict[str, Markup]:
    """Drawn, by suit, and under `JK` the joker."""
    zones = ["taken"] if dispute.active[0].name == "taken" else [zone for zone in dispute.zones if zone != "taken"]
    used = Counter(undeclared(card for zone in zones for card in dispute.cards(zone)))
    deck = deck_for(dispute.rules)
    # Cards that are nowhere on the screen all fare alike, but for the one that a table may take out.
    apart = {*undeclared(card for zone in dispute.zones for card in dispute.cards(zone)), JOKER, FOUR_OF_COINS}
    others = (card for card in _pack(deck) if card not in apart)
    drawn = dict(_unused(deck, all(_may_add(dispute, card) for card in islice(others, 1)), language()))
    for card in apart & drawn.keys():
        drawn[card] = _key(card, used[card], _may_add(dispute, card), deck)
    rows = dict.fromkeys([*Suit, "JK"], "")
    for card, key in drawn.items():
        rows[card.suit if isinstance(card, Card) else "JK"] += key
    return {name: Markup(row) for name, row in rows.items()}


@cache
def _pack(deck: Deck) -> list[AnyCard]:
    return [*(Card(rank, suit) for suit in Suit for rank in deck.numbered or Rank), *([] if deck.numbered else [JOKER])]


@cache
def _unused(deck: Deck, possible: bool, _language: str) -> dict[AnyCard, str]:
    return {card: _key(card, 0, possible, deck) for card in _pack(deck)}


def _key(card: AnyCard, used: int, possible: bool, deck: Deck) -> str:
    return str(kept("referee/_parts.html", "key", card, used, possible, deck))


def _may_add(dispute: Dispute, card: AnyCard) -> bool:
    try:
        with_card(dispute, card)
    except Impossible:
        return False
    return True
