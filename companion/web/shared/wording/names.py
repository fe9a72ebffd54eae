"""Names players and sides on the pages: in full, or shortened as people would, with no two alike."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from companion.rules.table import SideId
from companion.store.circles.players import name_key
from companion.store.games.loading import SavedGame
from companion.web.shared.wording.cards import listed

#: The room for one name on a key or at the head of a column.
KEY_EMS = 6.4
#: One word of a name. De Luca and Lo Cascio are one word each.
_WORD = re.compile(r"(?:(?:d[aei]|d[ae]l|d[ae]ll[aeo]|degli|dei|l[aio])\s+)*\S+", re.IGNORECASE)
#: What a family puts before a name. A short name drops these first.
_TITLES = frozenset(
    "nonna nonno zia zio mamma papà don signor signora grandma grandpa granny aunt auntie uncle cousin".split()  # noqa: SIM905
)


def text_width(text: str) -> float:
    """Estimate a text's width in ems, in bold sans-serif. It errs on the wide side, since phones' fonts differ."""
    return sum(map(_letter_width, text))


@lru_cache(maxsize=1024)
def _letter_width(letter: str) -> float:
    if unicodedata.combining(letter):
        return 0
    if unicodedata.east_asian_width(letter) in "WF" or unicodedata.category(letter) == "So":
        return 1.3
    base = unicodedata.normalize("NFD", letter)[0]
    if base in "MWmw@%…ÆŒæœ":
        return 1.05
    if base in "Iijlft.,' \N{NO-BREAK SPACE}":
        return 0.4
    if not base.isascii():
        return 0.9
    return 0.8 if base.isupper() or base == "&" else 0.64


def side_names(saved: SavedGame) -> dict[SideId, str]:
    """Each side's full name: a team's own name, or its players listed in the page's language."""
    return {side: listed(names) for side, names in name_parts(saved).items()}


def every_side_name(saved: SavedGame) -> dict[SideId, str]:
    """The `side_names`, and those of the latecomers who are no longer on the sheet."""
    return side_names(saved) | {side.id: listed(saved.called(side)) for side in saved.sheet.departed}


def name_parts(saved: SavedGame) -> dict[SideId, Sequence[str]]:
    """What each side's name is made of: its players, or the one name of the team."""
    return {side.id: saved.called(side) for side in saved.sheet.sides}


class ShortName(NamedTuple):
    """A side's name in short. `lines` has a line for each partner, and `text` has them all on one."""

    lines: Sequence[str]
    text: str


def short_sides(saved: SavedGame) -> dict[SideId, ShortName]:
    """Each side's name in short. Every page and picture that lacks room for a full name uses this one."""
    parts = name_parts(saved)
    short = iter(short_names(tuple(name for names in parts.values() for name in names)))
    named = {}
    for side in saved.sheet.sides:
        full, lines = parts[side.id], [next(short) for _ in parts[side.id]]
        # A team's name has a line for each partner to spread over, so it is wrapped instead of cut if it fits.
        is_cut_team = len(lines) < len(side.seats) and lines != list(full)
        wrapped = in_two_lines(full[0]) if is_cut_team else None
        named[side.id] = ShortName(wrapped, full[0]) if wrapped else ShortName(lines, listed(lines))
    return named


def in_two_lines(name: str) -> Sequence[str] | None:
    """Split a team's name over the two lines that partners' names would take, or give None if it does not fit."""
    words = name.split()
    splits = ((" ".join(words[:at]), " ".join(words[at:])) for at in range(len(words) - 1, 0, -1))
    return next((lines for lines in splits if max(map(text_width, lines)) <= KEY_EMS), None)


@lru_cache(maxsize=512)
def short_names(names: tuple[str, ...], ems: float = KEY_EMS) -> tuple[str, ...]:
    """Shorten a table's names to fit within `ems`. A name that fits is left alone, and no short form could mean two
    people.
    """
    forms = [[name] if text_width(name) <= ems else list(dict.fromkeys(_forms(name, ems))) for name in names]
    claims = Counter(read for each in forms for read in set(map(name_key, each)))
    chosen: list[str] = []
    for seat, (name, each) in enumerate(zip(names, forms, strict=True), start=1):
        own = (form for form in each if text_width(form) <= ems and (form == name or claims[name_key(form)] == 1))
        short = next(own, None)
        while short is None or (short not in each and (short in chosen or name_key(short) in claims)):
            short, seat = f"{_start(name, ems - text_width(f'.{seat}'))}.{seat}", seat + len(names)
        chosen.append(short)
    return tuple(chosen)


def _by_words(words: Sequence[str]) -> Iterator[str]:
    yield " ".join(words)
    if len(words) < 2:
        return
    if words[0].casefold() in _TITLES:
        yield from _by_words(words[1:])
    yield "".join(f"{word[0]}." for word in words[:-1]) + f"\N{NO-BREAK SPACE}{words[-1]}"
    yield f"{words[0]}\N{NO-BREAK SPACE}" + "".join(f"{word[0]}." for word in words[1:])
    yield words[-1]
    yield words[0]


def _forms(name: str, ems: float) -> Iterator[str]:
    """A name's short forms, most natural first: Gennaro for Zio Gennaro, M. Grazia, Marco R., and last Massimi."""
    words = _WORD.findall(name) or [name]
    first, last = words[0], words[-1]
    yield from _by_words(words)
    # A full stop in place of the last letter alone, as in "Bartolome.", would look like a slip.
    yield f"{_start(name[:-2], ems - text_width('.'))}."
    if len(words) > 1:
        yield f"{_start(first, ems - text_width(f'. {last[0]}.'))}. {last[0]}."
        yield f"{_start(f'{first[0]}. {last}', ems - text_width('.'))}."
    # Gianfranco and Gianfranca differ only at the end.
    for ending in (name[-2:], name[-4:]):
        yield f"{_start(name, ems - text_width(f'…{ending}'))}…{ending}"


def _start(text: str, ems: float) -> str:
    """The start of a text, cut to fit within `ems` but never to nothing."""
    while len(text) > 1 and text_width(text) > ems:
        text = text[:-1]
    return text.rstrip(" .") or text
