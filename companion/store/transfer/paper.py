"""A game as a spreadsheet tells it: names, and a number each per round. The rules play it like any other."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date

from companion.rules.changes import AddRound, End, Join, Reenter, Reseat, Start
from companion.rules.entries import MOST_POINTS, Points
from companion.rules.game import AnyGame
from companion.rules.house import HouseRules, Value
from companion.rules.play import check_table, play, start
from companion.rules.problems import Impossible
from companion.rules.sheet import Sheet
from companion.rules.table import Seat, Side
from companion.store.ids import new_id
from companion.store.players import check_distinct, clean_name
from companion.store.transfer.cells import Row
from companion.store.transfer.problems import SheetProblem
from companion.store.transfer.words import from_text, is_dash, whole_number

#: Paper knows no limit. Scopa cannot go without a target, so it gets the highest.
_ENDLESS: Mapping[str, Mapping[str, Value]] = {"scopa": {"target": 999}, "scala40": {"limit": None}}
_OUR_PARTNERS = re.compile(" & ")
_ANY_PARTNERS = re.compile(r"[&+/,]| (?:and|e|ed|-|–) ", re.IGNORECASE)


@dataclass(frozen=True)
class PaperRound:
    row: int
    #: By column. None sat out.
    points: Sequence[int | None]


@dataclass(frozen=True)
class PaperArrival:
    """A latecomer with a starting total, or with None a re-entry."""

    row: int
    after_round: int
    column: int
    total: int | None


@dataclass(frozen=True)
class Paper:
    game: AnyGame
    #: The row of the names, and the names in each column.
    row: int
    sides: Sequence[Sequence[str]]
    rounds: Sequence[PaperRound]
    #: By column: the row of the written total, and the total, which is checked.
    totals: Mapping[int, tuple[int, int]] = field(default_factory=dict)
    day: date | None = None
    # Only our own files tell the rest.
    arrivals: Sequence[PaperArrival] = ()
    limit: int | None = None
    winner: int | None = None
    simulated: bool = False

    @property
    def names(self) -> list[str]:
        return [" & ".join(side) for side in self.sides]


@contextmanager
def in_row(row: int, sides: Mapping[str, str] | None = None) -> Iterator[None]:
    """Give whatever the rules refuse the number of its row."""
    try:
        yield
    except Impossible as cause:
        raise Impossible(SheetProblem.BAD_ROW, "file", row=row, cause=cause, sides=sides or {}) from cause


def read_sides(game: AnyGame, cells: Sequence[str], row: int) -> list[list[str]]:
    """A name is a partnership if every column has as many partners, and the game has such a table."""
    names = [from_text(cell) for cell in cells]
    sides = [[name] for name in names]
    for pattern in (_ANY_PARTNERS, _OUR_PARTNERS):
        parted = [pattern.split(name) for name in names]
        sizes = {len(side) for side in parted}
        named = pattern is _OUR_PARTNERS or all(part.strip()[:1].isalpha() for side in parted for part in side)
        if named and len(sizes) == 1 and (size := sizes.pop()) > 1 and (len(parted), size) in game.tables:
            sides = parted
    with in_row(row):
        check_table(game, [len(side) for side in sides])
        sides = [[clean_name(name) for name in side] for side in sides]
        check_distinct([name for side in sides for name in side], "file")
    return sides


def read_score(row: Row, column: int, name: str, *, total: bool = False) -> int | None:
    cell = row[column]
    if not cell:
        raise Impossible(SheetProblem.BLANK_SCORE, "file", row=row.number, name=name)
    if is_dash(cell):
        return None
    score = whole_number(cell, thousands=total)
    if score is None or (score > MOST_POINTS and not total):
        raise Impossible(SheetProblem.NOT_A_SCORE, "file", row=row.number, name=name, text=cell[:30], most=MOST_POINTS)
    return score


def play_paper(paper: Paper, player: Callable[[str], str] = str) -> Sheet:
    """The finished game. `player` gives the id for a name."""
    if paper.limit:
        # Who went out when decides the places, so a limit is kept as long as the rounds bear it out.
        reentered = any(arrival.total is None for arrival in paper.arrivals)
        try:
            return _play(paper, paper.game.rules.read({"limit": paper.limit, "reentries": 9 * reentered}), player)
        except Impossible:
            if reentered:
                raise
    return _play(paper, paper.game.rules.read(_ENDLESS[paper.game.name]), player)


def _play(paper: Paper, rules: HouseRules, player: Callable[[str], str]) -> Sheet:
    sides = [Side(new_id(), tuple(Seat(new_id(), player(name)) for name in side)) for side in paper.sides]
    names = {side.id: name for side, name in zip(sides, paper.names, strict=True)}
    late = {arrival.column for arrival in paper.arrivals if arrival.total is not None}
    first = tuple(side for column, side in enumerate(sides) if column not in late)
    with in_row(paper.row, names):
        check_table(paper.game, [len(side.seats) for side in first])
        sheet = start(Start(paper.game, first, rules, first[0].seats[0].id))
    for played in range(len(paper.rounds) + 1):
        for arrival in (each for each in paper.arrivals if each.after_round == played):
            side = sides[arrival.column]
            with in_row(arrival.row, names):
                sheet = play(sheet, Reenter(side.id) if arrival.total is None else Join(side, arrival.total))
        for each in paper.rounds[played : played + 1]:
            scores = zip(sides, each.points, strict=True)
            points = {side.id: score for side, score in scores if score is not None or side.id in sheet.playing}
            with in_row(each.row, names):
                sheet = play(sheet, AddRound(new_id(), played + 1, Points(points)))
    with in_row(paper.row, names):
        sheet = _finish(sheet, sides, paper.winner)
    for column, (row, written) in paper.totals.items():
        if (total := sheet.totals[sides[column].id]) != written:
            name = paper.names[column]
            raise Impossible(SheetProblem.WRONG_TOTAL, "file", row=row, name=name, written=written, total=total)
    return sheet


def _finish(sheet: Sheet, sides: Sequence[Side], winner: int | None) -> Sheet:
    if sheet.sides != tuple(sides):
        sheet = play(sheet, Reseat(tuple(sides)))
    if sheet.finished:
        return sheet
    ended = play(sheet, End())
    return ended if winner is None or ended.winners == [sides[winner].id] else play(sheet, End(sides[winner].id))
