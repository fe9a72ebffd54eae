"""Bringing spreadsheets into a circle: read and checked whole, and only then stored."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from hashlib import sha256
from itertools import count

from sqlmodel import col, select

from companion.rules.game import AnyGame
from companion.rules.problems import Impossible
from companion.rules.sheet import Sheet
from companion.store.circles import lock_circle
from companion.store.codec import encode
from companion.store.database import Database
from companion.store.ids import new_id
from companion.store.players import player_named
from companion.store.records.statistics import catch_up
from companion.store.tables import PAPER, GameRow, now
from companion.store.transfer.bulk import WholeGame, add_games, batches
from companion.store.transfer.cells import read_rows
from companion.store.transfer.format import FIRST_YEAR
from companion.store.transfer.history_in import is_history, read_history
from companion.store.transfer.job import Job, Progress
from companion.store.transfer.limits import MOST_NAMES_IN_SHEET, MOST_ROUNDS_IN_SHEET
from companion.store.transfer.paper import Paper, play_paper
from companion.store.transfer.problems import SheetProblem
from companion.store.transfer.reading import game_ids, saved_games
from companion.store.transfer.sheet_in import Answers, read_sheet


@dataclass(frozen=True)
class Typed:
    """A game from a spreadsheet, checked. In `sheet` the players' ids are their names."""

    paper: Paper
    sheet: Sheet


def read_spreadsheet(text: str, game: AnyGame, answers: Answers) -> list[Typed]:
    """One game, or many if this is our own file of a history, which names the game of each."""
    rows = read_rows(text)
    papers = read_history(rows) if is_history(rows) else [read_sheet(rows, game, answers)]
    if len(_names(papers)) > MOST_NAMES_IN_SHEET:
        raise Impossible(SheetProblem.TOO_MANY_NAMES, "file", most=MOST_NAMES_IN_SHEET)
    if sum(len(paper.rounds) for paper in papers) > MOST_ROUNDS_IN_SHEET:
        raise Impossible(SheetProblem.TOO_MANY_ROUNDS, "file", most=MOST_ROUNDS_IN_SHEET)
    return [Typed(paper, play_paper(paper)) for paper in papers]


class SheetImport(Job):
    """A finished game of the same day, players and points is the same game, and is not added again."""

    def __init__(
        self, database: Database, circle_id: str, typed: Sequence[Typed], day: date | None = None, zone: tzinfo = UTC
    ) -> None:
        """`day` dates a single game, in place of the day that its sheet names or today."""
        super().__init__(len(typed))
        self._database, self._circle_id, self._zone = database, circle_id, zone
        today = now().astimezone(zone).date()
        self._papers = [each.paper for each in typed]
        self._days = [(day if len(typed) == 1 else None) or paper.day or today for paper in self._papers]
        # Somewhere it is tomorrow already.
        if any(not date(FIRST_YEAR, 1, 1) <= each <= today + timedelta(days=1) for each in self._days):
            raise Impossible(SheetProblem.BAD_DATE, "date", year=FIRST_YEAR)

    def run(self) -> Iterator[Progress]:
        circle_id = self._circle_id
        with self._database.writing() as session:
            lock_circle(session, circle_id)
            players = {name: player_named(session, circle_id, name).id for name in _names(self._papers)}
            origins = set(session.exec(select(GameRow.origin).where(GameRow.circle_id == circle_id)))
        for batch in batches(self._new_games(players, origins)):
            self._write(batch)
            yield Progress("storing", len(self.outcome.games), self.total)
        catch_up(self._database, circle_id)

    def _new_games(self, players: Mapping[str, str], origins: set[str]) -> Iterator[WholeGame]:
        days: dict[date, _Day] = {}
        for paper, day in zip(self._papers, self._days, strict=True):
            held = days[day] = days.get(day) or _Day(self._database, self._circle_id, day, self._zone)
            sheet = play_paper(paper, players.__getitem__)
            if same := held.games[mark := _fingerprint(sheet)]:
                self.outcome.unchanged.append(same.pop(0))
                self.outcome.games.append(self.outcome.unchanged[-1])
                continue
            # Two taps at once arrive at the same origin, so only one of them adds the game.
            stem = PAPER + sha256(f"{day}{mark}".encode()).hexdigest()[:20]
            origin = next(each for n in count(held.added[mark]) if (each := f"{stem}-{n}") not in origins)
            origins.add(origin)
            held.added[mark] += 1
            bodies = [encode(change, sheet.game) for change in sheet.changes]
            game_id, times = new_id(), [held.next_moment()] * sheet.version
            yield WholeGame(game_id, origin, game_id, sheet, bodies, times, paper.simulated)

    def _write(self, batch: Sequence[WholeGame]) -> None:
        with self._database.writing() as session:
            lock_circle(session, self._circle_id)
            query = select(GameRow.origin, GameRow.id).where(GameRow.circle_id == self._circle_id)
            held = dict(session.exec(query.where(col(GameRow.origin).in_([game.origin for game in batch]))).all())
            add_games(session, self._circle_id, [game for game in batch if game.origin not in held])
        for game in batch:
            game_id = held.get(game.origin, game.id)
            (self.outcome.unchanged if game.origin in held else self.outcome.added).append(game_id)
            self.outcome.games.append(game_id)


class _Day:
    """What the circle played on one day."""

    def __init__(self, database: Database, circle_id: str, day: date, zone: tzinfo) -> None:
        start, end = (datetime.combine(each, time(), zone) for each in (day, day + timedelta(days=1)))
        with database.reading() as session:
            ids = game_ids(
                session,
                circle_id,
                col(GameRow.started_at) >= start,
                col(GameRow.started_at) < end,
                col(GameRow.finished).is_(True),
                col(GameRow.deleted_at).is_(None),
            )
        self.games: dict[str, list[str]] = defaultdict(list)
        self.added: dict[str, int] = defaultdict(int)
        for saved in saved_games(database, circle_id, ids):
            self.games[_fingerprint(saved.sheet)].append(saved.id)
        # Noon is the same day in nearly every other time zone.
        self._moment = now() if start <= now() < end else datetime.combine(day, time(12), zone)
        self._moment += timedelta(milliseconds=len(ids))

    def next_moment(self) -> datetime:
        """Sheets of one day stay in the order in which they came."""
        self._moment += timedelta(milliseconds=1)
        return self._moment


def _names(papers: Sequence[Paper]) -> list[str]:
    return list(dict.fromkeys(name for paper in papers for side in paper.sides for name in side))


def _fingerprint(sheet: Sheet) -> str:
    columns = (
        (sorted(seat.player for seat in side.seats), [each.points.get(side.id, 0) for each in sheet.counted_rounds])
        for side in sheet.sides
        if sheet.out.get(side.id) != 0
    )
    return repr((sheet.game.name, sorted(columns)))
