"""What the search learns from: each rule's own words, and the ways of asking for it in its book's `asked` folder."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from companion.rulebook.book import BookRule, Text, rules_of
from companion.rulebook.folders import folder_of, games_with_a_book

#: A game and the id of one of its rules.
Topic = tuple[str, str]
#: The topic of the questions that no book answers.
UNCOVERED: Topic = ("", "uncovered")


class Phrasing(NamedTuple):
    topic: Topic
    language: str
    text: str


def _asked_in(folder: Path, game: str) -> Iterator[Phrasing]:
    for page in sorted((folder / "asked").iterdir(), key=lambda page: page.name):
        _, *sections = re.split(r"(?m)^\[(.+)\]$", page.read_text("utf-8"))
        for rule_id, lines in zip(sections[::2], sections[1::2], strict=True):
            for line in filter(None, lines.splitlines()):
                yield Phrasing((game, rule_id), page.name.removesuffix(".txt"), line)


def _rules() -> list[tuple[Topic, BookRule]]:
    return [((game, rule.id), rule) for game in games_with_a_book() for rule in rules_of(game).values()]


def asked() -> list[Phrasing]:
    books = {game: folder_of(game) for game in games_with_a_book()}
    folders = {**books, UNCOVERED[0]: Path(__file__).parent}
    return [phrasing for game, folder in folders.items() for phrasing in _asked_in(folder, game)]


def titles() -> list[Phrasing]:
    return [Phrasing(topic, *each) for topic, rule in _rules() for each in rule.title.root.items()]


def _texts(rule: BookRule) -> Iterator[Text]:
    yield from filter(None, [rule.text, rule.forgotten])
    yield from (way.text for way in rule.ways)
    yield from (place.text for place in rule.where)


def bodies() -> list[Phrasing]:
    return [
        Phrasing(topic, language, re.sub(r"{\w+}", "", words))
        for topic, rule in _rules()
        for text in _texts(rule)
        for language, words in text.root.items()
    ]
