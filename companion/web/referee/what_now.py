"""What to do after an illegal move, from the rulebook's chapter on mistakes."""

from enum import StrEnum
from typing import Literal, NamedTuple

from companion.rulebook.book import rule_after
from companion.web.referee.contract import game_citing
from companion.web.shared.preferences import language


class Remedy(NamedTuple):
    text: str
    basis: Literal["sourced", "suggestion"]
    #: Who published it, unless it is our own suggestion.
    source: str | None
    game: str
    rule: str


def remedy(refusal: StrEnum, broken: StrEnum) -> Remedy:
    game = game_citing(broken)
    rule = rule_after(game, refusal)
    assert rule and rule.what_now, f"The rulebook has no what_now after {refusal}."  # noqa: PT018
    basis = rule.what_now.basis
    source = rule.sourced.source.say(language()) if rule.sourced and basis == "sourced" else None
    return Remedy(rule.what_now.text.say(language()), basis, source, game, rule.id)
