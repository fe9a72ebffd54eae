"""Fitting names into a drawing. SVG neither wraps nor measures, and each phone has its own fonts."""

import unicodedata
from collections.abc import Sequence


def text_width(text: str) -> float:
    """In ems, for bold sans-serif, erring on the wide side."""
    return sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if unicodedata.combining(letter):
        return 0
    if unicodedata.east_asian_width(letter) in "WF" or unicodedata.category(letter) == "So":
        return 1.3
    base = unicodedata.normalize("NFD", letter)[0]
    if base in "MWmw@%…ÆŒæœ":
        return 1.05
    if base in "Iijlft.,' ":
        return 0.4
    if not base.isascii():
        return 0.9
    return 0.8 if base.isupper() or base == "&" else 0.64


def shorten(names: Sequence[str], ems: float) -> str:
    """A side's names within a width, cutting the longest first so that every partner shows."""
    kept = list(names)

    def label() -> str:
        shown = [cut if cut == name else cut.rstrip() + "…" for cut, name in zip(kept, names, strict=True)]
        return " & ".join(shown)

    while text_width(label()) > ems:
        if all(len(cut) == 1 for cut in kept):
            return "·".join(kept)
        longest = max(range(len(kept)), key=lambda at: len(kept[at]))
        kept[longest] = kept[longest][:-1]
    return label()


def spread(wanted: Sequence[int], gap: int, low: int, high: int) -> list[int]:
    """Positions near those wanted and in the same order, at least `gap` apart, between `low` and `high`."""
    order = sorted(range(len(wanted)), key=wanted.__getitem__)

    def first_of(group: Sequence[int]) -> int:
        centred = round(sum(wanted[each] - at * gap for at, each in enumerate(group)) / len(group))
        return max(low, min(centred, high - (len(group) - 1) * gap))

    groups: list[list[int]] = []
    for each in order:
        groups.append([each])
        while len(groups) > 1 and first_of(groups[-2]) + len(groups[-2]) * gap > first_of(groups[-1]):
            groups[-2:] = [groups[-2] + groups[-1]]
    placed = {each: first_of(group) + at * gap for group in groups for at, each in enumerate(group)}
    return [placed[each] for each in range(len(wanted))]
