"""A role for every row and column of one game's cells. Whatever a person says overrules what is found here."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from companion.rules.games import GAMES
from companion.rules.problems import Impossible
from companion.rules.sheet.entries import MOST_POINTS
from companion.transfer.problems import SheetProblem
from companion.transfer.spreadsheet.answers import Question
from companion.transfer.spreadsheet.block import (
    MARKS,
    Block,
    announces_a_game,
    could_be_names,
    is_heading,
    is_ruled_line,
    is_units,
)
from companion.transfer.spreadsheet.cell_words import (
    Label,
    is_dash,
    is_figure,
    is_remark,
    label_of,
    numbers_a_game,
    round_number,
    trimmed,
    whole_number,
)
from companion.transfer.spreadsheet.cells import Row
from companion.transfer.spreadsheet.dates import date_text

#: Columns with these headings hold no player's points.
_ASIDE = (Label.DATE, Label.REMARK, Label.WINNER, Label.CLOSER)
#: Over a first column, these say what the rows or the other headings are.
_CORNER = (Label.ROUND, Label.GAME, Label.GAME_NUMBER, Label.PLAYERS, Label.POINTS)
_SIGN_OF_A_TITLE = re.compile("|".join(["[0-9:]", *(game.title for game in GAMES.values())]), re.IGNORECASE)


@dataclass
class Layout:
    """It is filled in step by step, so that a preview can show how far the reading came."""

    block: Block
    said: Mapping[str, str]
    has_telling_rounds: bool = False
    header: Row = field(default_factory=lambda: Row(0, ()))
    titles: Sequence[Row] = ()
    #: By place in the block: `names`, `round`, `totals` or the row's label. Any other row is not read.
    row_roles: dict[int, str | Label] = field(default_factory=dict)
    column_roles: dict[int, str] = field(default_factory=dict)
    #: By place in the block.
    rounds: dict[int, Row] = field(default_factory=dict)
    #: The rows with a label, each with the number of rounds above it.
    marked: list[tuple[Label, int, Row]] = field(default_factory=list)
    last_is_unnumbered: bool = False

    @property
    def columns(self) -> list[int]:
        """Where the players' columns are."""
        return sorted(column for column, role in self.column_roles.items() if role == "player")

    def said_of_row(self, place: int) -> str | None:
        return self.said.get(f"rows.{place + 1}")


def header_at(rows: Sequence[Row]) -> int | None:
    """The last row of words before the scores begin."""
    at, scores_above = None, 0
    for position, row in enumerate(rows):
        if at is not None and _is_all_scores(row, rows[at]):
            break
        if could_be_names(row):
            if at is not None and (row.figures or (announces_a_game(row) and len(row.filled) < len(rows[at].filled))):
                break
            at = position
        elif row.figures > 1 and not is_ruled_line(row):
            if at is not None:
                break
            scores_above += 1
    # One such row may be a title with a date. More are rounds, which must not be lost.
    return None if scores_above > 1 else at


def _is_all_scores(row: Row, header: Row) -> bool:
    """Scores typed as text have an apostrophe, as have the names in our own files that look like numbers."""
    return len(row.filled) >= len(header.filled) and all(map(is_figure, row.filled)) and not is_ruled_line(row)


def find_roles(layout: Layout) -> None:
    rows = layout.block.rows
    at, notes = _names_at(layout)
    header = rows[at]
    # A date or "Partita 2" may stand in the corner.
    corner = [cell for cell in header.cells if date_text(cell) or numbers_a_game(cell)]
    layout.header = replace(header, cells=tuple("" if cell in corner else cell for cell in header.cells))
    layout.titles = [*rows[:at], *([Row(header.number, tuple(corner))] if corner else [])]
    layout.row_roles[at] = "names"
    layout.column_roles = dict(layout.block.roles)
    _find_rounds(
        layout, [place for place in range(at + 1, len(rows)) if place not in notes or layout.said_of_row(place)]
    )
    numbering = _round_column(layout)
    if numbering is not None:
        layout.column_roles[numbering] = "rounds"
        layout.rounds = {place: row for place, row in layout.rounds.items() if row.filled != [row[numbering]]}
    _find_players(layout)
    layout.row_roles |= dict.fromkeys(layout.rounds, "round")
    if numbering is not None and len(layout.rounds) > 1:
        *earlier, last = layout.rounds.values()
        layout.last_is_unnumbered = not last[numbering] and all(row[numbering] for row in earlier)
    if numbering is not None:
        _check_worded_rows(layout, numbering)
    names = [layout.header[column] for column in layout.columns]
    if len(names) > 1 and all(
        name[-1:].isdigit() and label_of(name.rstrip("0123456789")) is Label.ROUND for name in names
    ):
        raise Impossible(SheetProblem.NO_NAMES, "file")
    for column in layout.columns:
        if not (name := layout.header[column]) or name == "?" or (is_dash(name) and not name.startswith("'")):
            raise Impossible(SheetProblem.NEEDS_A_NAME, "file", row=header.number, column=column + 1)


