"""The referee's answer about a move."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, TypeVar

from companion.rules.cards import AnyCard

Outcome = TypeVar("Outcome", covariant=True)


@dataclass(frozen=True)
class Ruling(Generic[Outcome]):
    """Whether a move is legal, with the reason as a code and its facts, which the web layer puts into words."""

    legal: bool
    reason: StrEnum
    #: The id of the rule that the ruling rests on, from the game's `rule_ids.py`.
    rule: StrEnum
    facts: Mapping[str, Any] = field(default_factory=dict)
    #: The cards that the reason is about, which the page marks.
    culprits: tuple[AnyCard, ...] = ()
    #: What the move leads to: the meld, the plan, the capture. Every legal ruling on a move has one.
    outcome: Outcome | None = None
