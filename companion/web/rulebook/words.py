"""Which of the book's words a typed word may mean: itself, another form of it, its beginning, or a slip of the thumb."""

import re
from collections import defaultdict
from collections.abc import Iterable

import snowballstemmer

from companion.web.rulebook.plain import unaccented

STEMMERS = {"en": "english", "it": "italian"}
OTHER_FORM, BEGINNING, TYPO = 0.9, 0.8, 0.8
#: Any shorter word is one slip away from too many others.
SHORTEST_TYPO = 4

_NUMBERS = {
    name: str(number)
    for names in (
        "two three four five six seven eight nine ten eleven",
        "due tre quattro cinque sei sette otto nove dieci undici",
    )
    for number, name in enumerate(names.split(), 2)
}
_EMPTY_WORDS = (
    "a an the of to in on at is are it its i my me we you your do does can may be and or if that this for with s t "
    "what happens there has have from by as so am was allowed "
    "il lo la l le gli un uno una di d del della dell dei delle degli al alla all allo ai da dal dalla dall nel nella "
    "nello nell con su sul e ed o se si che c ci mi ho ha posso puo possono per sono cosa succede"
)
_EMPTY = frozenset(_EMPTY_WORDS.split())


def words_of(text: str) -> list[str]:
    found = re.findall(r"[^\W\d_]+|[0-9]+", unaccented(text).casefold())
    return [_NUMBERS.get(word, word) for word in found if word not in _EMPTY]


def _stem(word: str, language: str) -> str:
    # A stemmer keeps state, so threads cannot share one.
    stem: str = snowballstemmer.stemmer(STEMMERS[language]).stemWord(word) if language in STEMMERS else word
    # Snowball leaves short Italian words whole, which would part asso from assi.
    return stem[:-1] if language == "it" and len(stem) > 3 and stem[-1] in "aeio" else stem


def _one_letter_less(word: str) -> set[str]:
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}


class Vocabulary:
    def __init__(self, words: Iterable[tuple[str, str]]) -> None:
        """Each word comes with its language."""
        self._words: set[str] = set()
        self._forms: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        self._slips: dict[str, set[str]] = defaultdict(set)
        for word, language in set(words):
            self._words.add(word)
            self._forms[language][_stem(word, language)].add(word)
        for name in (*self._words, *_NUMBERS):
            if name.isalpha() and len(name) >= SHORTEST_TYPO - 1:
                for shorter in _one_letter_less(name):
                    self._slips[shorter].add(_NUMBERS.get(name, name))

    def meanings(self, word: str, *, unfinished: bool) -> dict[str, float]:
        """The words that this may be, each with how sure that is, up to 1."""
        if word.isdigit():
            return {word: 1}
        found = self._other_forms(word, OTHER_FORM)
        if word in self._words:
            return found | {word: 1}
        if unfinished:
            found = {known: BEGINNING for known in self._words if known.startswith(word)} | found
        if not found and len(word) >= SHORTEST_TYPO:
            # Two words that are one slip apart become the same once each loses a letter, or one of them does.
            for near in {near for shorter in _one_letter_less(word) for near in self._slips.get(shorter, ())}:
                found = self._other_forms(near, TYPO * OTHER_FORM) | found | {near: TYPO}
        return found

    def _other_forms(self, word: str, sureness: float) -> dict[str, float]:
        return {
            form: sureness for language, forms in self._forms.items() for form in forms.get(_stem(word, language), ())
        }
