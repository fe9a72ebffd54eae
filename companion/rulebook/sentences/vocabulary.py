"""Sorts words and phrases into the classes that `sentences.toml`, here and in a game's folder, gives them."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from companion.rulebook.typed.card_words import PLURALS, known_words

#: The classes of words that change no verdict.
PADDING = frozenset({"PAD", "PLAYER"})
#: A sentence may borrow a word from another language ("is it a tris"), but not a short one such as "a".
SHORTEST_LOANWORD = 4
#: How many phrases have their classes remembered. A sentence is read again at every key, with one more letter.
PHRASES_REMEMBERED = 8192


class Vocabulary:
    """One game's classes of words, in every language."""

    def __init__(self, files: Sequence[Mapping[str, Any]]) -> None:
        endings = {name: pattern for file in files for name, pattern in file.get("endings", {}).items()}
        lines: dict[str, dict[str, list[str]]] = {}
        for name, languages in (each for file in files for each in file.items() if each[0].isupper()):
            for language, text in languages.items():
                spelt_out = re.sub(r"<(\w+)>", lambda found: f"(?:{endings[found[1]]})", text)
                lines.setdefault(language, {}).setdefault(name, []).extend(spelt_out.strip().splitlines())
        self._patterns = {
            language: {name: re.compile("|".join(each)) for name, each in classes.items()}
            for language, classes in lines.items()
        }
        self._classes_in = lru_cache(PHRASES_REMEMBERED)(self._matching_classes)

    def likeliest_languages(self, words: Sequence[str], page_language: str) -> list[str]:
        """Every language, starting with the one that knows most of these words. `page_language` settles a tie."""

        def words_known(language: str) -> int:
            return sum(bool(self._classes_in(language, word.lower())) for word in words if len(word) > 1)

        return sorted(self._patterns, key=lambda language: (-words_known(language), language != page_language))

    def classify(self, languages: Sequence[str], phrase: str) -> frozenset[str]:
        """The phrase's classes in the first of the languages that knows the phrase."""
        tried = languages if len(phrase) >= SHORTEST_LOANWORD else languages[:1]
        return next(filter(None, (self._classes_in(language, phrase) for language in tried)), frozenset())

    def sense_of(self, word: str) -> object:
        """The card word or the classes that a word stands for, or something false if the word is unknown.

        Padding counts as unknown, so that a mistyped word is never mended into one that is then ignored.
        """
        classes = frozenset().union(*(self._matching_classes(language, word) for language in self._patterns))
        return known_words().get(word) or PLURALS.get(word) or classes - PADDING - {"ARTICLE"}

    def _matching_classes(self, language: str, phrase: str) -> frozenset[str]:
        """The phrase's classes. A phrase that is a cue in this game is not padding, even if it is in another."""
        classes = frozenset(name for name, pattern in self._patterns[language].items() if pattern.fullmatch(phrase))
        return classes - PADDING or classes
