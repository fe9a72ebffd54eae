"""A ruling is a code and its facts. The web layer words it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, TypeVar

from companion.rules.cards import AnyCard
from companion.rules.referee.book import Rule

Outcome = TypeVar("Outcome", covariant=True)


@dataclass(frozen=True)
class Ruling(Generic[Outcome]):
    legal: bool
    reason: StrEnum
    rule: Rule
    facts: Mapping[str, Any] = field(default_factory=dict)
    #: The cards that the reason is about, to be marked.
    culprits: tuple[AnyCard, ...] = ()
    #: What the move leads to: the meld, the plan, the capture. Every legal ruling on a move has one.
    outcome: Outcome | None = None
