"""Which of the book's words a typed word may mean: itself, another form of it, a synonym, its beginning, or a typo."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable
from importlib.resources import files

import snowballstemmer

from companion.web.rulebook.plain import unaccented

OTHER_FORM, SYNONYM, BEGINNING, TYPO = 0.9, 0.8, 0.8, 0.8
#: Any shorter word is one slip away from too many others.
SHORTEST_TYPO = 4

_LANGUAGES = tomllib.loads((files(__package__) / "text" / "search.toml").read_text("utf-8"))
_NUMBERS = {name: str(number) for each in _LANGUAGES.values() for number, name in enumerate(each["numbers"].split(), 2)}
_IGNORED = frozenset(word for each in _LANGUAGES.values() for word in each["ignored"].split())
WEAK = frozenset(word for each in _LANGUAGES.values() for word in each["weak"].split())


def words_of(text: str) -> list[str]:
    found = re.findall(r"[^\W\d_]+|[0-9]+", unaccented(text).casefold())
    return [_NUMBERS.get(word, word) for word in found if word not in _IGNORED]


def _stem(word: str, language: str) -> str:
    if language not in _LANGUAGES:
        return word
    # A stemmer keeps state, so threads cannot share one.
    stem: str = snowballstemmer.stemmer(_LANGUAGES[language]["stemmer"]).stemWord(word)
    # Snowball leaves short Italian words whole, which would part asso from assi.
    return stem[:-1] if language == "it" and len(stem) > 3 and stem[-1] in "aeio" else stem


def _one_letter_less(word: str) -> set[str]:
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}


class Vocabulary:
    def __init__(self, words: Iterable[tuple[str, str]]) -> None:
        """Each word comes with its language."""
        synonyms = [(group.split(), language) for language, each in _LANGUAGES.items() for group in each["synonyms"]]
        known = {*words, *((word, language) for group, language in synonyms for word in group)}
        self._words = {word for word, _ in known}
        #: By language and stem, the words that share it or mean the same.
        self._related: dict[str, dict[str, dict[str, float]]] = defaultdict(lambda: defaultdict(dict))
        for word, language in known:
            self._related[language][_stem(word, language)][word] = OTHER_FORM
        forms = {language: dict(stems) for language, stems in self._related.items()}
        for group, language in synonyms:
            stems = {_stem(word, language) for word in group}
            alike = {form: SYNONYM for stem in stems for form in forms[language][stem]}
            self._related[language].update({stem: alike | self._related[language][stem] for stem in stems})
        self._slips: dict[str, set[str]] = defaultdict(set)
        for name in (*self._words, *_NUMBERS):
            if name.isalpha() and len(name) >= SHORTEST_TYPO - 1:
                for shorter in _one_letter_less(name):
                    self._slips[shorter].add(_NUMBERS.get(name, name))

    def meanings(self, word: str, *, unfinished: bool) -> dict[str, float]:
        """The words that this may be, each with how sure that is, up to 1."""
        if word.isdigit():
            return {word: 1}
        found = self._relatives(word)
        if word in self._words:
            return found | {word: 1}
        if unfinished:
            found = {known: BEGINNING for known in self._words if known.startswith(word)} | found
        if not found and len(word) >= SHORTEST_TYPO:
            # Two words that are one slip apart become the same once each loses a letter, or one of them does.
            near = {each for shorter in _one_letter_less(word) for each in self._slips.get(shorter, ())}
            found = {form: TYPO * sure for each in sorted(near) for form, sure in self._relatives(each).items()}
            found |= dict.fromkeys(near, TYPO)
        return found

    def _relatives(self, word: str) -> dict[str, float]:
        related = (self._related[language].get(_stem(word, language), {}) for language in sorted(self._related))
        return {form: sure for forms in related for form, sure in forms.items()}
