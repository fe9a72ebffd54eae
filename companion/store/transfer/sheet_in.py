"""Reading a typed-up score sheet. Where it can be read in two ways, the reader asks."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from companion.rules.game import AnyGame
from companion.rules.problems import Impossible
from companion.store.transfer.cells import Row
from companion.store.transfer.layout import FirstColumn, Layout, find_layout
from companion.store.transfer.paper import Paper, PaperArrival, PaperRound, read_score, read_sides
from companion.store.transfer.problems import SheetProblem
from companion.store.transfer.words import Label, dates_in, game_named, label_of

Values = Literal["points", "running"]
LastRow = Literal["totals", "round"]
Scores = Sequence[int | None]

#: So few points in all may be a round of Scopa that equals the sum of the others by chance.
_ONE_ROUND_OF_SCOPA = 10


@dataclass(frozen=True)
class Answers:
    values: Values | None = None
    first_column: FirstColumn | None = None
    last_row: LastRow | None = None


def read_sheet(rows: Sequence[Row], game: AnyGame, answers: Answers) -> Paper:
    layout = find_layout(rows, answers.first_column)
    titles = [cell for row in layout.titles for cell in row.filled]
    for row in layout.titles:
        if (named := {game_named(cell) for cell in row.filled} - {None}) and game.name not in named:
            raise Impossible(SheetProblem.OTHER_GAME, "game", row=row.number, game=named.pop())
    sides = read_sides(game, [layout.header[column] for column in layout.columns], layout.header.number)
    names = [" & ".join(side) for side in sides]
    rounds = [
        PaperRound(row.number, [read_score(row, at, name) for at, name in zip(layout.columns, names, strict=True)])
        for row in layout.rounds
    ]
    rounds = [each for each in rounds if any(score is not None for score in each.points)] or rounds
    arrivals = _arrivals(layout, names)
    totals = _written_totals(layout, names)
    if totals is None and _ends_with_totals(rounds, layout, game, answers):
        totals = rounds.pop()
    if not arrivals and (answers.values or _values(rounds, totals)) == "running":
        rounds = _differences(rounds, names)
    limits = [score for row in _marked(layout, Label.LIMIT) for score in _scores(row, layout, names) if score]
    winners = [at for row in _marked(layout, Label.WINNER) for at in _named_in(row, layout)]
    return Paper(
        game,
        layout.header.number,
        sides,
        rounds,
        {at: (totals.row, total) for at, total in enumerate(totals.points) if total is not None} if totals else {},
        day=next(filter(None, dates_in(titles)), None),
        arrivals=arrivals,
        limit=limits[0] if limits else None,
        winner=winners[0] if len(winners) == 1 else None,
        simulated=any(label_of(cell) is Label.SIMULATED for cell in titles),
    )


def _marked(layout: Layout, wanted: Label) -> list[Row]:
    return [row for label, _, row in layout.marked if label is wanted]


def _named_in(row: Row, layout: Layout) -> list[int]:
    return [at for at, column in enumerate(layout.columns) if layout.header[column] in row.cells]


def _scores(row: Row, layout: Layout, names: Sequence[str]) -> Scores:
    """A labelled row's figures. The label may have pushed them along, or taken the place of the first."""
    cells = [row[column] for column in layout.columns]
    if label_of(cells[0]):
        cells = row.filled[1:] if len(row.filled) == len(cells) + 1 else ["", *cells[1:]]
    aligned = Row(row.number, tuple(cells))
    return [
        read_score(aligned, at, name, total=True) if cell and not cell.startswith("=") else None
        for at, (cell, name) in enumerate(zip(cells, names, strict=True))
    ]


def _arrivals(layout: Layout, names: Sequence[str]) -> list[PaperArrival]:
    return [
        PaperArrival(row.number, min(above, len(layout.rounds)), column, total if label is Label.JOINS else None)
        for label, above, row in layout.marked
        if label in (Label.JOINS, Label.REENTERS)
        for column, total in enumerate(_scores(row, layout, names))
        if total is not None
    ]


