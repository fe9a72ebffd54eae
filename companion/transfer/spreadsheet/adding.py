"""Storing the games of a spreadsheet, once all of them have been read and checked."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import partial
from itertools import chain, count
from typing import NamedTuple

from sqlmodel import col, select

from companion.rules.sheet.sheet import Sheet
from companion.store.circles.locking import lock_circle
from companion.store.circles.players import name_key, player_named
from companion.store.database.connections import Database
from companion.store.database.ids import new_id
from companion.store.database.tables import GameRow, now
from companion.store.games.bulk_reading import game_ids, in_parts, players_of, saved_games
from companion.store.games.bulk_writing import WholeGame, add_games, batches
from companion.store.games.kinds import GameKind
from companion.store.games.origins import paper_origin
from companion.store.games.shapes import encode
from companion.store.records.dating import former_starts
from companion.store.records.statistics import catch_up
from companion.transfer.job import Job, Progress
from companion.transfer.spreadsheet.paper import ANY_PARTNERS, UNNAMED_TEAM, Paper, names_in, play_paper


class SheetImport(Job):
    """A finished game of the same day, players and points is the same game, and is not added again."""

    def __init__(self, database: Database, circle_id: str, papers: Sequence[Paper], zone: tzinfo = UTC) -> None:
        super().__init__(len(papers))
        self._database, self._circle_id, self._zone, self._papers = database, circle_id, zone, papers
        self._days: dict[date, _Day] = {}
        #: By `name_key`: the circle's players, and who our own files meant by names that have since changed.
        self._players: dict[str, str] = {}
        self._former: dict[str, str] = {}
        #: Players with names such as "Anna & Carla", from before their game could be played in pairs.
        self._kept_as_one: dict[tuple[str, ...], str] = {}
        #: The circle's games that have been found in the file.
        self._claimed: set[str] = set()

    def run(self) -> Iterator[Progress]:
        circle_id = self._circle_id
        with self._database.reading() as session:
            rows = players_of(session, circle_id)
            self._players = {row.name_key: row.id for row in rows if row.name_key}
            self._former = {name_key(row.name): row.merged_into for row in rows if row.merged_into}
            self._kept_as_one = {
                tuple(map(name_key, ANY_PARTNERS.split(row.name))): row.id for row in rows if row.name_key
            }
            query = select(GameRow.origin, GameRow.id, GameRow.deleted_at).where(GameRow.circle_id == circle_id)
            origins = {origin: None if deleted else game_id for origin, game_id, deleted in session.exec(query)}
        held = self._held()
        new = [paper for at, paper in enumerate(self._papers) if at not in held]
        self._add_players(new)
        self.outcome.unchanged += held.values()
        for batch in batches(self._new_games(new, origins)):
            self._write(batch)
            yield Progress("storing", len(held) + len(self.outcome.games), self.total)
        written = iter(self.outcome.games)
        self.outcome.games = [held.get(at) or next(written) for at in range(self.total)]
        catch_up(self._database, circle_id)

    def _day(self, paper: Paper, later: int = 0) -> "_Day":
        day = (paper.day or now().astimezone(self._zone).date()) + timedelta(days=later)
        if day not in self._days:
            self._days[day] = _Day(self._database, self._circle_id, day, self._zone)
        return self._days[day]

    def _player(self, name: str, paper: Paper) -> str:
        """The name itself, until there is such a player."""
        key = name_key(name)
        return self._players.get(key) or (paper.is_ours and self._former.get(key)) or name

    def _held(self) -> dict[int, str]:
        """The circle's own copies, by place in the file."""
        held: dict[int, str] = {}
        ours = [(at, paper) for at, paper in enumerate(self._papers) if paper.is_ours]
        for at, paper in enumerate(self._papers):
            if game_id := self._claim(paper, 0, renamed=False):
                held[at] = game_id
        # Our own file may have been written in another time zone, or before a name was changed.
        for later in (0, -1, 1):
            for at, paper in ours:
                if at not in held and (game_id := self._claim(paper, later, renamed=True)):
                    held[at] = game_id
        # Or before the game's day was corrected.
        if any(at not in held for at, _ in ours):
            moved = self._moved()
            for later in (0, -1, 1):
                for at, paper in ours:
                    games = moved.get(self._day(paper, later).day, {})
                    if at not in held and (game_id := self._claim_among(games, paper, renamed=True)):
                        held[at] = game_id
        return held

    def _moved(self) -> dict[date, dict[str, list["_Held"]]]:
        """The games whose day was corrected, under every day that they have had, and then by their points."""
        with self._database.reading() as session:
            moments = former_starts(session, self._circle_id)
        moved: dict[date, dict[str, list[_Held]]] = defaultdict(lambda: defaultdict(list))
        for saved in saved_games(self._database, self._circle_id, sorted(moments.keys() - self._claimed)):
            seats, columns = _columns(saved.sheet)
            for day in {moment.astimezone(self._zone).date() for moment in moments[saved.id]}:
                moved[day][_points_mark(_kind(saved.sheet), columns)].append(_Held(saved.id, seats, columns))
        return moved

    def _claim(self, paper: Paper, later: int, renamed: bool) -> str | None:
        return self._claim_among(self._day(paper, later).games, paper, renamed)

    def _claim_among(self, games: Mapping[str, list["_Held"]], paper: Paper, renamed: bool) -> str | None:
        columns = [[each.points[at] or 0 for each in paper.rounds] for at in range(len(paper.sides))]
        kind = GameKind(paper.game.name, paper.game.own_title(paper.game.rules.read(paper.rules))).key
        alike = games.get(_points_mark(kind, columns), [])
        seats = [[self._player(each, paper) for each in _seated(side)] for side in paper.sides]
        as_singles = [[self._kept_as_one.get(tuple(map(name_key, side)), "")] for side in paper.sides]
        for game in alike:
            same = _line_up(game.seats, game.columns) in (_line_up(seats, columns), _line_up(as_singles, columns))
            if not same and renamed and game.columns == columns and [*map(len, seats)] == [*map(len, game.seats)]:
                pairs = zip(chain(*seats), chain(*game.seats), strict=True)
                changed = {name: player for name, player in pairs if name != player}
                # A name may have gone to someone else since. Then only a long game is told by its points alone.
                same = len(paper.rounds) > 2 or changed.keys().isdisjoint(self._players.values())
                if same and not any(map(UNNAMED_TEAM.fullmatch, paper.names)):
                    self._former |= {name_key(name): player for name, player in changed.items()}
            if same and game.id not in self._claimed:
                alike.remove(game)
                self._claimed.add(game.id)
                return game.id
        return None

    def _add_players(self, papers: Sequence[Paper]) -> None:
        for paper in papers:
            # Two who sat at one table cannot be one player.
            seated = [self._player(name, paper) for name in names_in([paper])]
            if len(set(seated)) < len(seated):
                for name in names_in([paper]):
                    self._former.pop(name_key(name), None)
        names = {name: None for paper in papers for name in names_in([paper]) if self._player(name, paper) == name}
        for part in in_parts(list(names)):
            with self._database.writing() as session:
                lock_circle(session, self._circle_id)
                self._players |= {name_key(name): player_named(session, self._circle_id, name).id for name in part}

    def _new_games(self, papers: Sequence[Paper], origins: dict[str, str | None]) -> Iterator[WholeGame]:
        """`origins` gives the id of each game that is not deleted."""
        numbers: dict[str, Iterator[int]] = defaultdict(count)
        for paper in papers:
            day, sheet = self._day(paper), play_paper(paper, partial(self._player, paper=paper), checked=True)
            # Two taps at once arrive at the same origin, so only one of them adds the game. So does the same sheet
            # after its game was corrected, or moved to another day.
            stem = f"{day.day}{_fingerprint(sheet)}"
            tries = (paper_origin(stem, n) for n in numbers[stem])
            origin = next(
                each for each in tries if (held := origins.get(each, "")) is not None and held not in self._claimed
            )
            bodies = [encode(change, sheet.game) for change in sheet.changes]
            game_id, times = new_id(), [day.next_moment()] * sheet.version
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


