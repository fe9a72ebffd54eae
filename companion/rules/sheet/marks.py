"""Match the marks tapped during play, such as scope, against the rounds that were saved.

A mark is a note that fills in the round's form, and is not a change to the game. Each mark belongs to a deal. Deals are
numbered like rounds, except that a deleted round keeps its deal's number, so that deleting a round moves no mark.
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
    """One tap, for one side in one deal. `token` is the phone's own name for the tap."""

    token: str
    deal: int
    side: SideId
    withdrawn: bool = False
    #: Whether the deal's round had already been saved when the mark arrived.
    late: bool = False


@dataclass(frozen=True)
class Stray:
    """A mark that no saved round has counted and that is not in the next round's form either."""

    mark: Mark
    #: The round that was saved without the mark. None if the mark is for a future deal, as happens after an undo.
    missed: Round | None


def deal_in_play(sheet: Sheet) -> int:
    """Return the number of the deal that is being played."""
    return len(_entries_by_round(sheet)) + 1


def deals_of(sheet: Sheet) -> list[int]:
    """Return the deal number of each round on the sheet, followed by that of the deal in play."""
    deals = {round_id: deal for deal, round_id in enumerate(_entries_by_round(sheet), start=1)}
    return [*(deals[each.id] for each in sheet.rounds), len(deals) + 1]


def is_spare(sheet: Sheet, marks: Sequence[Mark], mark: Mark) -> bool:
    """Return whether no saved round needs this mark: its deal is not saved, or has more marks than its round counts."""
    left_out = {(stray.mark.deal, stray.mark.side) for stray in strays(sheet, marks)}
    return mark.deal >= deal_in_play(sheet) or (mark.deal, mark.side) in left_out


def spent(sheet: Sheet, marks: Sequence[Mark]) -> list[Mark]:
    """Return the marks that were in a round's form when it was saved, and that the round counts."""
    left_out = {stray.mark for stray in strays(sheet, marks)}
    in_play = deal_in_play(sheet)
    return [mark for mark in marks if mark.deal < in_play and not (mark.late or mark.withdrawn or mark in left_out)]


def strays(sheet: Sheet, marks: Sequence[Mark]) -> Iterator[Stray]:
    """Yield the marks that a saved round missed, and the marks for deals after the one in play."""
    entries, rounds = list(_entries_by_round(sheet).items()), {each.id: each for each in sheet.rounds}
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
    """Return whether a round missed the `nth` mark of a side.

    `given` is the round's entry and each correction of it.
    """
    if any(isinstance(entry, Points) for entry in given):
        # Points alone do not say how many marks they include, but whoever typed them could see all but a late mark.
        return mark.late and len(given) == 1
    # A mark that any version of the round counted has been seen, even if a correction then took it out.
    return all(sheet.game.marks_in(entry).get(mark.side, 0) < nth for entry in given)


def _entries_by_round(sheet: Sheet) -> dict[str, list[Entry]]:
    """Map the id of each round, deleted or not, to its first entry and its corrections, in the order of the deals."""
    entries: dict[str, list[Entry]] = {}
    for change in undo_stacks(sheet.changes)[0]:
        if isinstance(change, AddRound | CorrectRound):
            entries.setdefault(change.id, []).append(change.entry)
    return entries
