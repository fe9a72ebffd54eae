"""From one game's rows and columns, with their roles, to its names and points. Where in doubt, it asks."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from companion.rules.problems import Impossible
from companion.rules.sheet.entries import MOST_POINTS
from companion.rules.sheet.game import AnyGame
from companion.store.circles.players import name_key
from companion.transfer.problems import Doubt, SheetProblem
from companion.transfer.spreadsheet.answers import Question
from companion.transfer.spreadsheet.cell_words import (
    LANGUAGES,
    Label,
    from_text,
    is_dash,
    is_gone,
    label_of,
    whole_number,
)
from companion.transfer.spreadsheet.cells import Row
from companion.transfer.spreadsheet.dates import date_text
from companion.transfer.spreadsheet.figures import differences, ends_with_totals, is_usual, may_be_running, values_of
from companion.transfer.spreadsheet.layout import Layout
from companion.transfer.spreadsheet.paper import (
    Paper,
    PaperArrival,
    PaperRound,
    not_a_score,
    read_score,
    read_sides,
)
from companion.transfer.spreadsheet.titles import read_title
from companion.transfer.spreadsheet.zeros import carried_down, rises_between_zeros, with_closers, without_the_absent

Scores = Sequence[int | None]

#: Points rise so many times in a row by chance now and then.
_RISES = 8


class Note(NamedTuple):
    doubt: Doubt
    about: str | int = ""


@dataclass
class Findings:
    """What was made of a game's figures, besides the game itself."""

    notes: list[Note] = field(default_factory=list)
    #: `points` or `running`, once that is known.
    values: str | None = None
    #: Whether the figures would also make sense as running totals.
    could_run: bool = False
    #: Whether the game's own rules speak against their being points.
    unlike_points: bool = False


def read_sheet(layout: Layout, game: AnyGame, found: Findings, values: str | None) -> Paper:
    columns = layout.columns
    sides = read_sides(game, [layout.header[column] for column in columns], layout.header.number)
    names = [" & ".join(side) for side in sides]
    totals = _written_totals(game, layout, names)
    if not layout.rounds:
        if totals is None:
            raise Impossible(SheetProblem.NO_ROUNDS, "file")
        rounds = [PaperRound(totals.row, _only_totals(game, layout, names, totals))]
        totals, values = None, "points"
    else:
        rounds = _rounds(game, layout, names, found, values)
    if layout.block.totals_only or not layout.rounds:
        found.notes.append(Note(Doubt.TOTALS_ONLY))
    else:
        found.unlike_points = sum(not is_usual(game, each) for each in rounds) * 2 >= len(rounds)
    found.could_run = len(rounds) > 1 and (game.scores_below_zero or may_be_running(game, rounds))
    arrivals = _arrivals(game, layout, names)
    last = max(layout.rounds, default=0)
    if totals is None and not layout.said_of_row(last) and ends_with_totals(rounds, layout, game, values):
        totals, layout.row_roles[last] = rounds.pop(), "totals"
        del layout.rounds[last]
        if "last_row" not in layout.said:
            found.notes.append(Note(Doubt.TOTALS_UNLABELLED))
    found.values = "points" if arrivals else values or values_of(game, rounds, totals)
    if found.values == "running":
        rounds = differences(game, rounds, names)
    else:
        _check_sizes(game, layout, names)
    limits = [score for row in _marked(layout, Label.LIMIT) for score in _scores(game, row, layout, names) if score]
    ours = _is_ours(layout)
    if not ours and not layout.block.totals_only and layout.rounds:
        odd = [number for number, each in enumerate(rounds, start=1) if not is_usual(game, each)]
        found.notes += [Note(Doubt.ODD_ROUND, number) for number in odd[:3]]
        # Whoever has said what the figures are has looked at them.
        if len(odd) * 2 > max(len(rounds), 2) and {"unusual", "values", "each_row"}.isdisjoint(layout.said):
            raise Question(SheetProblem.UNUSUAL_ROUNDS, "unusual", odd=len(odd), rounds=len(rounds))
    winners = _named_in(layout, _marked(layout, Label.WINNER) or _winner_column(layout) or _winner_line(layout))
    return Paper(
        game,
        layout.header.number,
        sides,
        rounds,
        {at: (totals.row, total) for at, total in enumerate(totals.points) if total is not None} if totals else {},
        arrivals=arrivals,
        limit=limits[0] if limits else None,
        winner=winners[0] if len(winners) == 1 else None,
        left=_named_in(layout, _marked(layout, Label.LEFT)),
        is_ours=ours,
        simulated=any(label_of(cell) is Label.SIMULATED for row in layout.titles for cell in row.filled),
    )


