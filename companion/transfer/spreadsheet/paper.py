"""A game as a spreadsheet tells it: names, and a number each per round. The rules play it like any other."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date

from companion.rules.house import HouseRules, Value
from companion.rules.problems import Impossible
from companion.rules.sheet.changes import AddRound, End, Join, Penalty, Reenter, Reseat, Start
from companion.rules.sheet.entries import MOST_POINTS, Points, fewest_points
from companion.rules.sheet.fold import extend
from companion.rules.sheet.game import AnyGame
from companion.rules.sheet.play import check_table, play, replay, start
from companion.rules.sheet.sheet import Sheet
from companion.rules.table import Seat, Side
from companion.store.circles.players import check_distinct, clean_name, team_names
from companion.store.database.ids import new_id
from companion.transfer.problems import SheetProblem
from companion.transfer.spreadsheet.cell_words import from_text, is_dash, whole_number
from companion.transfer.spreadsheet.cells import Row

#: How our own files head the column of a team whose players are not named: `Noi (? & ?)`.
UNNAMED_TEAM = re.compile(r"(?P<team>.+) \((?P<seats>\?(?: & \?){1,5})\)")
_OUR_PARTNERS = re.compile(" & ")
ANY_PARTNERS = re.compile(r"[&+/,]| (?:and|e|ed|-|–) ", re.IGNORECASE)


@dataclass(frozen=True)
class PaperRound:
    row: int
    #: By column. None sat out.
    points: Sequence[int | None]


@dataclass(frozen=True)
class PaperArrival:
    """A latecomer with a starting total, with None a re-entry, or with a reason a penalty of so many points."""

    row: int
    after_round: int
    column: int
    total: int | None
    reason: str = ""

    def change(self, sheet: Sheet, side: Side) -> Join | Reenter | Penalty:
        if self.total is None:
            return sheet.reentry_of(side.id)
        return Penalty(side.id, self.total, self.reason) if self.reason else Join(side, self.total)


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
    #: House rules that its title tells, or that were given with it.
    rules: Mapping[str, Value] = field(default_factory=dict)
    arrivals: Sequence[PaperArrival] = ()
    limit: int | None = None
    winner: int | None = None
    #: The columns of those who stopped before the end.
    left: Sequence[int] = ()
    #: By column, if any side has a team name.
    teams: Sequence[str] = ()
    #: This app wrote the file, so its names may be from before a rename or a merge.
    is_ours: bool = False
    simulated: bool = False

    @property
    def names(self) -> list[str]:
        return [" & ".join(side) for side in self.sides]


def names_in(papers: Iterable[Paper]) -> list[str]:
    names = dict.fromkeys(name for paper in papers for side in paper.sides for name in side)
    return [name for name in names if not UNNAMED_TEAM.fullmatch(name)]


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
    if names and all(map(UNNAMED_TEAM.fullmatch, names)):
        with in_row(row):
            check_table(game, [len(_side([name], str).seats) for name in names])
        return sides
    for pattern in (ANY_PARTNERS, _OUR_PARTNERS):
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


def read_score(game: AnyGame, row: Row, column: int, name: str, *, total: bool = False) -> int | None:
    cell = row[column]
    if not cell:
        raise Impossible(SheetProblem.BLANK_SCORE, "file", row=row.number_at(column), name=name)
    if is_dash(cell):
        return None
    score = whole_number(cell, thousands=total, signed=total or game.scores_below_zero)
    if score is None or (abs(score) > MOST_POINTS and not total):
        raise not_a_score(game, row, column, name)
    return score


def not_a_score(game: AnyGame, row: Row, column: int, name: str) -> Impossible:
    facts = {"row": row.number_at(column), "name": name, "text": row[column][:30]}
    return Impossible(SheetProblem.NOT_A_SCORE, "file", side=None, least=fewest_points(game), most=MOST_POINTS, **facts)


def stopped_early(rounds: Sequence[PaperRound]) -> dict[int, int]:
    """By column, how many of the last rounds were missed by someone who played before them."""
    missed = {}
    for column, points in enumerate(zip(*(each.points for each in reversed(rounds)), strict=True)):
        if count := next((at for at, score in enumerate(points) if score is not None), 0):
            missed[column] = count
    return missed


def play_paper(paper: Paper, player: Callable[[str], str] = str, checked: bool = False) -> Sheet:
    """The finished game. `player` gives the id for a name. One that was `checked` has been played through before."""
    reentered = any(arrival.total is None for arrival in paper.arrivals)
    # On a sheet for any game, a limit may only have ended the game, unless somebody came back in or stopped early.
    if paper.limit and (reentered or stopped_early(paper.rounds) or not paper.game.has_titles()):
        # Who went out when decides the places, so a limit is kept as long as the rounds bear it out.
        try:
            rules = paper.game.rules.read({**paper.rules, **paper.game.out_at(paper.limit, reentered)})
            return _play(paper, rules, player, replay)
        except Impossible:
            if reentered:
                raise
    return _play(
        paper, paper.game.rules.read({**paper.game.endless, **paper.rules}), player, extend if checked else replay
    )


def _play(
    paper: Paper, rules: HouseRules, player: Callable[[str], str], add: Callable[[Sheet, AddRound], Sheet]
) -> Sheet:
    sides = [_side(names, player) for names in paper.sides]
    if any(paper.teams):
        with in_row(paper.row):
            teams = team_names(paper.teams, paper.sides, stored=paper.teams if paper.is_ours else ())
        sides = [replace(side, name=team or side.name) for side, team in zip(sides, teams, strict=True)]
    names = {side.id: name for side, name in zip(sides, paper.names, strict=True)}
    late = {arrival.column for arrival in paper.arrivals if arrival.total is not None and not arrival.reason}
    first = tuple(side for column, side in enumerate(sides) if column not in late)
    with in_row(paper.row, names):
        check_table(paper.game, [len(side.seats) for side in first])
        sheet = start(Start(paper.game, first, rules, first[0].seats[0].id))
    arrivals: dict[int, list[PaperArrival]] = {}
    for arrival in paper.arrivals:
        arrivals.setdefault(arrival.after_round, []).append(arrival)
    for played in range(len(paper.rounds) + 1):
        for arrival in arrivals.get(played, ()):
            side = sides[arrival.column]
            with in_row(arrival.row, names):
                sheet = play(sheet, arrival.change(sheet, side))
        for each in paper.rounds[played : played + 1]:
            scores = zip(sides, each.points, strict=True)
            points = {side.id: score for side, score in scores if score is not None or side.id in sheet.playing}
            with in_row(each.row, names):
                # It was played already, so it stands even where a new round would be refused.
                sheet = add(sheet, AddRound(new_id(), played + 1, Points(points)))
    with in_row(paper.row, names):
        sheet = _finish(sheet, sides, paper)
    for column, (row, written) in paper.totals.items():
        if (total := sheet.totals[sides[column].id]) != written:
            name = paper.names[column]
            raise Impossible(SheetProblem.WRONG_TOTAL, "file", row=row, name=name, written=written, total=total)
    return sheet


def _side(names: Sequence[str], player: Callable[[str], str]) -> Side:
    if unnamed := UNNAMED_TEAM.fullmatch(names[0]):
        seats = tuple(Seat.unnamed(new_id()) for _ in range(unnamed["seats"].count("?")))
        return Side(new_id(), seats, clean_name(unnamed["team"]))
    return Side(new_id(), tuple(Seat(new_id(), player(name)) for name in names))


def _finish(sheet: Sheet, sides: Sequence[Side], paper: Paper) -> Sheet:
    if sheet.sides != tuple(sides):
        sheet = play(sheet, Reseat(tuple(sides)))
    if sheet.finished:
        return sheet
    winner = None if paper.winner is None else sides[paper.winner].id
    left = tuple(sides[column].id for column in paper.left if column != paper.winner)
    ended = play(sheet, End(None, left))
    return ended if winner is None or ended.winners == [winner] else play(sheet, End(winner, left))
