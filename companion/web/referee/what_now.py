"""Finds what to do after an illegal move, in the rulebook's chapter on mistakes."""

from enum import StrEnum
from typing import Literal, NamedTuple

from companion.rulebook.book import rule_after
from companion.web.referee.contract import game_citing
from companion.web.shared.preferences import language


class Remedy(NamedTuple):
    """One line on what to do now, with the rule that it comes from."""

    text: str
    basis: Literal["sourced", "suggestion"]
    #: Who published the remedy, unless it is the book's own suggestion.
    source: str | None
    game: str
    rule: str


def remedy(refusal: StrEnum, broken: StrEnum) -> Remedy:
    """The remedy for a refusal, in the request's language. `broken` is the id of the rule that the refusal cites."""
    game = game_citing(broken)
    rule = rule_after(game, refusal)
    assert rule and rule.what_now, f"The rulebook has no what_now after {refusal}."  # noqa: PT018
    basis = rule.what_now.basis
    source = rule.sourced.source.say(language()) if rule.sourced and basis == "sourced" else None
    return Remedy(rule.what_now.text.say(language()), basis, source, game, rule.id)
