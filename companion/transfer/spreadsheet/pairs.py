"""Tables whose rows say who played: "Player 1, Points 1, Player 2, Points 2"."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from companion.rules.problems import Impossible
from companion.rules.sheet.game import AnyGame
from companion.transfer.problems import SheetProblem
from companion.transfer.spreadsheet.answers import Answers, Question
from companion.transfer.spreadsheet.block import KEYS, Block, announces_a_game
from companion.transfer.spreadsheet.cell_words import Label, bare, is_name, label_of, trimmed
from companion.transfer.spreadsheet.cells import Row, Rows
from companion.transfer.spreadsheet.dates import date_text
from companion.transfer.spreadsheet.tables import cut_table

_NUMBERED = re.compile(r"(.+?)(?: ?[0-9]| [a-f])")
_TEAMS = ("team", "squadra", "coppia")


class Pairs(NamedTuple):
    #: The place of the headings among the rows.
    at: int
    #: For each side, the column of its name and that of its points.
    columns: Sequence[tuple[int, int]]


def find_pairs(rows: Rows) -> Pairs | None:
    for at, (header, below) in enumerate(pairwise(rows[:6])):
        words = [found[1] if (found := _NUMBERED.fullmatch(bare(cell))) else "" for cell in header.cells[:40]]
        names = [column for column, word in enumerate(words) if word in _TEAMS or label_of(word) is Label.PLAYERS]
        labels = [label_of(word or cell) for word, cell in zip(words, header.cells, strict=False)]
        points = [column for column, label in enumerate(labels) if label in (Label.POINTS, Label.TOTAL)]
        if len(names) != len(points):
            # "Winner, Points, Loser, Points". The same heading twice may be two tables side by side.
            names = [column - 1 for column in points if column and header[column - 1]]
            names = names if len({header[column] for column in names}) == len(points) else []
        if len(names) == len(points) > 1 and not header.figures and all(is_name(below[each]) for each in names[:2]):
            return Pairs(at, [*zip(names, points, strict=True)])
    return None


def paired_blocks(rows: Rows, pairs: Pairs, game: AnyGame, answers: Answers) -> Iterator[Block]:
    """Each row is a game's totals, unless the rows are rounds."""
    titles, header = rows[: pairs.at], rows[pairs.at]
    paired = {column for pair in pairs.columns for column in pair}
    kept = [
        column
        for column, cell in enumerate(header.cells)
        if column not in paired and label_of(cell) in (*KEYS, Label.ROUND, Label.WINNER)
    ]
    headings = [header[column] for column in kept]
    keys = [at for at, cell in enumerate(headings) if label_of(cell) in KEYS]
    has_rounds = any(label_of(cell) is Label.ROUND and len(cell) > 3 for cell in headings)
    each_row = answers.given.get("each_row", "round" if has_rounds else None)
    for names, lines in groupby(_lines(rows[pairs.at + 1 :], header, pairs, kept), key=lambda line: line.names):
        group = [*lines]
        heads = Row(group[0].row.number, (*headings, *names))
        if each_row == "round":
            body = [row for line in group for row in (*line.titles, line.row)]
            yield from cut_table([*titles, heads, *body], 0, game, answers)
            continue
        for above, line in pairwise(group if each_row is None else ()):
            if not line.titles and all(line.row[at] in ("", above.row[at]) for at in keys):
                raise Question(SheetProblem.ROUNDS_OR_GAMES, "each_row", row=above.row.number)
        for _, above_it, row in group:
            roles = {
                at: "date" if date_text(row[at]) else "games" if at in keys else "other" for at in range(len(kept))
            }
            yield Block([*titles, *above_it, heads, row], (row.number, 0), roles, totals_only=True)
            titles = [each for each in titles if not announces_a_game(each)]


class _Line(NamedTuple):
    names: tuple[str, ...]
    #: Any date or "Game 2" above it.
    titles: Rows
    #: The columns that are kept, and then the points.
    row: Row


def _lines(rows: Rows, header: Row, pairs: Pairs, kept: Sequence[int]) -> Iterator[_Line]:
    titles: list[Row] = []
    names: tuple[str, ...] = ()
    for row in rows:
        sides = [(row[name], row[points]) for name, points in pairs.columns if row[name] or row[points]]
        if announces_a_game(row) and len(sides) < 2:
            titles.append(row)
        elif row.cells != header.cells and (len(sides) > 1 or row.figures):
            if len(sides) < 2 or not all(name for name, _ in sides):
                column = next(name for name, _ in pairs.columns if not row[name])
                raise Impossible(SheetProblem.NEEDS_A_NAME, "file", row=row.number, column=column + 1)
            # The same people may be written in another order, as when the winner comes first.
            if sorted(name for name, _ in sides) == sorted(names):
                sides.sort(key=lambda side: names.index(side[0]))
            names = tuple(name for name, _ in sides)
            cells = trimmed([*(row[column] for column in kept), *(points for _, points in sides)])
            yield _Line(names, titles, Row(row.number, cells))
            titles = []
