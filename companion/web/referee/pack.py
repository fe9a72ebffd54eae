"""Draws the pack of keys that cards are tapped on. A key shows how often its card is in use, and if it can be added."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import islice

from markupsafe import Markup

from companion.rules.cards import AnyCard, Card, Suit, undeclared
from companion.rules.problems import Impossible
from companion.web.referee.contract import referee_of, referees
from companion.web.referee.dispute import Dispute
from companion.web.referee.taps import with_card
from companion.web.shared.addresses import local
from companion.web.shared.fragments import kept
from companion.web.shared.games.parts import deck_for
from companion.web.shared.preferences import language
from companion.web.shared.wording.cards import Deck


def keys(dispute: Dispute) -> dict[str, Markup]:
    """The HTML of each row of keys: one row for each suit, and the row `JK` for the joker."""
    active, parts = dispute.active[0], referee_of(dispute)
    zones = [active.name] if active.picked_from else [zone for zone in dispute.zones if not dispute.is_picked(zone)]
    used = Counter(undeclared(card for zone in zones for card in dispute.cards(zone)))
    deck = deck_for(dispute.rules)
    # If one ordinary card that is not on the screen can be added, all can. So only the cards set apart are each tried.
    apart = {*undeclared(card for zone in dispute.zones for card in dispute.cards(zone)), *parts.odd_cards}
    others = (card for card in _pack(dispute.game, deck) if card not in apart)
    possible = all(_may_add(dispute, card) for card in islice(others, 1))
    drawn = dict(_unused(dispute.game, deck, possible, language(), local("/")))
    for card in apart & drawn.keys():
        drawn[card] = _key(card, used[card], _may_add(dispute, card), deck)
    rows = dict.fromkeys([*Suit, "JK"], "")
    for card, key in drawn.items():
        rows[card.suit if isinstance(card, Card) else "JK"] += key
    return {name: Markup(row) for name, row in rows.items()}


@cache
def _pack(game: str, deck: Deck) -> Sequence[AnyCard]:
    return referees()[game].keys(deck)


@cache
def _unused(game: str, deck: Deck, possible: bool, _language: str, _home: str) -> dict[AnyCard, str]:
    """The HTML of every key when its card is not on the screen.

    The language and the app's root are arguments only so that the cache tells them apart.
    """
    return {card: _key(card, 0, possible, deck) for card in _pack(game, deck)}


def _key(card: AnyCard, used: int, possible: bool, deck: Deck) -> str:
    return str(kept("referee/_parts.html", "key", card, used, possible, deck))


def _may_add(dispute: Dispute, card: AnyCard) -> bool:
    try:
        with_card(dispute, card)
    except Impossible:
        return False
    return True
