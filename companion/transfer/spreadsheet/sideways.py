"""Sheets with a row for each player, turned so that they have a column for each."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from companion.rules.problems import Impossible
from companion.rules.sheet.game import AnyGame
from companion.store.circles.players import name_key
from companion.transfer.problems import SheetProblem
from companion.transfer.spreadsheet.block import KEYS, MARKS, Block, announces_a_game, could_be_names
from companion.transfer.spreadsheet.cell_words import (
    Label,
    is_figure,
    is_name,
    label_of,
    numbers_a_game,
    round_number,
    trimmed,
    whole_number,
)
from companion.transfer.spreadsheet.cells import Row, Rows
from companion.transfer.spreadsheet.dates import date_text

#: Enough to be refused as a table that is too large.
_MOST_SIDES = 13


def _name_at(row: Row) -> int | None:
    """The column of a name that has scores after it."""
    # Whatever stands in the corner, "1, 2, 3, Total" is nobody's scores.
    if row.figures and not (label_of(row.cells[-1]) is Label.TOTAL and row.filled[1:3] == ["1", "2"]):
        for at, cell in enumerate(row.cells[:6]):
            if is_name(cell):
                after = [each for each in row.cells[at + 1 :] if each]
                return at if after and sum(map(is_figure, after)) * 2 >= len(after) else None
    return None


def is_sideways(rows: Rows) -> bool:
    named = [at for at, row in enumerate(rows) if _name_at(row) is not None]
    others = sum(row.figures > 1 and not _heads_rounds(row) for row in rows) - sum(rows[at].figures > 1 for at in named)
    if len(named) < 2 or others >= len(named):
        return False
    first = rows[named[0]]
    for above in rows[: named[0]][-1:]:
        if label_of(above[_name_at(first) or 0]) is Label.PLAYERS:
            return True
        # Words under a heading such as "Month" are nobody's names.
        least = 2 if label_of(above[_name_at(first) or 0]) in KEYS else max(first.figures, 2)
        if could_be_names(above) and sum(map(is_name, above.filled)) >= least:
            return False
    # Facts above an ordinary sheet, such as "Year, 2024", have a row of names below them.
    return others == 0 or not any(could_be_names(row) and sum(map(is_name, row.filled)) > 1 for row in rows)


def _heads_rounds(row: Row) -> bool:
    """Such as "Player, R1, R2, Total"."""
    if _name_at(row) is not None or len(row.filled) < 2:
        return False
    numbers = [number for cell in row.filled if (number := round_number(cell)) is not None]
    labels = {label_of(cell) for cell in row.filled}
    counts = bool(numbers) and numbers == list(range(1, len(numbers) + 1))
    dated = not row.figures and all(map(date_text, row.filled))
    return counts or dated or (not row.figures and bool(labels & {Label.PLAYERS, Label.TOTAL, Label.POINTS}))


def turned_blocks(rows: Rows, left: int) -> Iterator[Block]:
    header, titles, players = Row(0, ()), list[Row](), list[Row]()
    key: dict[int, str] = {}
    seen: set[tuple[str, str]] = set()
    for row in rows:
        at = _name_at(row)
        if at is None and row.figures and (players or header.cells) and not _heads_rounds(row):
            # Scores are never dropped because the name before them is odd, or missing.
            column = _name_at(players[0]) if players else None
            if not any(map(label_of, row.filled[:2])) and not announces_a_game(row):
                at = column or 0
        if at is None:
            if players and (_heads_rounds(row) or announces_a_game(row)):
                yield _turned(titles, header, players, left)
                titles, players, seen = [], [], set()
            if _heads_rounds(row):
                header = row
            if not players and (not _heads_rounds(row) or date_text(row[0])):
                titles.append(Row(row.number, row.cells[:1]) if _heads_rounds(row) else row)
            continue
        keys = (column for column, cell in enumerate(row.cells) if cell and label_of(header[column]) in KEYS)
        now = key | {column: row[column] for column in keys}
        counter = _counter(header)
        who = (name_key(row[at]), "" if counter is None else row[counter])
        apart = len(players) > 1 and row.number - players[-1].number > players[1].number - players[0].number
        if players and (now != key or who in seen or apart):
            yield _turned(titles, header, players, left)
            titles, players, seen = [], [], set()
        if not players and now:
            titles.append(Row(row.number, tuple(now.values())))
        key = now
        seen.add(who)
        players.append(row)
    if players:
        yield _turned(titles, header, players, left)


def games_across(block: Block, game: AnyGame) -> list[Block]:
    """A column under a date or "Partita 2" is a game's totals, and several under the same one are its rounds."""
    start = next((at for at, row in enumerate(block.rows) if row.came_from), len(block.rows))
    lines = [row for row in block.rows[start:] if label_of(row[0]) not in MARKS]
    headings = [row[0] for row in lines]
    if not lines or not headings[0] or not all(date_text(each) or numbers_a_game(each) for each in headings if each):
        return [block]
    scores = ([score for cell in row.cells[1:] if (score := whole_number(cell)) is not None] for row in lines)
    # Some call each round a game.
    if (
        game.has_telling_rounds
        and not date_text(headings[0])
        and all(headings)
        and all(map(game.is_usual_round, scores))
    ):
        return [block]
    for at in range(1, len(headings)):
        headings[at] = headings[at] or headings[at - 1]
    games = []
    for heading, pairs in groupby(zip(headings, lines, strict=True), key=lambda pair: pair[0]):
        rounds = [replace(row, cells=("", *row.cells[1:])) for _, row in pairs]
        rows = [*block.rows[: start - 1], Row(block.corner[0], (heading,)), block.rows[start - 1], *rounds]
        games.append(replace(block, rows=rows, shares_names=True, totals_only=len(rounds) == 1))
    return games


