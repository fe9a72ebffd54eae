"""Reads a game's rulebook from the TOML files in its `chapters` folder, one file to a chapter.

The models below are the format of those files.
"""

from collections.abc import Mapping
from functools import cache
from typing import Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, RootModel

from companion.rulebook.folders import folder_of, read_toml
from companion.rules.cards import AnyCard, cards
from companion.rules.house import HouseRules, Value
from companion.rules.referee.question import Position

R = TypeVar("R", bound=HouseRules)


class Text(RootModel[dict[str, str]]):
    """The same words in each language, by the language's code."""

    model_config = ConfigDict(defer_build=True)

    def say(self, language: str, rules: HouseRules | None = None) -> str:
        """The words in a language, or else in English. With `rules`, each `{house_rule}` becomes its value."""
        words = self.root.get(language) or self.root["en"]
        return words.format_map(rules.values()) if rules else words


class When(RootModel[dict[str, list[bool | int | str]]]):
    """The tables at which a part of the book applies: the values that each house rule may have, the usual value first.

    TOML has no null, so "none" stands for None; "1..9" is any number from 1 to 9.
    """

    model_config = ConfigDict(defer_build=True)

    def holds(self, rules: HouseRules) -> bool:
        return all(self._allows(option, getattr(rules, option)) for option in self.root)

    def nearest(self, rules: R) -> R:
        """The given house rules, changed as little as it takes for this condition to hold."""
        unmet = {name: values[0] for name, values in self.root.items() if not self._allows(name, getattr(rules, name))}
        return rules.but(**{name: None if usual == "none" else usual for name, usual in unmet.items()})

    def _allows(self, option: str, value: Value) -> bool:
        allowed = self.root[option]
        if value is None:
            return "none" in allowed
        spans = (each.split("..") for each in allowed if isinstance(each, str) and ".." in each)
        return value in allowed or any(int(low) <= int(value) <= int(high) for low, high in spans)


class _BookPart(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Expected(_BookPart):
    """The referee's answer to an example. Any other field of the answer, or of its outcome, may be named too."""

    model_config = ConfigDict(extra="allow")

    legal: bool | None = None
    value: int | None = None
    values: tuple[int, ...] | None = None
    winner: int | None = None


class Example(_BookPart):
    """A question for the referee that the book prints with its answer. The tests hold the referee to that answer."""

    #: The name of the question.
    ask: str
    #: The cards in each zone, with `+` between groups, and whether each switch is on.
    show: Mapping[str, str | bool]
    expect: Expected
    note: Text
    when: When = Field(default_factory=lambda: When({}))
    #: The rule that the referee cites in refusing, if that is not the rule which the example illustrates.
    cites: str | None = None

    @property
    def rows(self) -> dict[str, list[tuple[AnyCard, ...]]]:
        """The groups of cards in each zone."""
        written = {name: given for name, given in self.show.items() if isinstance(given, str)}
        return {name: [cards(group) for group in given.split("+")] for name, given in written.items()}

    @property
    def position(self) -> Position[AnyCard]:
        return Position.of(self.rows, **{name: on for name, on in self.show.items() if isinstance(on, bool)})


class Way(_BookPart):
    """One of the ways in which tables play a rule."""

    when: When
    text: Text


class Sourced(_BookPart):
    """Something that somebody else has published, retold in the book's words, with its source."""

    text: Text
    source: Text


class WhatNowLine(_BookPart):
    """What to do after a mistake, in one line."""

    text: Text
    #: Whether the line shortens the rule's `sourced` or its `suggestion`.
    basis: Literal["sourced", "suggestion"]
    #: The codes of the refusals that this line is shown after.
    after: tuple[str, ...] = ()


class BookRule(_BookPart):
    """One numbered rule of a book. Links and sent rulings quote its id and its number, so neither may change."""

    id: str
    number: int
    title: Text
    text: Text
    #: A one-line reminder, if players tend to forget the rule.
    forgotten: Text | None = None
    #: Whether published guides disagree about the rule.
    disputed: bool = False
    #: For a variant, which only some tables play at all: which tables those are.
    when: When = Field(default_factory=lambda: When({}))
    #: The id of a variant that replaces this rule.
    unless: str | None = None
    #: The picture under the rule: "presets", or the name of one of the game's `BookParts.figures`.
    figure: str | None = None
    #: The regions or clubs that are known to play the rule in a certain way.
    where: tuple[Sourced, ...] = ()
    #: For a mistake: what published rules say, and the book's own advice where they give no remedy.
    sourced: Sourced | None = None
    suggestion: Text | None = None
    what_now: WhatNowLine | None = None
    ways: tuple[Way, ...] = Field((), alias="way")
    examples: tuple[Example, ...] = Field((), alias="example")

    def examples_at(self, rules: HouseRules) -> list[Example]:
        """The examples that are true under these house rules, or that would be if the table played this variant."""
        played = self.when.nearest(rules)
        return [example for example in self.examples if example.when.holds(played)]


class Chapter(_BookPart):
    title: Text
    rules: tuple[BookRule, ...] = Field(alias="rule")


@cache
def chapters(game: str) -> tuple[Chapter, ...]:
    files = sorted((folder_of(game) / "chapters").glob("*.toml"))
    return tuple(Chapter.model_validate(read_toml(file)) for file in files)


@cache
def rules_of(game: str) -> Mapping[str, BookRule]:
    """A game's rules by id, in the order of its book."""
    return {rule.id: rule for chapter in chapters(game) for rule in chapter.rules}


def find_rule(game: str, rule_id: str) -> BookRule:
    return rules_of(game)[rule_id]


def rule_after(game: str, reason: str) -> BookRule | None:
    """The rule whose `what_now` says what to do once the referee has refused for this reason."""
    return next((rule for rule in rules_of(game).values() if rule.what_now and reason in rule.what_now.after), None)
