"""Reading our own spreadsheet of a whole history: a row for each side of each game."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from companion.rules.games import GAMES
from companion.rules.problems import Impossible
from companion.store.transfer.cells import Row
from companion.store.transfer.paper import Paper, PaperArrival, PaperRound, read_score, read_sides
from companion.store.transfer.problems import SheetProblem
from companion.store.transfer.words import Label, dates_in, game_named, label_of, whole_number

#: The rounds follow these, a column each.
HISTORY_COLUMNS = (
    Label.GAME_NUMBER, Label.DATE, Label.GAME, Label.PLAYERS, Label.TOTAL, Label.PLACE, Label.WON, Label.SIMULATED,
    Label.LIMIT, Label.JOINED_AFTER, Label.JOINS, Label.REENTERED_AFTER,
)  # fmt: skip
_AT = {label: column for column, label in enumerate(HISTORY_COLUMNS)}


def is_history(rows: Sequence[Row]) -> bool:
    return tuple(map(label_of, rows[0].cells[: len(HISTORY_COLUMNS)])) == HISTORY_COLUMNS


def read_history(rows: Sequence[Row]) -> list[Paper]:
    header, *body = rows
    if not body:
        raise Impossible(SheetProblem.NO_ROUNDS, "file")
    # A spreadsheet that saves the file again writes the dates in its own way.
    italian = header[_AT[Label.DATE]] == Label.DATE.text("it")
    days = dates_in([row[_AT[Label.DATE]] for row in body], day_first=italian)
    games: dict[tuple[str, date], list[Row]] = defaultdict(list)
    for row, day in zip(body, days, strict=True):
        if day is None:
            raise Impossible(SheetProblem.UNCLEAR_DATE, "file", row=row.number, text=row[_AT[Label.DATE]][:30])
        games[row[_AT[Label.GAME_NUMBER]], day].append(row)
    return [_game(sides, day) for (_, day), sides in games.items()]


def _game(rows: Sequence[Row], day: date) -> Paper:
    first = rows[0]
    name = game_named(first[_AT[Label.GAME]])
    if name is None:
        raise _bad_cell(first, first[_AT[Label.GAME]])
    sides = read_sides(GAMES[name], [row[_AT[Label.PLAYERS]] for row in rows], first.number)
    named = [(row, " & ".join(side)) for row, side in zip(rows, sides, strict=True)]
    rounds = [
        PaperRound(first.number, [read_score(row, column, who) for row, who in named])
        for column in range(len(HISTORY_COLUMNS), max(len(row.cells) for row in rows))
    ]
    joins = [
        PaperArrival(row.number, after, column, sum(_numbers(row, Label.JOINS)))
        for column, row in enumerate(rows)
        for after in _rounds(row, Label.JOINED_AFTER, len(rounds))
    ]
    reentries = [
        PaperArrival(row.number, after, column, None)
        for column, row in enumerate(rows)
        for after in _rounds(row, Label.REENTERED_AFTER, len(rounds))
    ]
    winners = [column for column, row in enumerate(rows) if any(_numbers(row, Label.WON))]
    return Paper(
        GAMES[name],
        first.number,
        sides,
        rounds,
        {column: (row.number, total) for column, row in enumerate(rows) for total in _numbers(row, Label.TOTAL)},
        day,
        [*joins, *reentries],
        limit=next(iter(_numbers(first, Label.LIMIT)), None),
        winner=winners[0] if len(winners) == 1 else None,
        simulated=any(_numbers(first, Label.SIMULATED)),
    )


def _numbers(row: Row, label: Label) -> list[int]:
    cell = row[_AT[label]]
    numbers = [whole_number(word, thousands=True) for word in cell.split()]
    if None in numbers or len(numbers) > (9 if label is Label.REENTERED_AFTER else 1):
        raise _bad_cell(row, cell)
    return [number for number in numbers if number is not None]


def _rounds(row: Row, label: Label, played: int) -> list[int]:
    numbers = _numbers(row, label)
    if any(number > played for number in numbers):
        raise _bad_cell(row, row[_AT[label]])
    return numbers


def _bad_cell(row: Row, cell: str) -> Impossible:
    return Impossible(SheetProblem.BAD_CELL, "file", row=row.number, text=cell[:30])
