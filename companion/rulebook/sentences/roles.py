"""Gives each list of cards in a sentence the roles that the cues beside it allow.

A game's `sentences.toml` lists the patterns under `[roles]`. In `"WITH|HAVE? _ TABLE"` the `_` is the list, `|` stands
between classes of which any will do, and `?` marks a cue that may be missing.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from companion.rulebook.sentences.symbols import Gap, Symbol
from companion.rules.cards import Suit

#: The role of a list that no cue governs. The question decides what such a list may be.
TOPIC = "topic"
#: These cues say where cards are. One that stands between two lists belongs to either, and never to both.
_PLACES = frozenset({"TABLE", "LIES", "IN_HAND", "PILE"})

_PAUSES = frozenset({Gap.COMMA, Gap.AND})
_ENDS_A_LIST = frozenset({Gap.STOP, Gap.COLON})
_MAY_END_A_LIST = frozenset({Gap.PADDING, Gap.PLAYER})

Cues = tuple[frozenset[str], ...]


class _Pattern(NamedTuple):
    role: str
    before: Cues
    after: Cues


class Placed(NamedTuple):
    """A list of cards, which is `symbols[start:end]`, in one role."""

    start: int
    end: int
    role: str = TOPIC
    #: The positions of the cues that give it the role.
    cues: frozenset[int] = frozenset()


class Casting(NamedTuple):
    """A role for every list of a sentence."""

    lists: tuple[Placed, ...]
    #: How unlikely it is that the speaker's lists end where these do. 0 is as likely as can be.
    strain: int


class Roles:
    """One game's patterns for the roles of cards."""

    def __init__(self, patterns: Mapping[str, Sequence[str]]) -> None:
        self._patterns = [each for role, texts in patterns.items() for text in texts for each in _expanded(role, text)]
        self._governors = frozenset().union(*(each.before[-1] for each in self._patterns if each.before))

    def castings(self, symbols: Sequence[Symbol]) -> Iterator[Casting | None]:
        """Every way to divide the cards into lists and give each a role. A way that leaves a cue hanging gives None."""
        for ways in product(*(_divisions(symbols, *stretch) for stretch in _stretches(symbols))):
            spans = [span for way, _forced in ways for span in way]
            forced = {at for _way, at in ways if at}
            for lists in product(*(self._candidates(symbols, *span) for span in spans)):
                strains = [_strain(symbols, each) for each in lists if each.start in forced]
                fits = None not in strains and self._uses_its_cues(symbols, lists)
                yield Casting(lists, sum(each or 0 for each in strains)) if fits else None

    def _candidates(self, symbols: Sequence[Symbol], start: int, end: int) -> list[Placed]:
        """The roles that a list may have. A longer run of cues before it overrules a shorter one."""
        found = [each for each in self._patterns if _fits(each, symbols, start, end)]
        sure = [each for each in found if _surely_governs(symbols, start - len(each.before), start)]
        longest = max((len(each.before) for each in sure), default=0)
        placed = [
            Placed(start, end, role, frozenset([*range(start - len(before), start), *range(end, end + len(after))]))
            for role, before, after in found
            if len(before) >= longest
        ]
        is_subject = any(each.after and not each.before and not each.after[0] & _PLACES for each in found)
        return list(dict.fromkeys(placed if longest or is_subject else [*placed, Placed(start, end)]))

    def _uses_its_cues(self, symbols: Sequence[Symbol], lists: Sequence[Placed]) -> bool:
        """Whether every cue that governs the cards beside it has been given to a list, and no place to two."""
        used = [at for each in lists for at in each.cues]
        for start, end, *_ in lists:
            governed = start and symbols[start - 1].classes & self._governors and _leads_to(symbols[start])
            placed = end < len(symbols) and symbols[end].classes & _PLACES and _follows_on(symbols[end])
            if (governed and start - 1 not in used) or (placed and used.count(end) != 1):
                return False
        return True


def _expanded(role: str, text: str) -> Iterator[_Pattern]:
    """The pattern with and without each of its optional cues."""
    words = text.split()
    for kept in product(*([word.removesuffix("?"), ""] if word.endswith("?") else [word] for word in words)):
        cues = [frozenset(word.split("|")) for word in kept if word]
        at = cues.index(frozenset("_"))
        if len(cues) > 1:
            yield _Pattern(role, tuple(cues[:at]), tuple(cues[at + 1 :]))