def _check_worded_rows(layout: Layout, numbering: int) -> None:
    """Below numbered rounds, a row with a word for its number may be a last round, or a count of something."""
    worded = [place for place, row in layout.rounds.items() if row[numbering] and round_number(row[numbering]) is None]
    if len(worded) * 2 <= len(layout.rounds):
        for place in worded:
            if not layout.said_of_row(place):
                text = layout.rounds[place][numbering][:40]
                raise Question(SheetProblem.ROUND_OR_NOT, f"rows.{place + 1}", ("round", "totals", "other"), text=text)


def _names_at(layout: Layout) -> tuple[int, Sequence[int]]:
    """The place of the names, and of any notes under them."""
    rows = layout.block.rows
    if told := [place for place in range(len(rows)) if layout.said_of_row(place) == "names"]:
        return told[-1], ()
    if layout.block.turned:
        return next((place for place, row in enumerate(rows) if row.came_from), len(rows)) - 1, ()
    at = header_at(rows)
    if at is None:
        raise Impossible(SheetProblem.NO_NAMES, "file")
    above, row = rows[max(at - 1, 0)], rows[at]
    # The heading of the round numbers belongs to neither row.
    corner = int(label_of(above[0]) in (Label.ROUND, Label.GAME_NUMBER, Label.DATE) and len(above.filled) > 2)
    upper, lower = ([cell for cell in each.cells[corner:] if cell] for each in (above, row))
    same_columns = _head_the_same_scores(above, row, rows[at + 1 : at + 2], corner) and bool(upper and lower)
    titled = _SIGN_OF_A_TITLE.search(" ".join(above.cells)) or layout.said_of_row(at - 1)
    if not at or not same_columns or titled or not could_be_names(above) or above.cells == row.cells:
        return at, ()
    if corner and label_of(upper[0]):
        return at, ()
    if len(row.filled) > 2 and max(map(len, row.filled)) == 1:
        # A round that cannot be read, and will be refused as one.
        return at - 1, ()
    capitals = [all(cell[0].isupper() for cell in each) for each in (upper, lower)]
    answer, top = layout.said.get("names_row"), at - 1
    while top and _is_as_wide(rows[top - 1], rows[top]):
        top -= 1
    if answer is None and top < at - 1 and not label_of(upper[0]):
        raise Question(SheetProblem.WHICH_NAMES, "names_row", row=rows[top].number, other=row.number)
    if answer is None and capitals == [True, False] and all(cell[0].islower() or cell[0] == "(" for cell in lower):
        answer = "first"
    elif answer is None and (capitals == [False, True] or label_of(upper[0]) or row.number > above.number + 1):
        answer = "second"
    elif answer is None:
        raise Question(SheetProblem.WHICH_NAMES, "names_row", row=above.number, other=row.number)
    return (top, range(top + 1, at + 1)) if answer == "first" else (at, ())


def _is_as_wide(above: Row, row: Row) -> bool:
    """Words right above the same columns, which are no title."""
    alike = above.number + 1 == row.number and [*map(bool, above.cells)] == [*map(bool, row.cells)]
    return alike and could_be_names(above) and not _SIGN_OF_A_TITLE.search(" ".join(above.cells))


def _head_the_same_scores(above: Row, row: Row, below: Sequence[Row], corner: int) -> bool:
    """A note may be missing under some of the names, and under headings such as "Total"."""
    upper, lower = ({at for at, cell in enumerate(each.cells) if cell and at >= corner} for each in (above, row))
    return lower <= upper and all(
        label_of(above[at]) or any(is_figure(scores[at]) for scores in below) for at in upper - lower
    )


def _find_rounds(layout: Layout, places: Sequence[int]) -> None:
    rows = layout.block.rows
    keys = {column for column, role in layout.column_roles.items() if role != "rounds"}
    body: list[tuple[int, Row]] = []
    for place in places:
        row, said = rows[place], layout.said_of_row(place)
        if keys:
            cells = ("" if at in keys and label_of(cell) not in MARKS else cell for at, cell in enumerate(row.cells))
            row = replace(row, cells=trimmed(cells))
        if row.cells and said != "other" and (said or _says_something(rows[place], layout)):
            body.append((place, row))
    while body and not layout.said_of_row(body[-1][0]) and _is_footnote(body[-1][1]):
        body.pop()
    pending = None
    for place, row in body:
        said = layout.said_of_row(place)
        label = Label.TOTAL if said == "totals" else None if said else pending or _mark(row, layout.header)
        # "Total" may have a row to itself, above the figures.
        pending = label if label is Label.TOTAL and len(row.filled) == 1 and not pending else None
        if label is None:
            layout.rounds[place] = row
        elif not pending:
            layout.marked.append((label, len(layout.rounds), row))
            layout.row_roles[place] = "totals" if label is Label.TOTAL else label


