"""Finds the meaning of a typed word through its stem and synonyms, even if the word is mistyped or unfinished."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from math import log
from typing import NamedTuple

from companion.rulebook.search.plain_words import PLAYING
from companion.rulebook.search.word_lists import languages, listed_words, number_words, synonyms

#: The confidence in a word that had to be corrected or completed, against 1 for a word that is known.
GUESSED = 0.8
#: A shorter word is not corrected, since it is one slip away from too many others.
SHORTEST_TYPO = 4
#: A longer word is not looked up, since it is nobody's typo and would be slow to compare.
LONGEST_WORD = 24
#: How strongly an article or a preposition points to its language: like a word that the books use twenty times.
SMALL_WORD = 3

_RANKS = frozenset([*map(str, range(2, 11)), "jack", "knight", "queen", "king"])


class Word(NamedTuple):
    """A word of a question or of a book, as the search compares it."""

    form: str
    #: What all the word's forms and synonyms share, in every language if the word is listed as a synonym.
    meaning: str
    confidence: float = 1

    @property
    def is_guessed(self) -> bool:
        return self.confidence < 1


@lru_cache(maxsize=4096)
def kind_of(meaning: str) -> str:
    """The wider kind of a rank or a number. Any other meaning is its own kind.

    Whether a 7 takes a 4 and a 3 is the same question as whether a king takes a 6 and a 4, so all ranks are one kind.
    """
    if meaning in _RANKS:
        return "#"
    if meaning.endswith(PLAYING):
        return PLAYING
    # Totals of one size, such as 37 and 38 or 101 and 201, are asked about for the same reason.
    if re.fullmatch("[3-9][1-9]", meaning):
        return "#thirties" if meaning[0] == "3" else "#tens"
    return "#hundreds" if re.fullmatch("[1-9][0-9]1", meaning) else meaning


class Vocabulary:
    """The words of one language that the books, their phrasings and the lists of synonyms use."""

    def __init__(self, language: str, uses: Counter[str]) -> None:
        """`uses` says how often the books and their phrasings use each form."""
        self.language, self._uses = language, uses
        listed = synonyms(language)
        # Where two meanings share a stem, the meaning listed last takes the forms that neither lists.
        listed_stems = dict(zip(_stems(listed, language), listed.values(), strict=True))
        # Numbers reach here as digits, unless they are mistyped. They are listed so that a typo can be corrected.
        listed |= number_words(language)
        forms = sorted({*uses, *listed})
        stems = _stems(forms, language)
        self._meanings = {stem: listed_stems.get(stem, stem) for stem in stems}
        self.known = {
            form: Word(form, listed.get(form) or self._meanings[stem]) for form, stem in zip(forms, stems, strict=True)
        }
        #: The meanings, such as "how" and "my", that shape a question and say little about its subject.
        self.weak = {self.known[form].meaning for form in listed_words("weak", language) if form in self.known}

    def likeness(self, forms: Sequence[str]) -> float:
        """How much these words look like this language."""
        ignored = listed_words("ignored", self.language)
        return sum(SMALL_WORD if form in ignored else log(1 + self._uses[form]) for form in forms)

    def by_stem(self, form: str) -> Word | None:
        """The word, if it is another form of a known word."""
        meaning = self._meanings.get(_stems([form], self.language)[0])
        return Word(form, meaning) if meaning else None

    def completed(self, form: str) -> Word | None:
        """The commonest known word that starts with these letters."""
        return self._commonest([known for known in self.known if known.startswith(form)])

    def corrected(self, form: str) -> Word | None:
        """The commonest known word that is one slip away."""
        if len(form) < SHORTEST_TYPO:
            return None
        # Two words that are one slip apart become the same once each loses a letter, or one of them does.
        near = {known for shorter in _one_letter_less(form) for known in self._by_one_letter_less.get(shorter, ())}
        return self._commonest(sorted(known for known in near if _is_one_slip(form, known)))

    def _commonest(self, forms: Sequence[str]) -> Word | None:
        return self.known[max(forms, key=self._uses.__getitem__)]._replace(confidence=GUESSED) if forms else None

    @cached_property
    def _by_one_letter_less(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for known in self.known:
            for shorter in _one_letter_less(known):
                found[shorter].append(known)
        return found


def look_up(form: str, vocabularies: Sequence[Vocabulary], *, unfinished: bool) -> Word:
    """The word that was typed, trying the vocabularies in order. A word that none of them has means only itself."""
    if form[0].isdigit() or len(form) > LONGEST_WORD:
        return Word(form, form)
    return next(filter(None, _candidates(form, vocabularies, unfinished)), Word(form, form))


def _candidates(form: str, vocabularies: Sequence[Vocabulary], unfinished: bool) -> Iterator[Word | None]:
    """What the form may be, the surest first. A typo is assumed only if no language has the form."""
    for each in vocabularies:
        yield each.known.get(form)
        yield each.by_stem(form)
        yield each.completed(form) if unfinished else None
    for each in vocabularies:
        yield each.corrected(form)


def _stems(words: Iterable[str], language: str) -> list[str]:
    import snowballstemmer  # Slow to load, and only a search needs it.

    # A stemmer keeps state, so threads cannot share one.
    stems: list[str] = snowballstemmer.stemmer(languages()[language]["stemmer"]).stemWords(words)
    # Snowball leaves short Italian words whole, which would part asso from assi.
    return [stem[:-1] if language == "it" and len(stem) > 3 and stem[-1] in "aeio" else stem for stem in stems]


def _one_letter_less(word: str) -> set[str]:
    """The word itself, and the word without each of its letters in turn."""
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}


def _is_one_slip(typed: str, known: str) -> bool:
    """Whether a letter was added, dropped or changed, or two were swapped. People rarely miss the first letter."""
    changed = sum(one != other for one, other in zip(typed, known, strict=False))
    return typed[0] == known[0] and (len(typed) != len(known) or changed == 1 or sorted(typed) == sorted(known))