def _stretches(symbols: Sequence[Symbol]) -> Iterator[tuple[int, int]]:
    """Where each run of cards starts and ends that has no cue and no stop in it."""
    start = None
    for at, symbol in enumerate(symbols):
        # A list ends with its "and", so the comma of "4 and 3, 7" comes after the list.
        is_over = start is not None and at > start + 1 and Gap.AND in symbols[at - 1].gap and Gap.COMMA in symbol.gap
        if start is not None and (not symbol.is_cards or symbol.gap & _ENDS_A_LIST or is_over):
            yield start, at
            start = None
        if start is None and symbol.is_cards:
            start = at
    if start is not None:
        yield start, len(symbols)


def _divisions(symbols: Sequence[Symbol], start: int, end: int) -> list[tuple[list[tuple[int, int]], int]]:
    """The ways to divide a stretch into lists, each with the place of a division that no padding suggests, or 0.

    Padding may stand inside a list or between two. Anywhere else a list may end only to make room for one more.
    """
    padded = [at for at in range(start + 1, end) if symbols[at].gap & _MAY_END_A_LIST]
    others = [at for at in range(start + 1, end) if at not in padded]
    ways = [([], 0), *([(padded, 0)] if padded else []), *(([at], 0) for at in padded if len(padded) > 1)]
    ways += [(sorted([*padded, at]), at) for at in others]
    return [(list(pairwise([start, *cuts, end])), forced) for cuts, forced in ways]


def _strain(symbols: Sequence[Symbol], second: Placed) -> int | None:
    """How unlikely it is that a new list starts where this one does, or None if nothing says that one does."""
    last, gap = symbols[second.start - 1], symbols[second.start].gap
    # "4 and 3" and "4 3" are lists that may be over, while "4," is not.
    may_be_over = Gap.AND in last.gap or sum(not _is_a_suit(piece.tokens) for piece in last.pieces) > 1
    if second.role == TOPIC:
        return 1 if may_be_over and Gap.COMMA in gap else None
    # "A 4 and a 3" is one list before a verb, but may be two in "I have a 4 and a 3 is on the table".
    is_placed = any(symbols[at].classes & _PLACES for at in second.cues)
    return 0 if may_be_over else 2 if is_placed or Gap.COMMA in gap else None


def _is_a_suit(tokens: Sequence[object]) -> bool:
    return all(isinstance(token, Suit) for token in tokens)


def _fits(pattern: _Pattern, symbols: Sequence[Symbol], start: int, end: int) -> bool:
    first, last = start - len(pattern.before), end + len(pattern.after)
    if first < 0 or last > len(symbols):
        return False
    beside = zip((*pattern.before, *pattern.after), (*symbols[first:start], *symbols[end:last]), strict=True)
    return (
        all(cue & symbol.classes for cue, symbol in beside)
        and all(map(_leads_to, symbols[first + 1 : start]))
        # In "4 and 3 on the table I have a 7" the table is not where the 7 is.
        and not (
            _may_close_a_list(symbols, first) and any(Gap.PLAYER in each.gap for each in symbols[first + 1 : start])
        )
        and not (pattern.before and Gap.STOP in symbols[start].gap)
        and all(map(_follows_on, symbols[end:last]))
    )


def _surely_governs(symbols: Sequence[Symbol], first: int, start: int) -> bool:
    """Whether the cues from `first` belong to the list at `start`, and may not as well close the list before them."""
    return _leads_to(symbols[start]) and not _may_close_a_list(symbols, first)


def _may_close_a_list(symbols: Sequence[Symbol], at: int) -> bool:
    return bool(at and symbols[at - 1].is_cards and symbols[at].classes & _PLACES and _follows_on(symbols[at]))


def _leads_to(symbol: Symbol) -> bool:
    """Whether the cue before this symbol runs straight on into it."""
    return not symbol.gap & {*_PAUSES, Gap.STOP}


def _follows_on(cue: Symbol) -> bool:
    """Whether a cue is in the same clause as the cards before it."""
    return not cue.gap & {*_PAUSES, *_ENDS_A_LIST, Gap.PLAYER}
