"""Random games of Scala 40, and the ways in which people lay them out."""

import csv
import io
from datetime import date, timedelta
from itertools import zip_longest
from typing import NamedTuple

import pytest
from openpyxl import Workbook

from companion.rules.games import GAMES
from companion.rules.problems import Impossible
from companion.transfer.spreadsheet.answers import Answers
from companion.transfer.spreadsheet.cells import as_cells
from companion.transfer.spreadsheet.reading import read_spreadsheet

TODAY = date(2025, 6, 1)
FAMILY = ["Nonna Pina", "Zio Gennaro", "Maria Grazia", "Maria Teresa", "Niccolò", "Ada", "Ivo", "Bo"]


def spreadsheet(file, game="scala40", **answers):
    text = as_cells(file if isinstance(file, bytes) else file.encode())
    return read_spreadsheet(text, GAMES[game], Answers(answers), TODAY)


def papers(file, game="scala40", **answers):
    return spreadsheet(file, game, **answers).papers()


def stopped_by(file, game="scala40", **answers):
    with pytest.raises(Impossible) as caught:
        papers(file, game, **answers)
    return caught.value


class Played(NamedTuple):
    day: date
    names: list
    rounds: list

    @property
    def totals(self):
        return [sum(column) for column in zip(*self.rounds, strict=True)]

    @property
    def table(self):
        return [self.names, *self.rounds]

    @property
    def numbered(self):
        return [["Mano", *self.names], *([n, *each] for n, each in enumerate(self.rounds, 1)), ["Totale", *self.totals]]


def random_games(random, count, most_rounds=12):
    games, day = [], date(2019, 1, 13)
    for _ in range(count):
        names = sorted(random.sample(FAMILY, random.randint(2, 5)), key=FAMILY.index)
        rounds = []
        for number in range(random.randint(3, most_rounds)):
            rounds.append([random.choice([100, *range(2, 60)]) for _ in names])
            rounds[-1][number if number < 2 else random.randrange(len(names))] = 0
        games.append(Played(day, names, rounds))
        day += timedelta(days=random.choice([0, 1, 7]))
    return games


def _beside(tables, gap):
    padded = [[[*row, *[""] * (max(map(len, table)) - len(row) + gap)] for row in table] for table in tables]
    lines = zip_longest(*padded)
    return [
        [cell for table, row in zip(padded, line, strict=True) for cell in row or [""] * len(table[0])]
        for line in lines
    ]


def _in_family(game, scores):
    return [dict(zip(game.names, scores, strict=True)).get(name, "") for name in FAMILY]


def _long(games, headings, keys):
    rows = [[*headings, *FAMILY]]
    for number, game in enumerate(games, 1):
        rows += [[*keys(number, game, n), *_in_family(game, each)] for n, each in enumerate(game.rounds, 1)]
    return rows


def _sideways(game):
    heads = ["Player", *(f"R{n + 1}" for n in range(len(game.rounds))), "Total"]
    return [heads, *map(list, zip(game.names, *game.rounds, game.totals, strict=True))]


def _stacked(rows_of):
    return lambda games: [row for game in games for row in rows_of(game)]


def _in_twos(games):
    pairs = (games[at : at + 2] for at in range(0, len(games), 2))
    return [row for pair in pairs for row in [*_beside([[[each.day], *each.table] for each in pair], 1), []]]


#: Those that start with "dated" give every game's day.
WAYS = {
    "names again after an empty row": _stacked(lambda game: [*game.table, []]),
    "names again after totals": _stacked(lambda game: game.numbered),
    "totals with no label": _stacked(lambda game: [*game.table, game.totals, []]),
    "side by side": lambda games: _beside([game.table for game in games], 1),
    "side by side and touching": lambda games: _beside([game.numbered for game in games], 0),
    "game and round columns": lambda games: _long(games, ["Game", "Round"], lambda n, _, r: [n, r]),
    "rounds that start again": lambda games: _long(games, ["Mano n."], lambda _n, _, r: [r]),
    "down the side": _stacked(lambda game: [*_sideways(game), []]),
    "dated above the names": _stacked(lambda game: [[f"{game.day:%d/%m/%y}"], *game.table]),
    "dated in words": _stacked(lambda game: [[f"{game.day:%A %d %B %Y}"], [], *game.numbered, []]),
    "dated in the corner": _stacked(lambda game: [[f"{game.day:%d.%m.%Y}", *game.names], *game.numbered[1:]]),
    "dated between the rounds": lambda games: [
        FAMILY,
        *(row for game in games for row in [[game.day], *(_in_family(game, each) for each in game.rounds)]),
    ],
    "dated side by side": lambda games: _beside([[[game.day], *game.numbered] for game in games], 2),
    "dated in twos": _in_twos,
    "dated long table": lambda games: _long(
        games, ["id", "session_id", "game_id", "Data", "Mano"], lambda n, game, r: [n * 100 + r, 7, n, game.day, r]
    ),
    "dated on each first row": lambda games: _long(
        games, ["Partita", "Data"], lambda n, game, r: [n, f"{game.day:%d/%m/%Y}"] if r == 1 else ["", ""]
    ),
    "dated down the side": _stacked(lambda game: [[game.day], *_sideways(game)]),
    "dated row for each score": lambda games: [
        ["Game", "Date", "Round", "Player", "Points"],
        *(
            [n, game.day, r, name, score]
            for n, game in enumerate(games, 1)
            for r, scores in enumerate(game.rounds, 1)
            for name, score in zip(game.names, scores, strict=True)
        ),
    ],
}


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def as_workbook(tabs):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append([None if cell == "" else cell for cell in row])
    book.save(file)
    return file.getvalue()
