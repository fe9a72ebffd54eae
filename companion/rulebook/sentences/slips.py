"""Slips of the thumb in a sentence with cards. Only those that seldom turn one real word into another are mended."""

from collections.abc import Callable, Iterator

SHORTEST, LONGEST = 4, 14


def mended(word: str, meaning: Callable[[str], object]) -> str | None:
    """The word that was meant, if all the known words one slip away have the same `meaning`."""
    if not (word.isalpha() and SHORTEST <= len(word) <= LONGEST):
        return None
    found = {its: each for each in _one_slip_from(word.lower()) if len(each) >= SHORTEST and (its := meaning(each))}
    return next(iter(found.values())) if len(found) == 1 else None


def _one_slip_from(word: str) -> Iterator[str]:
    """Two letters swapped, a letter doubled or not, or a vowel left out. People rarely miss the first letter."""
    for at in range(1, len(word)):
        before, letter, after = word[:at], word[at], word[at + 1 :]
        yield before + after[:1] + letter + after[1:]
        yield before + after if letter == before[-1] else before + letter * 2 + after
        yield from (before + vowel + letter + after for vowel in "aeiou")
