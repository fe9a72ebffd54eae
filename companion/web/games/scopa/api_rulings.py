"""The API routes that rule on a capture or a deal of Scopa. They need no saved game and no key."""

from collections.abc import Sequence
from typing import Annotated, Any

from companion.rules.cards import Card, read_real_card, spell
from companion.rules.referee.question import Position
from companion.rules.scopa import questions
from companion.rules.scopa.house import ScopaRules
from companion.web.api.models import Cards, CardText, Model, house_of
from companion.web.api.operation import Routes
from companion.web.referee.api import Ruled, rule_on
from companion.web.shared.errors import worded
from companion.web.shared.games.parts import deck_for

routes = Routes("referee_scopa")
ScopaHouse = Annotated[dict[str, Any], house_of(ScopaRules)]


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


def _read_cards(texts: Sequence[str], field: str) -> list[Card]:
    return [read_real_card(text, field) for text in texts]


def _played_and_table(body: CapturesQuestion) -> dict[str, list[list[Card]]]:
    """Read the played card and the table as zones of a position."""
    return {"played": [[read_real_card(body.played, "played")]], "table": [_read_cards(body.table, "table")]}


@routes("POST", "scopa/captures")
def captures(body: CapturesQuestion) -> Captures:
    """What a card can take."""
    rules = ScopaRules.read(body.rules or {})
    with worded({}, deck_for(rules)):
        groups = questions.CAPTURES.judge(Position(_played_and_table(body)), rules)
    return Captures(captures=[spell(group) for group in groups])


@routes("POST", "scopa/play")
def play(body: PlayQuestion) -> PlayRuled:
    """Whether a capture or a trail was legal, and whether it was a scopa."""
    rules = ScopaRules.read(body.rules or {})
    with worded({}, deck_for(rules)):
        zones = _played_and_table(body) | {"taken": [_read_cards(body.taken, "taken")]}
        if body.hand is not None:
            zones["whole_hand"] = [_read_cards(body.hand, "hand")]
        ruling, fields = rule_on(questions.PLAY, Position.of(zones, last_card=body.last_card), rules)
    return PlayRuled(**fields, scopa=ruling.outcome.scopa) if ruling.outcome else PlayRuled(**fields)


@routes("POST", "scopa/deal")
def deal(body: DealQuestion) -> Ruled:
    """Whether a deal stands."""
    rules = ScopaRules.read(body.rules or {})
    with worded({}, deck_for(rules)):
        return Ruled(**rule_on(questions.DEAL, Position({"table": [_read_cards(body.table, "table")]}), rules)[1])
