"""Mends mistyped words in a sentence, but only by the slips that seldom turn one real word into another."""

from collections.abc import Iterator, Mapping, Sequence

from companion.rulebook.sentences.grammar import Grammar
from companion.rulebook.typed.spelling import words_of

#: A sentence with more unknown words than this is not mended, since it is likelier to be about something else.
MOST_SLIPS = 2
#: A shorter word is one slip away from too many others.
SHORTEST_MENDED = 4
#: A longer word is hardly one of the grammar's, and has many slips to try.
LONGEST_MENDED = 14


def corrections(unknown: Sequence[str], grammars: Sequence[Grammar]) -> dict[str, str]:
    """The word that was meant, for each unknown word that can be mended."""
    if len(unknown) > MOST_SLIPS:
        return {}
    return {word: meant for word in unknown if (meant := _word_meant(word, grammars))}


def corrected(text: str, words_meant: Mapping[str, str]) -> str:
    """The text with some of its words replaced."""
    words = words_of(text)
    for typed, meant in words_meant.items():
        words = [meant if word == typed else word for word in words]
    return " ".join(words)


def _word_meant(word: str, grammars: Sequence[Grammar]) -> str | None:
    """A known word that is one slip away, provided that all such words have the same sense."""
    if not (word.isalpha() and SHORTEST_MENDED <= len(word) <= LONGEST_MENDED):
        return None
    by_sense = {}
    for near in _one_slip_from(word.lower()):
        senses = tuple(sense for grammar in grammars if (sense := grammar.vocabulary.sense_of(near)))
        if senses and len(near) >= SHORTEST_MENDED:
            by_sense[senses] = near
    return next(iter(by_sense.values())) if len(by_sense) == 1 else None


def _one_slip_from(word: str) -> Iterator[str]:
    """Swap two letters, double or undouble a letter, or put a vowel back. People rarely miss the first letter."""
    for at in range(1, len(word)):
        before, letter, after = word[:at], word[at], word[at + 1 :]
        yield before + after[:1] + letter + after[1:]
        yield before + after if letter == before[-1] else before + letter * 2 + after
        yield from (before + vowel + letter + after for vowel in "aeiou")