class _Held(NamedTuple):
    id: str
    #: For each side, its players and its points.
    seats: list[list[str]]
    columns: list[list[int]]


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
        self.day = day
        #: By their points, whoever scored them.
        self.games: dict[str, list[_Held]] = defaultdict(list)
        for saved in saved_games(database, circle_id, ids):
            seats, columns = _columns(saved.sheet)
            self.games[_points_mark(_kind(saved.sheet), columns)].append(_Held(saved.id, seats, columns))
        # Noon is the same day in nearly every other time zone.
        self._moment = now() if start <= now() < end else datetime.combine(day, time(12), zone)
        self._moment += timedelta(milliseconds=len(ids))

    def next_moment(self) -> datetime:
        """Sheets of one day stay in the order in which they came."""
        self._moment += timedelta(milliseconds=1)
        return self._moment


def _seated(side: Sequence[str]) -> Sequence[str]:
    unnamed = UNNAMED_TEAM.fullmatch(side[0])
    return [unnamed["team"]] * unnamed["seats"].count("?") if unnamed else side


def _kind(sheet: Sheet) -> str:
    return GameKind(sheet.game.name, sheet.own_title).key


def _columns(sheet: Sheet) -> tuple[list[list[str]], list[list[int]]]:
    sides = [side for side in sheet.sides if side.id not in sheet.never_played]
    seats = [[seat.player if seat.is_named else side.name for seat in side.seats] for side in sides]
    return seats, [[each.gains.get(side.id, 0) for each in sheet.counted_rounds] for side in sides]


def _line_up(seats: list[list[str]], columns: list[list[int]]) -> list[tuple[list[str], list[int]]]:
    return sorted(zip(map(sorted, seats), columns, strict=True))


def _points_mark(kind: str, columns: list[list[int]]) -> str:
    return repr((kind, sorted(columns)))


def _fingerprint(sheet: Sheet) -> str:
    return repr((_kind(sheet), _line_up(*_columns(sheet))))