def _is_ours(layout: Layout) -> bool:
    """The game and its day, our word over the round numbers, and totals."""
    if len(layout.titles) != 1 or not _marked(layout, Label.TOTAL):
        return False
    title = layout.titles[0]
    return bool(read_title(title[0]) and date_text(title[1])) and layout.header[0] in map(Label.ROUND.text, LANGUAGES)


def _only_totals(game: AnyGame, layout: Layout, names: Sequence[str], totals: PaperRound) -> Scores:
    row = Row(totals.row, tuple("-" if total is None else str(total) for total in totals.points))
    return [read_score(game, row, at, name) for at, name in enumerate(names)]


def _rounds(
    game: AnyGame, layout: Layout, names: Sequence[str], found: Findings, values: str | None
) -> list[PaperRound]:
    rows, columns = _with_marks_read(game, layout, names, found, values), layout.columns
    filled = [[at for at, row in enumerate(rows) if row[column]] or [-1] for column in columns]
    rounds, blanks = [], set()
    for at, row in enumerate(rows):
        points: list[int | None] = []
        for column, name, held in zip(columns, names, filled, strict=True):
            begin, end = held[0], held[-1]
            cell = row[column]
            score = whole_number(cell, thousands=values == "running", signed=game.scores_below_zero) if cell else None
            # One empty cell may be a forgotten 0. Several at either end of a column, or a round with its 0, cannot be.
            gone = end < at and (end < len(rows) - 2 or is_gone(rows[end][column]))
            if not cell and (gone or begin > max(at, 1) or _is_whole_without(game, layout, row)):
                blanks.add(name)
            elif score is None and not is_dash(cell):
                read_score(game, row, column, name)
            points.append(score)
        rounds.append(PaperRound(row.number, points))
    found.notes += [Note(Doubt.BLANK_SAT_OUT, name) for name in names if name in blanks]
    return [each for each in rounds if any(score is not None for score in each.points)] or rounds


def _with_marks_read(
    game: AnyGame, layout: Layout, names: Sequence[str], found: Findings, values: str | None
) -> list[Row]:
    rows, columns = [*layout.rounds.values()], layout.columns
    if not game.has_telling_rounds or layout.block.totals_only or _is_ours(layout):
        return rows
    written = [[row[column] for column in columns] for row in rows]
    # A last row with no mark in it may be the totals.
    count = len(rows) - (len(rows) > 2 and all(whole_number(cell) for cell in written[-1]))
    closed = with_closers(written[:count], sure=len(columns) == 2 and all(written[0]))
    has_marks = closed != written[:count]
    if (
        values is None
        and not _marked(layout, Label.TOTAL)
        and rises_between_zeros(closed) > (1 if has_marks else _RISES)
    ):
        found.unlike_points = True
        raise Question(SheetProblem.POINTS_OR_RUNNING, "values")
    found.notes += [Note(Doubt.MARK_CLOSED)] if has_marks else []
    if values is None and _marked(layout, Label.TOTAL) and has_marks and rises_between_zeros(closed):
        totals = _written_totals(game, layout, names)
        last = [whole_number(cell) for cell in carried_down(closed)[-1]]
        values = "running" if totals and totals.points == last else values
    read = without_the_absent(closed)
    found.notes += [
        Note(Doubt.MARK_SAT_OUT, name)
        for at, name in enumerate(names)
        if any(before[at] != after[at] for before, after in zip(closed, read, strict=True))
    ]
    for at, cells in enumerate(carried_down(read) if values == "running" else read):
        if cells != written[at]:
            said = dict(zip(columns, cells, strict=True))
            width = max(len(rows[at].cells), columns[-1] + 1)
            rows[at] = replace(rows[at], cells=tuple(said.get(column, rows[at][column]) for column in range(width)))
    return rows


