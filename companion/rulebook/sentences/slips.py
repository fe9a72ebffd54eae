"""Mends a mistyped word in a sentence, but only by the slips that seldom turn one real word into another."""

from collections.abc import Callable, Iterator

#: A shorter word is one slip away from too many others.
SHORTEST_MENDED = 4
#: A longer word is hardly one of the grammar's, and has many slips to try.
LONGEST_MENDED = 14


def mended(word: str, sense_of: Callable[[str], object]) -> str | None:
    """The word that was meant, if all the known words one slip away have the same sense.

    `sense_of` gives something false for a word that is unknown.
    """
    if not (word.isalpha() and SHORTEST_MENDED <= len(word) <= LONGEST_MENDED):
        return None
    near = (each for each in _one_slip_from(word.lower()) if len(each) >= SHORTEST_MENDED)
    by_sense = {sense: each for each in near if (sense := sense_of(each))}
    return next(iter(by_sense.values())) if len(by_sense) == 1 else None


def _one_slip_from(word: str) -> Iterator[str]:
    """Swap two letters, double or undouble a letter, or put a vowel back. People rarely miss the first letter."""
    for at in range(1, len(word)):
        before, letter, after = word[:at], word[at], word[at + 1 :]
        yield before + after[:1] + letter + after[1:]
        yield before + after if letter == before[-1] else before + letter * 2 + after
        yield from (before + vowel + letter + after for vowel in "aeiou")