def _written_totals(layout: Layout, names: Sequence[str]) -> PaperRound | None:
    """The last row that says "Total", below the rounds or above them all. Earlier ones are subtotals."""
    rows = _marked(layout, Label.TOTAL)
    if not rows:
        return None
    below = [row for row in layout.rounds if row.number > rows[-1].number]
    if 0 < len(below) < len(layout.rounds):
        raise Impossible(SheetProblem.ROUND_AFTER_TOTALS, "file", row=below[0].number)
    return PaperRound(rows[-1].number, _scores(rows[-1], layout, names))


def _columns(rounds: Sequence[PaperRound]) -> list[list[int]]:
    return [[each for each in column if each is not None] for column in zip(*(r.points for r in rounds), strict=True)]


def _sums(rounds: Sequence[PaperRound]) -> list[int]:
    return [sum(column) for column in _columns(rounds)]


def _latest(rounds: Sequence[PaperRound]) -> list[int]:
    return [column[-1] if column else 0 for column in _columns(rounds)]


def _may_be_running(rounds: Sequence[PaperRound]) -> bool:
    """Nothing ever falls; or hardly ever, which is a slip in running totals more likely than chance."""
    falls = [after < before for column in _columns(rounds) for before, after in pairwise(column)]
    return _sums(rounds) != _latest(rounds) and sum(falls) <= len(falls) // 8


def _ends_with_totals(rounds: Sequence[PaperRound], layout: Layout, game: AnyGame, answers: Answers) -> bool:
    """Whether a last row with no label is the totals."""
    *earlier, last = rounds
    if not earlier or answers.last_row:
        return bool(earlier) and answers.last_row == "totals"
    written = [score or 0 for score in last.points]
    repeats = written == _latest(earlier)
    if layout.last_is_unnumbered and (repeats or written == _sums(earlier)):
        return True
    if answers.values == "running":
        return repeats
    if answers.values is None and _may_be_running(rounds):
        raise Impossible(SheetProblem.POINTS_OR_RUNNING, "values")
    agreeing = sum(total == each > 0 for total, each in zip(_sums(earlier), written, strict=True))
    if len(earlier) > 1 and written == _sums(earlier):
        if game.lowest_wins or sum(written) > _ONE_ROUND_OF_SCOPA:
            return True
        if answers.values:
            return False
    elif not layout.last_is_unnumbered and not _looks_like_wrong_totals(earlier, written, agreeing):
        return False
    raise Impossible(SheetProblem.TOTALS_OR_ROUND, "last_row", row=last.row)


def _looks_like_wrong_totals(earlier: Sequence[PaperRound], written: Sequence[int], agreeing: int) -> bool:
    """Totals with a slip in them would otherwise pass for one enormous round."""
    highest = [max(column, default=0) for column in _columns(earlier)]
    towers = all(each >= most for each, most in zip(written, highest, strict=True))
    sums = sum(_sums(earlier))
    near = len(earlier) > 3 and abs(sum(written) - sums) <= sums // 10
    return len(earlier) > 1 and towers and sums > _ONE_ROUND_OF_SCOPA and (near or agreeing * 2 >= len(written))


def _values(rounds: Sequence[PaperRound], totals: PaperRound | None) -> Values:
    if not _may_be_running(rounds):
        return "points"
    readings: dict[Values, list[int]] = {"points": _sums(rounds), "running": _latest(rounds)}
    fitting = [
        values
        for values, worked_out in readings.items()
        if totals and all(written in (None, each) for written, each in zip(totals.points, worked_out, strict=True))
    ]
    if len(fitting) != 1:
        raise Impossible(SheetProblem.POINTS_OR_RUNNING, "values")
    return fitting[0]


def _differences(rounds: Sequence[PaperRound], names: Sequence[str]) -> list[PaperRound]:
    totals = [0] * len(names)
    differences = []
    for each in rounds:
        points: list[int | None] = []
        for at, (name, before, after) in enumerate(zip(names, totals, each.points, strict=True)):
            if after is not None and after < before:
                raise Impossible(
                    SheetProblem.RUNNING_TOTAL_FALLS, "file", row=each.row, name=name, before=before, after=after
                )
            points.append(None if after is None else after - before)
            totals[at] = before if after is None else after
        differences.append(PaperRound(each.row, points))
    # Many start their running totals with a row of zeros.
    return differences[1:] if len(differences) > 1 and set(differences[0].points) == {0} else differences
