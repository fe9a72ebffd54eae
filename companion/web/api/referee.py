"""What every ruling has in the API, whichever the game."""

from collections.abc import Callable
from typing import Any, TypeVar

from companion.rules.house import HouseRules, Value
from companion.rules.referee.elsewhere import here_and_elsewhere
from companion.rules.referee.ruling import Ruling
from companion.web.api.models import Model
from companion.web.wording.cards import deck_for
from companion.web.wording.referee import game_of, say
from companion.web.wording.referee.elsewhere import legality, where
from companion.web.wording.referee.phrases import capitalised


class Reversal(Model):
    option: str
    value: Value
    message: str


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


Rules = TypeVar("Rules", bound=HouseRules)
Outcome = TypeVar("Outcome")


def rule_on(ask: Callable[[Rules], Ruling[Outcome]], rules: Rules) -> tuple[Ruling[Outcome], dict[str, Any]]:
    """The ruling, and the fields of `Ruled` for it."""
    ruling, others = here_and_elsewhere(ask, rules)
    reversed_to = capitalised(legality(not ruling.legal))
    return ruling, {
        "legal": ruling.legal,
        "code": ruling.reason.value,
        "message": say(ruling, deck_for(rules)),
        "culprits": [str(card) for card in ruling.culprits],
        "rule": ruling.rule.value,
        "rule_url": f"/rules/{game_of(ruling.rule)}#{ruling.rule}",
        "elsewhere": [
            Reversal(option=each.option, value=each.value, message=f"{reversed_to} {where(each.option, each.value)}.")
            for each in others
        ],
    }
