"""Reading our own spreadsheet of a whole history: a row for each side of each game."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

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
#: A latecomer, a re-entry or a penalty, after its turn among those between the same two rounds if the file gives one.
_Marked = tuple[int | None, PaperArrival]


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
    joins = list(_arrivals(rows, Label.JOINED_AFTER, len(rounds)))
    reentries = list(_arrivals(rows, Label.REENTERED_AFTER, len(rounds)))
    penalties = list(_penalties(rows, len(rounds), header[len(HISTORY_COLUMNS)])) if fined else []
    winners = [column for column, row in enumerate(rows) if any(_numbers(row, Label.WON))]
    return Paper(
        titled.game,
        first.number,
        sides,
        rounds,
        {column: (row.number, total) for column, row in enumerate(rows) for total in _numbers(row, Label.TOTAL)},
        rules=titled.rules,
        arrivals=_in_turn(joins, reentries, penalties),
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


def _arrivals(rows: Sequence[Row], label: Label, played: int) -> Iterator[_Marked]:
    """Read the latecomers or the re-entries, as `label` says."""
    is_join = label is Label.JOINED_AFTER
    for column, row in enumerate(rows):
        words = row[_AT[label]].split()
        if len(words) > (1 if is_join else MOST_ROUNDS):
            raise _bad_cell(row, row[_AT[label]])
        for word in words:
            after, turn = _when(row, word, played)
            yield turn, PaperArrival(row.number, after, column, sum(_numbers(row, Label.JOINS)) if is_join else None)


def _penalties(rows: Sequence[Row], played: int, reason: str) -> Iterator[_Marked]:
    """Read the penalties: `25@3` is 25 points after round 3. One with no mark was the first there."""
    for column, row in enumerate(rows):
        for word in from_text(row[len(HISTORY_COLUMNS)]).split():
            points = whole_number(word.partition("@")[0], signed=True)
            if not points or "@" not in word:
                raise _bad_cell(row, word)
            after, turn = _when(row, word, played)
            yield turn or 1, PaperArrival(row.number, after, column, points, reason)


def _when(row: Row, word: str, played: int) -> tuple[int, int | None]:
    """Read the round and any turn that a word ends in: `3#2` is after round 3, and second in turn there."""
    number, mark, nth = word.split("@", 1)[-1].partition("#")
    after, turn = whole_number(number), whole_number(nth)
    if after is None or after > played or (mark and not turn):
        raise _bad_cell(row, word)
    return after, turn


def _in_turn(
    joins: Sequence[_Marked], reentries: Sequence[_Marked], penalties: Sequence[_Marked]
) -> list[PaperArrival]:
    """Put in order what came between rounds. Latecomers with no turn are first, and such re-entries fill the gaps.

    The order matters: a penalty can put a side out, and it or a latecomer can raise the total that another returns at.
    """
    after_round: dict[int, list[PaperArrival]] = defaultdict(list)
    for turn, each in sorted([*reentries, *penalties, *joins], key=lambda marked: marked[0] or 0):
        if turn:
            after_round[each.after_round].insert(turn - 1, each)
        elif each.total is None:
            after_round[each.after_round].append(each)
    return [*(each for turn, each in joins if not turn), *chain(*after_round.values())]


def _numbers(row: Row, label: Label) -> list[int]:
    """Read a cell that has one number or none."""
    cell = row[_AT[label]]
    numbers = [whole_number(word, thousands=True, signed=label is Label.TOTAL) for word in cell.split()]
    if None in numbers or len(numbers) > 1:
        raise _bad_cell(row, cell)
    return [number for number in numbers if number is not None]


def _bad_cell(row: Row, cell: str) -> Impossible:
    return Impossible(SheetProblem.BAD_CELL, "file", row=row.number, text=cell[:30])