def _is_whole_without(game: AnyGame, layout: Layout, row: Row) -> bool:
    scores = [score for column in layout.columns if (score := whole_number(row[column])) is not None]
    return layout.block.shares_names and game.has_telling_rounds and len(scores) > 1 and game.is_usual_round(scores)


def _check_sizes(game: AnyGame, layout: Layout, names: Sequence[str]) -> None:
    """Only totals may be larger than a round's points."""
    for column, name in zip(layout.columns, names, strict=True):
        for row in layout.rounds.values():
            if len(row[column]) > 4 and abs(whole_number(row[column], signed=True) or 0) > MOST_POINTS:
                raise not_a_score(game, row, column, name)


def _marked(layout: Layout, wanted: Label) -> list[Row]:
    return [row for label, _, row in layout.marked if label is wanted]


def _winner_column(layout: Layout) -> list[Row]:
    """Beside rounds it may name who closed each, so it counts only where it names one player for them all."""
    columns = [at for at, cell in enumerate(layout.header.cells) if label_of(cell) is Label.WINNER]
    rows = [row for place, row in enumerate(layout.block.rows) if layout.row_roles.get(place) in ("round", "totals")]
    named = [row[at] for row in rows for at in columns if row[at]]
    return [Row(0, (named[0],))] if len({*named}) == 1 and len(named) in (1, len(layout.rounds), len(rows)) else []


def _winner_line(layout: Layout) -> list[Row]:
    """Such as "Vince Ada", below the rounds."""
    below = layout.block.rows[max(layout.rounds, default=0) + 1 :]
    lines = (row.filled[0].rstrip("!. ").split()[:8] for row in below if len(row.filled) == 1)
    return [
        Row(0, (" ".join(words[count:]),))
        for words in lines
        for count in (1, 2)
        if label_of(" ".join(words[:count])) is Label.WINNER
    ]


def _named_in(layout: Layout, rows: Sequence[Row]) -> list[int]:
    named = {name_key(cell) for row in rows for cell in row.filled[len(row.filled) > 1 :]}
    return [at for at, column in enumerate(layout.columns) if name_key(layout.header[column]) in named]


def _scores(game: AnyGame, row: Row, layout: Layout, names: Sequence[str]) -> Scores:
    """A labelled row's figures. The label may have pushed them along, or taken the place of the first."""
    cells = [row[column] for column in layout.columns]
    if label_of(cells[0]):
        cells = row.filled[1:] if len(row.filled) == len(cells) + 1 else ["", *cells[1:]]
    aligned = Row(row.number, tuple(cells))
    return [
        read_score(game, aligned, at, name, total=True) if cell and not cell.startswith("=") else None
        for at, (cell, name) in enumerate(zip(cells, names, strict=True))
    ]


def _arrivals(game: AnyGame, layout: Layout, names: Sequence[str]) -> list[PaperArrival]:
    def reason(label: Label, row: Row) -> str:
        """It follows the figures."""
        return from_text(row[layout.columns[-1] + 1]) or row.filled[0] if label is Label.PENALTY else ""

    return [
        PaperArrival(
            row.number,
            min(above, len(layout.rounds)),
            column,
            None if label is Label.REENTERS else total,
            reason(label, row),
        )
        for label, above, row in layout.marked
        if label in (Label.JOINS, Label.REENTERS, Label.PENALTY)
        for column, total in enumerate(_scores(game, row, layout, names))
        if total is not None
    ]


def _written_totals(game: AnyGame, layout: Layout, names: Sequence[str]) -> PaperRound | None:
    """The last row that says "Total", below the rounds or above them all. Earlier ones are subtotals."""
    rows = _marked(layout, Label.TOTAL)
    if not rows:
        return None
    above = max(count for label, count, _ in layout.marked if label is Label.TOTAL)
    if 0 < above < len(layout.rounds):
        raise Impossible(SheetProblem.ROUND_AFTER_TOTALS, "file", row=[*layout.rounds.values()][above].number)
    # The totals of the whole evening may follow those of its last game.
    last = [row for label, count, row in layout.marked if label is Label.TOTAL and count == above][-2:]
    sums = [sum(whole_number(row[at], signed=True) or 0 for row in layout.rounds.values()) for at in layout.columns]
    written = [PaperRound(row.number, _scores(game, row, layout, names)) for row in last]
    return next((each for each in written if each.points == sums), written[-1])