def _says_something(row: Row, layout: Layout) -> bool:
    again = row.cells == layout.header.cells
    if row.number in layout.block.sums or (is_heading(row) and len(layout.header.filled) > 1):
        return False
    return not (
        again or is_units(row) or is_ruled_line(row) or (announces_a_game(row) and not _mark(row, layout.header))
    )


def _is_footnote(row: Row) -> bool:
    [first, *others] = row.filled
    # "100 (never opened)" beside other cells is a score that cannot be read, and is refused as one.
    if label_of(first) in MARKS or (others and not all(map(is_remark, row.filled))):
        return False
    return not any(map(is_figure, row.filled)) and (not others or max(map(len, row.filled)) > 10)


def _mark(row: Row, header: Row) -> Label | None:
    """The label that a row starts with, or "Total" after its figures."""
    if (label := label_of(row.filled[0])) in MARKS:
        return label
    return Label.TOTAL if label_of(row.cells[-1]) is Label.TOTAL and not header[len(row.cells) - 1] else None


def _counts_rounds(rounds: Sequence[Row], column: int) -> bool:
    """1, 2, 3 down the column. The last row may be the totals, with no number."""
    cells = [row[column] for row in rounds]
    numbers = [round_number(cell) for cell in (cells[:-1] if len(cells) > 1 and not cells[-1] else cells)]
    return bool(numbers) and numbers == list(range(1, len(numbers) + 1))


def _round_column(layout: Layout) -> int | None:
    header, rounds, answer = layout.header, [*layout.rounds.values()], layout.said.get("first_column")
    if known := [column for column, role in layout.column_roles.items() if role == "rounds"]:
        return known[-1]
    used = (
        at for row in (header, *rounds) for at, cell in enumerate(row.cells) if cell and at not in layout.column_roles
    )
    first = min(used, default=0)
    if f"columns.{first + 1}" in layout.said:
        return None
    heading, counts = header[first], _counts_rounds(rounds, first)
    if heading and counts and all(len(row.cells) == len(header.cells) + 1 for row in rounds):
        # The names were typed without an empty cell over the round numbers.
        if label_of(heading) is None:
            layout.header = replace(header, cells=("", *header.cells))
        return first
    numbers = [number for row in rounds if (number := round_number(row[first])) is not None]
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
    # Where one player has 0 in every round, scores of 1 and then 2 are rare enough to ask about.
    zeros = all(row.cells[first + 1 :].count("0") == 1 for row in rounds) and len(numbers) > 1
    worded = any(label_of(word) is Label.ROUND for word in heading.split() if len(word) > 1)
    if answer is None and (len(numbers) > 2 or worded or (zeros and layout.has_telling_rounds)):
        raise Question(SheetProblem.ROUNDS_OR_PLAYER, "first_column", text=heading[:40])
    return first if answer == "rounds" else None


def _is_aside(layout: Layout, column: int) -> bool:
    """Whether a column with a heading holds something other than a player's points."""
    label, rounds = label_of(layout.header[column]), [*layout.rounds.values()]
    cells = [row[column] for row in rounds if row[column]]
    if label in (Label.TOTAL, Label.TALLY) or (label is Label.ROUND and _counts_rounds(rounds, column)):
        return True
    if any(label_of(layout.header[column].replace(name, "")) is Label.TOTAL for name in layout.header.filled):
        # "Tot Ada", beside Ada.
        return True
    if label in _ASIDE:
        # Vince is a name too.
        return not cells or not all(is_dash(cell) or whole_number(cell) in range(MOST_POINTS) for cell in cells)
    return len(rounds) > 1 and bool(cells) and all(map(is_remark, cells))


def _is_absent(layout: Layout, column: int) -> bool:
    """Someone who is named at the top, and was not in this game."""
    rows = [*layout.rounds.values()] or [row for _, _, row in layout.marked]
    if layout.block.shares_names:
        return all(not row[column] or is_dash(row[column]) for row in rows)
    return len(layout.header.filled) > 2 and bool(layout.rounds) and not any(row[column] for row in rows)


def _find_players(layout: Layout) -> None:
    header, roles = layout.header, layout.column_roles
    for column in range(max(len(row.cells) for row in (header, *layout.rounds.values()))):
        if said := layout.said.get(f"columns.{column + 1}"):
            roles[column] = said
        elif header[column] and column not in roles:
            roles[column] = (
                "other" if _is_aside(layout, column) else "absent" if _is_absent(layout, column) else "player"
            )
    for row in filter(is_units, layout.block.rows[len(layout.titles) + 1 :][:1]):
        # Each name may span a column of points and one of running totals.
        for column, cell in enumerate(row.cells):
            if label_of(cell) is Label.TOTAL:
                roles.setdefault(column, "other")
    for row in layout.rounds.values():
        for column, cell in enumerate(row.cells):
            if cell and column not in roles and is_figure(cell):
                raise Impossible(SheetProblem.NAMELESS_COLUMN, "file", row=row.number, text=cell[:30])
    # A round that was numbered in advance and never played is no round.
    columns = layout.columns
    layout.rounds = {place: row for place, row in layout.rounds.items() if any(row[column] for column in columns)}
