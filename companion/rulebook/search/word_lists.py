"""Reads the `search.toml` files: the shared one in this folder, which explains their format, and each game's own."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, Literal

from companion.rulebook.folders import folder_of, games_with_a_book, read_toml


@cache
def _shared_file() -> dict[str, Any]:
    return read_toml(Path(__file__).with_name("search.toml"))


@cache
def game_files() -> dict[str, dict[str, Any]]:
    """Each game's `search.toml`, by the game's name."""
    return {game: read_toml(folder_of(game) / "search.toml") for game in games_with_a_book()}


@cache
def languages() -> dict[str, Any]:
    """The shared file's table for each language that the search knows."""
    return {language: table for language, table in _shared_file().items() if isinstance(table, dict)}


@cache
def listed_meanings(name: Literal["card_talk", "off_topic"]) -> frozenset[str]:
    """The meanings that any of the files lists under this name."""
    return frozenset(word for file in (_shared_file(), *game_files().values()) for word in file.get(name, "").split())


@cache
def listed_words(name: Literal["ignored", "weak", "other_games"], language: str) -> frozenset[str]:
    """The words of one language that any of the files lists under this name."""
    return frozenset(word for table in _tables_for(language) for word in table.get(name, "").split())


def synonyms(language: str) -> dict[str, str]:
    """The meaning of each word that is listed as a synonym."""
    return {word: meaning for meaning, words in _entries("synonyms", language) for word in words.split()}


def idioms(language: str) -> dict[str, str]:
    """The plain words that replace each idiom."""
    return {idiom: plain for plain, written in _entries("idioms", language) for idiom in written.split(", ")}


def number_words(language: str) -> dict[str, str]:
    """The digits for each number that is written as a word, from two upwards."""
    return {word: str(number) for number, word in enumerate(languages()[language]["numbers"].split(), 2)}


def _tables_for(language: str) -> list[dict[str, Any]]:
    return [file.get(language, {}) for file in (languages(), *game_files().values())]


def _entries(name: str, language: str) -> Iterator[tuple[str, str]]:
    return (entry for table in _tables_for(language) for entry in table.get(name, {}).items())
