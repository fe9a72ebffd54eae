"""Marks: what scores as it happens, and is tapped during play. They are notes for a round's form, and no change.

A mark belongs to a deal. Deals are counted as rounds are, but a deleted round keeps its own, so that deleting
one moves no mark.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from companion.rules.sheet.changes import AddRound, CorrectRound, undo_stacks
from companion.rules.sheet.entries import Entry, Points
from companion.rules.sheet.sheet import Round, Sheet
from companion.rules.table import SideId


@dataclass(frozen=True)
class Mark:
    token: str
    deal: int
    side: SideId
    withdrawn: bool = False
    #: Its round had been saved when it arrived.
    late: bool = False


@dataclass(frozen=True)
class Stray:
    """A mark that is neither in a round nor in the form of the next."""

    mark: Mark
    #: The round that was saved without it. None if it is for a deal still to come, as after an Undo.
    missed: Round | None


def deal_in_play(sheet: Sheet) -> int:
    return len(_entries(sheet)) + 1


def deals_of(sheet: Sheet) -> list[int]:
    """The deal of each round on the sheet, and last the deal in play."""
    deals = {round_id: deal for deal, round_id in enumerate(_entries(sheet), start=1)}
    return [*(deals[each.id] for each in sheet.rounds), len(deals) + 1]


def is_spare(sheet: Sheet, marks: Sequence[Mark], mark: Mark) -> bool:
    """Whether the saved rounds can do without this mark: its deal is not saved, or has more marks than it counts."""
    left_out = {(stray.mark.deal, stray.mark.side) for stray in strays(sheet, marks)}
    return mark.deal >= deal_in_play(sheet) or (mark.deal, mark.side) in left_out


def spent(sheet: Sheet, marks: Sequence[Mark]) -> list[Mark]:
    """The marks that a saved round has counted: they were in its form when it was saved, and it holds them."""
    left_out = {stray.mark for stray in strays(sheet, marks)}
    in_play = deal_in_play(sheet)
    return [mark for mark in marks if mark.deal < in_play and not (mark.late or mark.withdrawn or mark in left_out)]


def strays(sheet: Sheet, marks: Sequence[Mark]) -> Iterator[Stray]:
    entries, rounds = list(_entries(sheet).items()), {each.id: each for each in sheet.rounds}
    seen: Counter[tuple[int, SideId]] = Counter()
    for mark in marks:
        if mark.withdrawn:
            continue
        seen[mark.deal, mark.side] += 1
        if mark.deal > len(entries) + 1 and not sheet.finished:
            yield Stray(mark, None)
        elif mark.deal <= len(entries):
            round_id, given = entries[mark.deal - 1]
            if round_id in rounds and _is_left_out(sheet, mark, seen[mark.deal, mark.side], given):
                yield Stray(mark, rounds[round_id])


def _is_left_out(sheet: Sheet, mark: Mark, nth: int, given: Sequence[Entry]) -> bool:
    if any(isinstance(entry, Points) for entry in given):
        # Points do not say what they hold. Whoever gave them had the marks until then in view.
        return mark.late and len(given) == 1
    # One that a correction took out again was seen, and is not raised anew.
    return all(sheet.game.marks_in(entry).get(mark.side, 0) < nth for entry in given)


def _entries(sheet: Sheet) -> dict[str, list[Entry]]:
    """For each deal in order, by its round's id: what was first entered, and each correction."""
    entries: dict[str, list[Entry]] = {}
    for change in undo_stacks(sheet.changes)[0]:
        if isinstance(change, AddRound | CorrectRound):
            entries.setdefault(change.id, []).append(change.entry)
    return entries
