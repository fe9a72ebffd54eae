"""Rulings of Scopa."""

from collections.abc import Sequence
from functools import partial

from companion.rules.cards import Card, read_real_card, spell
from companion.rules.referee import scopa
from companion.rules.scopa.house import ScopaRules
from companion.web.api.models import Cards, CardText, Model, ScopaHouse
from companion.web.api.operation import operation
from companion.web.api.referee import Ruled, rule_on
from companion.web.errors import worded
from companion.web.wording.cards import deck_for


class DealQuestion(Model):
    table: Cards
    rules: ScopaHouse | None = None


class CapturesQuestion(DealQuestion):
    played: CardText


class PlayQuestion(CapturesQuestion):
    taken: Cards
    """Empty to trail."""
    last_card: bool = False
    """The very last card of the round."""
    hand: Cards | None = None
    """With the played card."""


class Captures(Model):
    captures: list[list[str]]
    """Every legal group; empty if the card trails."""


class PlayRuled(Ruled):
    scopa: bool | None = None


def _read(texts: Sequence[str], field: str) -> list[Card]:
    return [read_real_card(text, field) for text in texts]


@operation("POST", "scopa/captures")
def captures(body: CapturesQuestion) -> Captures:
    """What a card can take."""
    rules = ScopaRules.read(body.rules or {})
    with worded({}, deck_for(rules)):
        groups = scopa.captures(read_real_card(body.played, "played"), _read(body.table, "table"), rules)
    return Captures(captures=[spell(group) for group in groups])


@operation("POST", "scopa/play")
def play(body: PlayQuestion) -> PlayRuled:
    """Whether a capture or a trail was legal, and whether it was a scopa."""
    rules = ScopaRules.read(body.rules or {})
    with worded({}, deck_for(rules)):
        cards = read_real_card(body.played, "played"), _read(body.table, "table"), _read(body.taken, "taken")
        hand = None if body.hand is None else _read(body.hand, "hand")
        ruling, fields = rule_on(partial(scopa.judge_play, *cards, last_card=body.last_card, hand=hand), rules)
    return PlayRuled(**fields, scopa=ruling.outcome.scopa) if ruling.outcome else PlayRuled(**fields)


@operation("POST", "scopa/deal")
def deal(body: DealQuestion) -> Ruled:
    """Whether a deal stands."""
    rules = ScopaRules.read(body.rules or {})
    with worded({}, deck_for(rules)):
        return Ruled(**rule_on(partial(scopa.judge_deal, _read(body.table, "table")), rules)[1])
