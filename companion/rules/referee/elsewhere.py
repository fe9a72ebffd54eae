"""Find out what other tables would say, by asking a question again under other house rules."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, cast

from companion.rules.house import HouseRules, Value
from companion.rules.problems import Impossible
from companion.rules.referee.ruling import Ruling

Rules = TypeVar("Rules", bound=HouseRules)
Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Elsewhere(Generic[Answer]):
    """The different answer that a table would get if its house rule `option` had this `value`."""

    option: str
    value: Value
    answer: Answer


class Watched:
    """A stand-in for house rules that notes which rules are read. A rule that was never read cannot have mattered."""

    def __init__(self, rules: HouseRules) -> None:
        self._rules = rules
        self.names: set[str] = set()

    def __getattr__(self, name: str) -> Any:
        self.names.add(name)
        return getattr(self._rules, name)


def legality(ruling: Ruling[object]) -> bool:
    return ruling.legal


def here_and_elsewhere(
    ask: Callable[[Rules], Answer], rules: Rules, verdict: Callable[[Any], object] = legality
) -> tuple[Answer, tuple[Elsewhere[Answer], ...]]:
    """Return the answer under `rules`, and the answer under each single change of rule that alters the verdict.

    `verdict` picks the part of an answer to compare, which by default is whether the move is legal.
    """
    watched = Watched(rules)
    here = ask(cast(Rules, watched))
    others = []
    for option in rules.options():
        if option.name not in watched.names:
            continue
        for value in option.choices:
            if value == getattr(rules, option.name):
                continue
            try:
                there = ask(rules.but(**{option.name: value}))
            except Impossible:
                # At such a table the position could not have come about, so there is nothing to compare.
                continue
            if verdict(there) != verdict(here):
                others.append(Elsewhere(option.name, value, there))
    return here, tuple(others)
