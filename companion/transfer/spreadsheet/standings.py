"""A list of the players with their standings, in the margin to the right of their games."""

from companion.rules.problems import Impossible
from companion.store.circles.players import name_key
from companion.transfer.problems import SheetProblem
from companion.transfer.spreadsheet.block import could_be_names
from companion.transfer.spreadsheet.cell_words import Label, is_name, label_of, round_number, trimmed, whole_number
from companion.transfer.spreadsheet.cells import Row, Rows
from companion.transfer.spreadsheet.summaries import names_a_summary


def without_standings(rows: Rows) -> Rows:
    """They are left out if they say what they are, or only repeat the totals. They must never pass for scores."""
    used = {at for row in rows for at, cell in enumerate(row.cells) if cell}
    start = max((at for at in used if at - 1 not in used), default=0)
    if start < 3:
        return rows
    left = [Row(row.number, cells) for row in rows if (cells := trimmed(row.cells[:start]))]
    right = [Row(row.number, cells) for row in rows if (cells := trimmed(row.cells[start:]))]
    columns = {name_key(cell): at for row in filter(could_be_names, left) for at, cell in enumerate(row.cells)}
    listed = [(row, [name_key(cell) for cell in row.filled if is_name(cell)]) for row in right if row.figures]
    if any(len(names) != 1 for _, names in listed) or len(columns.keys() & {names[0] for _, names in listed}) < 2:
        return rows
    words = [cell for row in right if not row.figures for cell in row.filled]
    if any(round_number(cell) == 1 for cell in words):
        # A game with its players down the side.
        return rows
    if any(names_a_summary(cell) or label_of(cell) is Label.TALLY for cell in words):
        return left
    if all(names[0] in columns and _is_a_total(row, left, columns[names[0]]) for row, names in listed):
        return left
    if all(row.figures == 1 for row, _ in listed):
        raise Impossible(SheetProblem.LIST_BESIDE, "file", column=start + 1)
    return rows


def _is_a_total(listed: Row, game: Rows, column: int) -> bool:
    """The column comes to twice as much if it has the total at its foot."""
    total = whole_number(listed.filled[-1])
    return total is not None and listed.figures < 3 and sum(_scores(game, column)) in (total, total * 2)


def _scores(game: Rows, column: int) -> list[int]:
    return [whole_number(row[column]) or 0 for row in game]