def _counter(header: Row) -> int | None:
    """Where there is a row for each player and round, the column that says which round."""
    labels = [label_of(cell) for cell in header.cells[:8]]
    return labels.index(Label.ROUND) if Label.ROUND in labels and Label.POINTS in labels else None


def _check_one_name_a_row(header: Row, row: Row, columns: range) -> None:
    """The scores after a second name are not the first one's."""
    scored = [column for column in columns if is_figure(row[column])]
    for column in range(scored[0], scored[-1]) if scored else ():
        if is_name(row[column]) and label_of(header[column]) in (Label.PLAYERS, None):
            raise Impossible(SheetProblem.BAD_CELL, "file", row=row.number, text=row[column][:30])


def _turned(titles: Rows, header: Row, players: Rows, left: int) -> Block:
    at, top = next((each for each in map(_name_at, players) if each is not None), 0), players[0].number
    counter = _counter(header)
    if counter is not None:
        points = [label_of(cell) for cell in header.cells].index(Label.POINTS)
        names = list(dict.fromkeys(row[at] for row in players))[:_MOST_SIDES]
        rounds: dict[str, dict[str, Row]] = {}
        for row in players:
            rounds.setdefault(row[counter], {})[row[at]] = row
        lines = [(number, [each.get(name) for name in names], points) for number, each in rounds.items()]
    else:
        players = players[:_MOST_SIDES]
        names = [row[at] for row in players]
        columns = range(at + 1, max(len(row.cells) for row in players))
        _check_one_name_a_row(header, players[0], columns)
        lines = [(header[column], [*players], column) for column in columns if label_of(header[column]) not in KEYS]
    turned = [Row(top, ("", *names))]
    for heading, sources, column in lines:
        cells = [row[column] if row else "" for row in sources]
        if any(map(is_figure, cells)):
            label = Label.REMARK.text("en") if label_of(heading) in (Label.WINNER, Label.WON) else heading
            came_from = (top, *(row.number if row else top for row in sources))
            turned.append(Row(top, trimmed([label, *cells]), came_from))
    only = len(turned) == 2 and label_of(turned[1][0]) is Label.POINTS
    return Block([*titles, *turned], (top, left), {0: "rounds"}, turned=True, totals_only=only)
