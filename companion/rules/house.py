"""House rules as data. Each game declares a frozen dataclass; forms, API and rulebook derive from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, Self

from companion.rules.problems import Impossible, Problem

Value = bool | int | str | None


@dataclass(frozen=True)
class Option:
    """One house rule: either a few `choices`, or a whole number in `span`, which may be `optional`."""

    name: str
    default: Value
    choices: tuple[Value, ...] = ()
    span: tuple[int, int] | None = None
    optional: bool = False

    def check(self, value: object) -> None:
        where = f"rules.{self.name}"
        if self.span is None:
            # Comparing types keeps True from passing as 1.
            if not any(value == choice and type(value) is type(choice) for choice in self.choices):
                raise Impossible(Problem.NOT_A_CHOICE, where, allowed=self.choices)
        elif not (value is None and self.optional):
            low, high = self.span
            if type(value) is not int or not low <= value <= high:
                raise Impossible(Problem.OUT_OF_RANGE, where, low=low, high=high)


def one_of(default: Value, *others: Value) -> Any:
    return field(default=default, metadata={"choices": (default, *others)})


def switch(default: bool) -> Any:
    return one_of(default, not default)


def number(default: int | None, low: int, high: int, *, optional: bool = False) -> Any:
    return field(default=default, metadata={"span": (low, high), "optional": optional})


@dataclass(frozen=True)
class HouseRules:
    """A rule added later must default to the old behaviour, because stored games do not name it."""

    def __post_init__(self) -> None:
        for option in self.options():
            option.check(getattr(self, option.name))

    @classmethod
    def options(cls) -> tuple[Option, ...]:
        return _options(cls)  # type: ignore[arg-type]

    @classmethod
    @cache
    def presets(cls, players: int | None = None) -> Mapping[str, Self]:
        """Named sets of rules, `classic` first. A preset may depend on how many play."""
        return {"classic": cls()}

    @classmethod
    def read(cls, given: Mapping[str, Any], players: int | None = None, base: Self | None = None) -> Self:
        """Build rules from an optional `preset` (else `base`, else classic) and the values that differ from it."""
        values = dict(given)
        if "preset" in values:
            preset, presets = values.pop("preset"), cls.presets(players)
            if not isinstance(preset, str) or preset not in presets:
                raise Impossible(Problem.UNKNOWN_PRESET, "rules.preset", text=str(preset), allowed=tuple(presets))
            base = presets[preset]
        known = {option.name for option in cls.options()}
        for name in values:
            if name not in known:
                raise Impossible(Problem.UNKNOWN_HOUSE_RULE, f"rules.{name}", text=name)
        return replace(base, **values) if base else cls(**values)

    def values(self) -> dict[str, Value]:
        return {option.name: getattr(self, option.name) for option in self.options()}

    def but(self, **values: Value) -> Self:
        return replace(self, **values)


@cache
def _options(rules: type) -> tuple[Option, ...]:
    return tuple(Option(each.name, each.default, **each.metadata) for each in fields(rules))  # type: ignore[arg-type]
