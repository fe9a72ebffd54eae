"""House rules as data.

Each game declares a frozen dataclass whose fields come from `one_of`, `switch`, `number` and `text`. The forms, the API
and the rulebook are all derived from that dataclass.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, Self

from companion.rules.problems import Impossible, Problem
from companion.rules.visible import is_printable

Value = bool | int | str | None


@dataclass(frozen=True)
class Option:
    """The description of one house rule, whose value is one of `choices`, a whole number in `span`, or a short text."""

    name: str
    default: Value
    choices: tuple[Value, ...] = ()
    span: tuple[int, int] | None = None
    #: Whether a number may also be None.
    optional: bool = False
    #: Whether any ruling reads this rule. Only such rules travel in the address of a ruling.
    refereed: bool = False
    #: For a text, the most letters that it may have.
    longest: int = 0
    #: Whether games were stored before this rule existed. See `HouseRules.stored_values`.
    later: bool = False

    def check(self, value: object) -> None:
        """Refuse a value that this rule cannot have."""
        where = f"rules.{self.name}"
        if self.longest:
            if not isinstance(value, str) or len(value) > self.longest or not is_printable(value):
                raise Impossible(Problem.NOT_A_SHORT_TEXT, where, most=self.longest)
        elif self.span is None:
            # Comparing types keeps True from passing as 1.
            if not any(value == choice and type(value) is type(choice) for choice in self.choices):
                raise Impossible(Problem.NOT_A_CHOICE, where, allowed=self.choices)
        elif not (value is None and self.optional):
            low, high = self.span
            if type(value) is not int or not low <= value <= high:
                raise Impossible(Problem.OUT_OF_RANGE, where, low=low, high=high)


def one_of(default: Value, *others: Value, refereed: bool = False, later: bool = False) -> Any:
    """Declare a house rule that takes one of a few values, of which the first is the default."""
    return field(default=default, metadata={"choices": (default, *others), "refereed": refereed, "later": later})


def switch(default: bool, *, refereed: bool = False, later: bool = False) -> Any:
    """Declare a house rule that is on or off."""
    return one_of(default, not default, refereed=refereed, later=later)


def number(default: int | None, low: int, high: int, *, optional: bool = False, later: bool = False) -> Any:
    """Declare a house rule that is a whole number from `low` to `high`, or None if it is `optional`."""
    return field(default=default, metadata={"span": (low, high), "optional": optional, "later": later})


def text(longest: int, *, later: bool = False) -> Any:
    """Declare a house rule that is a text of at most `longest` characters, and empty by default."""
    return field(default="", metadata={"longest": longest, "later": later})


@dataclass(frozen=True)
class HouseRules:
    """The base of each game's house rules, which checks every value when the rules are made.

    A new rule must default to the old behaviour, because stored games do not name it.
    """

    def __post_init__(self) -> None:
        for option in self.options():
            option.check(getattr(self, option.name))

    @classmethod
    def options(cls) -> tuple[Option, ...]:
        return _options(cls)  # type: ignore[arg-type]

    @classmethod
    def refereed(cls) -> dict[str, Option]:
        """Return the rules that rulings read, by name."""
        return {option.name: option for option in cls.options() if option.refereed}

    @classmethod
    @cache
    def presets(cls, players: int | None = None) -> Mapping[str, Self]:
        """Return the named sets of rules, with `classic` first. A preset may depend on how many play."""
        return {"classic": cls()}

    @classmethod
    def read(cls, given: Mapping[str, Any], players: int | None = None, base: Self | None = None) -> Self:
        """Build rules from the given values, on top of their `preset`, or else `base`, or else the classic rules."""
        values = dict(given)
        if "preset" in values:
            preset, presets = values.pop("preset"), cls.presets(players)
            if not isinstance(preset, str) or preset not in presets:
                raise Impossible(Problem.UNKNOWN_PRESET, "rules.preset", text=str(preset), allowed=tuple(presets))
            base = presets[preset]
        known = {option.name: option for option in cls.options()}
        for name, value in values.items():
            if name not in known:
                raise Impossible(Problem.UNKNOWN_HOUSE_RULE, f"rules.{name}", text=name)
            if known[name].longest and isinstance(value, str):
                # Phones leave a space after a word, and pasted text may have any kind of space in it.
                values[name] = " ".join(value.split())
        return replace(base, **values) if base else cls(**values)

    def values(self) -> dict[str, Value]:
        return {option.name: getattr(self, option.name) for option in self.options()}

    def stored_values(self) -> dict[str, Value]:
        """Return the values to store, leaving out each `later` rule that has its default.

        A game from before such a rule existed is then written identically in every copy.
        """
        unused = {each.name for each in self.options() if each.later and getattr(self, each.name) == each.default}
        return {name: value for name, value in self.values().items() if name not in unused}

    def but(self, **values: Value) -> Self:
        """Return a copy of the rules with some values changed."""
        return replace(self, **values)


@cache
def _options(rules: type) -> tuple[Option, ...]:
    return tuple(Option(each.name, each.default, **each.metadata) for each in fields(rules))  # type: ignore[arg-type]
