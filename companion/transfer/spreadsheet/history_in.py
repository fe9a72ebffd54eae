"""Reading our own spreadsheet of a whole history: a row for each side of each game."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from companion.rules.problems import Impossible
from companion.rules.sheet.play import MOST_ROUNDS
from companion.transfer.problems import SheetProblem
from companion.transfer.spreadsheet.cell_words import Label, from_text, label_of, whole_number
from companion.transfer.spreadsheet.cells import Row
from companion.transfer.spreadsheet.dates import date_text
from companion.transfer.spreadsheet.paper import Paper, PaperArrival, PaperRound, read_score, read_sides, stopped_early
from companion.transfer.spreadsheet.titles import read_title

#: The rounds follow these, a column each. Before them are columns for penalties and team names, if there are any.
HISTORY_COLUMNS = (
    Label.GAME_NUMBER, Label.DATE, Label.GAME, Label.PLAYERS, Label.TOTAL, Label.PLACE, Label.WON, Label.SIMULATED,
    Label.LIMIT, Label.JOINED_AFTER, Label.JOINS, Label.REENTERED_AFTER,
)  # fmt: skip
_AT = {label: column for column, label in enumerate(HISTORY_COLUMNS)}


def is_history(rows: Sequence[Row]) -> bool:
    return bool(rows) and tuple(map(label_of, rows[0].cells[: len(HISTORY_COLUMNS)])) == HISTORY_COLUMNS


def history_games(rows: Sequence[Row]) -> list[tuple[str, list[Row]]]:
    """Each game's date, as it is written, and its rows. A spreadsheet that saves the file writes dates its own way."""
    if len(rows) < 2:
        raise Impossible(SheetProblem.NO_ROUNDS, "file")
    games: dict[tuple[str, str], list[Row]] = defaultdict(list)
    for row in rows[1:]:
        if not (day := date_text(row[_AT[Label.DATE]])):
            raise Impossible(SheetProblem.UNCLEAR_DATE, "file", row=row.number, text=row[_AT[Label.DATE]][:30])
        games[row[_AT[Label.GAME_NUMBER]], day].append(row)
    return [(day, sides) for (_, day), sides in games.items()]


def least_rounds(rows: Sequence[Row]) -> int:
    """Of one game, before it is read. Two of its columns may be those of penalties and team names."""
    return max(0, max(len(row.cells) for row in rows) - len(HISTORY_COLUMNS) - 2)


def read_history_game(rows: Sequence[Row], header: Row) -> Paper:
    first = rows[0]
    fined = label_of(header[len(HISTORY_COLUMNS)]) is Label.PENALTY
    teams_at = len(HISTORY_COLUMNS) + fined
    has_teams = label_of(header[teams_at]) is Label.TEAM_NAME
    titled = read_title(first[_AT[Label.GAME]])
    if titled is None:
        raise _bad_cell(first, first[_AT[Label.GAME]])
    sides = read_sides(titled.game, [row[_AT[Label.PLAYERS]] for row in rows], first.number)
    named = [(row, " & ".join(side)) for row, side in zip(rows, sides, strict=True)]
    rounds = [
        PaperRound(first.number, [read_score(titled.game, row, column, who) for row, who in named])
        for column in range(teams_at + has_teams, max(len(row.cells) for row in rows))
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
    penalties = list(_penalties(rows, len(rounds), header[len(HISTORY_COLUMNS)])) if fined else []
    winners = [column for column, row in enumerate(rows) if any(_numbers(row, Label.WON))]
    return Paper(
        titled.game,
        first.number,
        sides,
        rounds,
        {column: (row.number, total) for column, row in enumerate(rows) for total in _numbers(row, Label.TOTAL)},
        rules=titled.rules,
        arrivals=[*joins, *_in_turn(penalties, reentries)],
        limit=next(iter(_numbers(first, Label.LIMIT)), None),
        winner=winners[0] if len(winners) == 1 else None,
        left=_left_early(rows, rounds),
        teams=[from_text(row[teams_at]) for row in rows] if has_teams else (),
        is_ours=True,
        simulated=any(_numbers(first, Label.SIMULATED)),
    )


def _left_early(rows: Sequence[Row], rounds: Sequence[PaperRound]) -> list[int]:
    """Only the places tell leaving from sitting out the last rounds: who left is below all who lasted longer."""
    missed = stopped_early(rounds)
    places = [whole_number(row[_AT[Label.PLACE]]) or 0 for row in rows]
    totals = [sum(_numbers(row, Label.TOTAL)) for row in rows]
    played = [at for at in range(len(rows)) if any(each.points[at] is not None for each in rounds)]
    below = [
        column
        for column, count in missed.items()
        if all(places[other] < places[column] for other in played if missed.get(other, 0) < count)
    ]
    by_totals = sorted(played, key=totals.__getitem__) == sorted(played, key=places.__getitem__)
    return [] if by_totals or any(_numbers(rows[0], Label.LIMIT)) else below


def _penalties(rows: Sequence[Row], played: int, reason: str) -> Iterator[tuple[int, PaperArrival]]:
    """Each with its turn: `25@3#2` is 25 points after round 3, second among the penalties and re-entries there."""
    for column, row in enumerate(rows):
        for word in from_text(row[len(HISTORY_COLUMNS)]).split():
            penalty, _mark, nth = word.partition("#")
            points, after = (whole_number(each, signed=True) for each in penalty.partition("@")[::2])
            turn = whole_number(nth or "1")
            if not points or not turn or after is None or not 0 <= after <= played:
                raise _bad_cell(row, word)
            yield turn, PaperArrival(row.number, after, column, points, reason)


def _in_turn(penalties: Sequence[tuple[int, PaperArrival]], reentries: Sequence[PaperArrival]) -> list[PaperArrival]:
    """The order matters: a penalty can put a side out, or raise the total that another comes back in at."""
    after_round: dict[int, list[PaperArrival]] = defaultdict(list)
    for reentry in reentries:
        after_round[reentry.after_round].append(reentry)
    for turn, penalty in sorted(penalties, key=lambda each: each[0]):
        after_round[penalty.after_round].insert(turn - 1, penalty)
    return [each for together in after_round.values() for each in together]


def _numbers(row: Row, label: Label) -> list[int]:
    cell = row[_AT[label]]
    numbers = [whole_number(word, thousands=True, signed=label is Label.TOTAL) for word in cell.split()]
    if None in numbers or len(numbers) > (MOST_ROUNDS if label is Label.REENTERED_AFTER else 1):
        raise _bad_cell(row, cell)
    return [number for number in numbers if number is not None]


def _rounds(row: Row, label: Label, played: int) -> list[int]:
    numbers = _numbers(row, label)
    if any(number > played for number in numbers):
        raise _bad_cell(row, row[_AT[label]])
    return numbers


def _bad_cell(row: Row, cell: str) -> Impossible:
    return Impossible(SheetProblem.BAD_CELL, "file", row=row.number, text=cell[:30])
