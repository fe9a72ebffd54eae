"""Reduces a question to plain words, taking out idioms, filler, and the name of a game or of a variant."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from companion.rulebook.accents import unaccented
from companion.rulebook.search.word_lists import game_files, idioms, languages, listed_words, number_words

#: Added to a number that says how many are playing, so that the number is not taken for a card's rank.
PLAYING = "#playing"


class Variant(NamedTuple):
    """A way to play that has a name of its own, and a rule of its own in its game's book."""

    game: str
    rule_id: str
    #: The ids of the game's rules that the variant's own rule answers in place of.
    replaces: Sequence[str]


def split_words(text: str) -> list[str]:
    """The text's words and numbers, in small letters and without accents."""
    plain = text if text.isascii() else unaccented(text)
    return re.findall(r"[^\W\d_]+|[0-9]+", plain.casefold())


def without_game(words: Sequence[str], language: str) -> tuple[str | None, list[str]]:
    """The game that the words name, if any, and the other words made plain."""
    named, text = None, " ".join(words)
    for game, file in game_files().items():
        if pattern := file.get(language, {}).get("name"):
            text, times = re.subn(pattern, " ", text)
            named = game if times else named
    return named, _made_plain(text, language)


def without_variant(words: list[str]) -> tuple[Variant | None, list[str]]:
    """The variant that the words name, if any, and the other words."""
    for game, file in game_files().items():
        for rule_id, variant in file.get("variants", {}).items():
            rest, times = re.subn(variant["name"], " ", " ".join(words))
            if times:
                return Variant(game, rule_id, variant["replaces"]), rest.split()
    return None, words


def names_a_game_with_no_book(words: Sequence[str], language: str) -> bool:
    """Whether the words ask about another game, such as chess, and do more than compare with that game."""
    asked_about = re.sub(languages()[language]["compared"], " ", " ".join(words)).split()
    return not listed_words("other_games", language).isdisjoint(asked_about)


def _made_plain(text: str, language: str) -> list[str]:
    """Replace idioms and numbers, mark the number of players, and drop the words that never matter."""
    replacements, pattern = _replacements(language)
    text = pattern.sub(lambda found: replacements[found[0]], " ".join(text.split()))
    table = languages()[language]
    text = re.sub(table["table_size"], lambda size: f"{table['players']} {size[size.lastindex or 0]}{PLAYING}", text)
    ignored = listed_words("ignored", language)
    return [word for word in text.split() if word not in ignored]


@cache
def _replacements(language: str) -> tuple[dict[str, str], re.Pattern[str]]:
    """What is written in place of each idiom and number, and a pattern that finds the longest of them."""
    replacements = idioms(language) | number_words(language)
    return replacements, re.compile(rf"\b(?:{'|'.join(sorted(replacements, key=len, reverse=True))})\b")
