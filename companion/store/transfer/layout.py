"""Finding the names, the rounds and the totals among whatever else people put on a sheet."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal

from companion.rules.entries import MOST_POINTS
from companion.rules.problems import Impossible
from companion.store.transfer.cells import Row
from companion.store.transfer.problems import SheetProblem
from companion.store.transfer.words import Label, from_text, is_dash, is_figure, is_remark, label_of, whole_number

FirstColumn = Literal["rounds", "player"]

#: Columns with these headings hold no player's points.
_ASIDE = (Label.DATE, Label.REMARK, Label.WINNER)
#: Over a first column, these say what the rows or the other headings are.
_CORNER = (Label.ROUND, Label.GAME, Label.GAME_NUMBER, Label.PLAYERS, Label.POINTS)
_MARKED = (Label.TOTAL, Label.WINNER, Label.JOINS, Label.REENTERS, Label.LIMIT, Label.PLACE, Label.REMARK)
_RULED_LINE = re.compile(r"[-–—_=:*. ]+")
_NUMBERED = re.compile(r"(?:[^\W\d]+\.? ?|#)?([0-9]{1,4})[.):°ºªa]?")


@dataclass
class Layout:
    titles: Sequence[Row]
    header: Row
    #: Where the players' columns are.
    columns: list[int] = field(default_factory=list)
    rounds: list[Row] = field(default_factory=list)
    #: The rows with a label, each with the number of rounds above it.
    marked: list[tuple[Label, int, Row]] = field(default_factory=list)
    last_is_unnumbered: bool = False


def find_layout(rows: Sequence[Row], first_column: FirstColumn | None) -> Layout:
    at = _header_at(rows)
    layout = Layout(rows[:at], rows[at])
    body = [row for row in rows[at + 1 :] if _says_something(row, layout.header)]
    while body and _is_footnote(body[-1]):
        body.pop()
    pending = None
    for row in body:
        label = pending or _mark(row, layout.header)
        # "Total" may have a row to itself, above the figures.
        pending = label if label is Label.TOTAL and len(row.filled) == 1 and not pending else None
        if label is None:
            layout.rounds.append(row)
        elif not pending:
            layout.marked.append((label, len(layout.rounds), row))
    numbering = _round_column(layout, first_column)
    _find_players(layout, numbering)
    if numbering is not None and len(layout.rounds) > 1:
        *earlier, last = layout.rounds
        layout.last_is_unnumbered = not last[numbering] and all(row[numbering] for row in earlier)
    if not layout.rounds:
        raise Impossible(SheetProblem.NO_ROUNDS, "file")
    return layout


def _figures(row: Row) -> int:
    return sum(is_figure(cell) and not _is_guarded_number(cell) for cell in row.filled)


def _is_guarded_number(cell: str) -> bool:
    return from_text(cell) != cell


def _header_at(rows: Sequence[Row]) -> int:
    """The last row of words before the scores begin."""
    at, scores_above = None, 0
    for position, row in enumerate(rows):
        if sum(map(is_figure, row.filled)) > _figures(row) and at is not None and _is_all_scores(row, rows[at]):
            break
        if _could_be_names(row):
            if at is not None and _is_bad_first_round(rows[at], row):
                break
            at = position
        elif _figures(row) > 1 and not _is_ruled_line(row):
            if at is not None:
                break
            scores_above += 1
    # One such row may be a title with a date. More are rounds, which must not be lost.
    if at is None or scores_above > 1:
        raise Impossible(SheetProblem.NO_NAMES, "file")
    return at


def _is_all_scores(row: Row, header: Row) -> bool:
    """Scores typed as text have an apostrophe, as have the names in our own files that look like numbers."""
    return all(map(is_figure, row.filled)) and len(row.filled) >= len(header.filled)


def _could_be_names(row: Row) -> bool:
    units = all(label_of(cell) in (Label.POINTS, Label.ROUND) for cell in row.filled)
    return len(row.filled) > 1 and not _figures(row) and not units and not _is_ruled_line(row)


def _is_bad_first_round(header: Row, row: Row) -> bool:
    """Three or more words under as many names are a round that cannot be read, not names under a title."""
    same_columns = [bool(cell) for cell in header.cells] == [bool(cell) for cell in row.cells]
    return same_columns and len(row.filled) > 2 and not re.search(r"[0-9:]|scopa", " ".join(header.cells), re.I)


def _is_ruled_line(row: Row) -> bool:
    return all(_RULED_LINE.fullmatch(cell) for cell in row.filled)


def _says_something(row: Row, header: Row) -> bool:
    units = all(label_of(cell) in (Label.POINTS, Label.ROUND) for cell in row.filled)
    return not (units or row.cells == header.cells or _is_ruled_line(row))


def _is_footnote(row: Row) -> bool:
    [first, *others] = row.filled
    # "100 (never opened)" beside other cells is a score that cannot be read, and is refused as one.
    if label_of(first) in _MARKED or (others and not all(map(is_remark, row.filled))):
        return False
    return not any(map(is_figure, row.filled)) and (not others or max(map(len, row.filled)) > 10)


def _mark(row: Row, header: Row) -> Label | None:
    """The label that a row starts with, or "Total" after its figures."""
    if (label := label_of(row.filled[0])) in _MARKED:
        return label
    return Label.TOTAL if label_of(row.cells[-1]) is Label.TOTAL and not header[len(row.cells) - 1] else None


def _round_number(cell: str) -> int | None:
    found = _NUMBERED.fullmatch(cell)
    return int(found[1]) if found else whole_number(cell)


def _counts_rounds(rounds: Sequence[Row], column: int) -> bool:
    """1, 2, 3 down the column. The last row may be the totals, with no number."""
    cells = [row[column] for row in rounds]
    numbers = [_round_number(cell) for cell in (cells[:-1] if len(cells) > 1 and not cells[-1] else cells)]
    return bool(numbers) and numbers == list(range(1, len(numbers) + 1))


def _round_column(layout: Layout, answer: FirstColumn | None) -> int | None:
    header, rounds = layout.header, layout.rounds
    first = min(next(at for at, cell in enumerate(row.cells) if cell) for row in (header, *rounds))
    heading, counts = header[first], _counts_rounds(rounds, first)
    if heading and counts and all(len(row.cells) == len(header.cells) + 1 for row in rounds):
        # The names were typed without an empty cell over the round numbers.
        if label_of(heading) is None:
            layout.header = replace(header, cells=("", *header.cells))
        return first
    numbers = [number for row in rounds if (number := _round_number(row[first])) is not None]
    rises = all(before < after for before, after in pairwise(numbers))
    if not heading:
        return first if counts or (rises and len(numbers) > 2 and numbers[-1] - numbers[0] <= len(numbers)) else None
    if label_of(heading) in _CORNER:
        # "N" or "R" may be a player's initial.
        return first if len(heading) > 1 or not heading.isalpha() or counts or answer == "rounds" else None
    if not counts or len(header.filled) < 3:
        return None
    labelled = any(label_of(row[first]) and len(row.filled) == len(header.filled) for _, _, row in layout.marked)
    if labelled or not all(is_figure(row[first]) for row in rounds[:-1]):
        return first
    if answer is None and len(numbers) > 2:
        raise Impossible(SheetProblem.ROUNDS_OR_PLAYER, "first_column", text=heading[:40])
    return first if answer == "rounds" else None


def _is_aside(layout: Layout, column: int) -> bool:
    """Whether a column with a heading holds something other than a player's points."""
    label = label_of(layout.header[column])
    cells = [row[column] for row in layout.rounds if row[column]]
    if label is Label.TOTAL or (label is Label.ROUND and _counts_rounds(layout.rounds, column)):
        return True
    if label in _ASIDE:
        # Vince is a name too.
        return not cells or not all(is_dash(cell) or whole_number(cell) in range(MOST_POINTS) for cell in cells)
    return len(layout.rounds) > 1 and bool(cells) and all(map(is_remark, cells))


def _find_players(layout: Layout, numbering: int | None) -> None:
    header = layout.header
    for column, heading in enumerate(header.cells):
        if heading and column != numbering and not _is_aside(layout, column):
            layout.columns.append(column)
    for row in layout.rounds:
        for column, cell in enumerate(row.cells):
            if cell and not header[column] and column != numbering and is_figure(cell):
                raise Impossible(SheetProblem.NAMELESS_COLUMN, "file", row=row.number, text=cell[:30])
    # A round that was numbered in advance and never played is no round.
    layout.rounds = [row for row in layout.rounds if any(row[column] for column in layout.columns)]
