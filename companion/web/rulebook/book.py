"""The rulebook, read from the TOML files under text/: one folder a game, one file a chapter."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, RootModel

from companion.rules.cards import AnyCard, cards
from companion.rules.house import HouseRules, Value

R = TypeVar("R", bound=HouseRules)


class Text(RootModel[dict[str, str]]):
    """The same words in each language. English stands in for a missing one."""

    def say(self, language: str, rules: HouseRules | None = None) -> str:
        """With `rules`, a house rule's name in braces becomes its value."""
        words = self.root.get(language) or self.root["en"]
        return words.format_map(rules.values()) if rules else words


class When(RootModel[dict[str, list[bool | int | str]]]):
    """The values of house rules under which something is true, the usual one first.

    TOML has no null, so "none" is no number; "1..9" is any number from 1 to 9.
    """

    def holds(self, rules: HouseRules) -> bool:
        return all(self._allows(option, getattr(rules, option)) for option in self.root)

    def nearest(self, rules: R) -> R:
        """These rules, changed as little as it takes for this to hold."""
        unmet = {name: values[0] for name, values in self.root.items() if not self._allows(name, getattr(rules, name))}
        return rules.but(**{name: None if usual == "none" else usual for name, usual in unmet.items()})

    def _allows(self, option: str, value: Value) -> bool:
        allowed = self.root[option]
        if value is None:
            return "none" in allowed
        spans = (each.split("..") for each in allowed if isinstance(each, str) and ".." in each)
        return value in allowed or any(int(low) <= int(value) <= int(high) for low, high in spans)


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Expected(_Part):
    legal: bool | None = None
    value: int | None = None
    scopa: bool | None = None
    values: tuple[int, ...] | None = None
    winner: int | None = None


class Example(_Part):
    """A question as the API takes it, with the answer that the book prints and the tests hold the referee to."""

    ask: str
    show: Mapping[str, str | bool]
    expect: Expected
    note: Text
    when: When = When({})
    #: The rule that the referee cites in refusing, if not the one that this illustrates.
    cites: str | None = None

    @property
    def rows(self) -> dict[str, list[tuple[AnyCard, ...]]]:
        """The groups of cards in each field."""
        written = {name: given for name, given in self.show.items() if isinstance(given, str)}
        return {name: [cards(group) for group in given.split("+")] for name, given in written.items()}


class Way(_Part):
    """One of the ways in which tables play a rule."""

    when: When
    text: Text


class Rule(_Part):
    id: str
    number: int
    title: Text
    text: Text
    #: Other words and questions that should find this rule, between commas.
    asked: Text
    #: A one-line reminder, if players tend to forget it.
    forgotten: Text | None = None
    #: Whether published guides disagree about it.
    disputed: bool = False
    #: Set for a variant, which only some tables play at all.
    when: When = When({})
    #: The id of a variant that replaces this rule.
    unless: str | None = None
    figure: Literal["pack", "primiera", "settebello", "re-bello", "presets"] | None = None
    ways: tuple[Way, ...] = Field((), alias="way")
    examples: tuple[Example, ...] = Field((), alias="example")

    def examples_at(self, rules: HouseRules) -> list[Example]:
        """Those that are true at this table, or would be if it played this variant."""
        played = self.when.nearest(rules)
        return [example for example in self.examples if example.when.holds(played)]


class Chapter(_Part):
    title: Text
    rules: tuple[Rule, ...] = Field(alias="rule")


@cache
def chapters(game: str) -> tuple[Chapter, ...]:
    folder = files(__package__) / "text" / game
    pages = sorted((page for page in folder.iterdir() if page.name.endswith(".toml")), key=lambda page: page.name)
    return tuple(Chapter.model_validate(tomllib.loads(page.read_text("utf-8"))) for page in pages)


@cache
def rules_of(game: str) -> Mapping[str, Rule]:
    return {rule.id: rule for chapter in chapters(game) for rule in chapter.rules}


def find_rule(game: str, rule_id: str) -> Rule:
    return rules_of(game)[rule_id]
