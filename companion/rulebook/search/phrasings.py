"""The texts that the search learns from: each rule's title and text, and the ways of asking in the `asked` folders."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from companion.rulebook.book import BookRule, Text, rules_of
from companion.rulebook.folders import folder_of, games_with_a_book


class Topic(NamedTuple):
    """What a question is about: one rule of one game."""

    game: str
    rule_id: str


#: The topic of the questions that no book answers. Its ways of asking are in this package's own `asked` folder.
UNCOVERED = Topic("", "uncovered")


class Phrasing(NamedTuple):
    topic: Topic
    language: str
    text: str


def ways_of_asking() -> list[Phrasing]:
    """The sample questions of every topic."""
    folders = {game: folder_of(game) for game in games_with_a_book()} | {UNCOVERED.game: Path(__file__).parent}
    return [phrasing for game, folder in folders.items() for phrasing in _read_asked(folder / "asked", game)]


def rule_titles() -> list[Phrasing]:
    return [Phrasing(topic, language, text) for topic, rule in _rules() for language, text in rule.title.root.items()]


def rule_texts() -> list[Phrasing]:
    """Every paragraph of every rule, without the `{names}` that house rules fill in."""
    return [
        Phrasing(topic, language, re.sub(r"{\w+}", "", words))
        for topic, rule in _rules()
        for text in _paragraphs(rule)
        for language, words in text.root.items()
    ]


def _read_asked(folder: Path, game: str) -> Iterator[Phrasing]:
    """Read a folder with one file for each language, in which questions stand one to a line under `[rule-id]`."""
    for file in sorted(folder.glob("*.txt")):
        _heading, *sections = re.split(r"(?m)^\[(.+)\]$", file.read_text("utf-8"))
        for rule_id, lines in zip(sections[::2], sections[1::2], strict=True):
            topic = Topic(game, rule_id)
            yield from (Phrasing(topic, file.stem, line) for line in lines.splitlines() if line)


def _rules() -> list[tuple[Topic, BookRule]]:
    return [(Topic(game, rule.id), rule) for game in games_with_a_book() for rule in rules_of(game).values()]


def _paragraphs(rule: BookRule) -> Iterator[Text]:
    yield from filter(None, [rule.text, rule.forgotten])
    yield from (way.text for way in rule.ways)
    yield from (place.text for place in rule.where)
