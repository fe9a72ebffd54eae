"""The fields that every ruling has in the API, whichever the game."""

from typing import Any, Literal, TypeVar

from companion.rules.house import Value
from companion.rules.referee.elsewhere import here_and_elsewhere
from companion.rules.referee.question import C, Position, Question, Rules
from companion.rules.referee.ruling import Ruling
from companion.web.api.models import Model
from companion.web.referee.answer import asking
from companion.web.referee.contract import game_citing
from companion.web.referee.elsewhere import legality, where
from companion.web.referee.phrases import capitalised
from companion.web.referee.what_now import remedy
from companion.web.referee.words import say
from companion.web.shared.addresses import rule_path
from companion.web.shared.games.parts import deck_for


class Reversal(Model):
    option: str
    value: Value
    message: str


class WhatNow(Model):
    message: str
    basis: Literal["sourced", "suggestion"]
    """Whether the remedy is a published one, or the rulebook's own suggestion."""
    source: str | None = None
    rule: str
    rule_url: str


class Ruled(Model):
    legal: bool
    code: str
    """Why, as a stable code."""
    message: str
    culprits: list[str]
    """The cards at fault."""
    rule: str
    rule_url: str
    elsewhere: list[Reversal]
    """Each single house rule that would reverse the verdict."""
    what_now: WhatNow | None = None
    """What to do if the illegal move has been made."""


Outcome = TypeVar("Outcome")


def rule_on(
    question: Question[C, Rules, Ruling[Outcome]], position: Position[C], rules: Rules
) -> tuple[Ruling[Outcome], dict[str, Any]]:
    """Judge a position, and return the ruling together with its values for the fields of `Ruled`."""
    ruling, others = here_and_elsewhere(asking(question, position), rules)
    reversed_to = capitalised(legality(not ruling.legal))
    return ruling, {
        "legal": ruling.legal,
        "code": ruling.reason.value,
        "message": say(ruling, deck_for(rules)),
        "culprits": [str(card) for card in ruling.culprits],
        "rule": ruling.rule.value,
        "rule_url": rule_path(game_citing(ruling.rule), ruling.rule),
        "elsewhere": [
            Reversal(
                option=each.option, value=each.value, message=f"{reversed_to} {where(rules, each.option, each.value)}."
            )
            for each in others
        ],
    } | ({} if ruling.legal else {"what_now": _what_now(ruling)})


def _what_now(ruling: Ruling[Any]) -> WhatNow:
    found = remedy(ruling.reason, ruling.rule)
    url = rule_path(found.game, found.rule)
    source = {"source": found.source} if found.source else {}
    return WhatNow(message=found.text, basis=found.basis, rule=found.rule, rule_url=url, **source)
