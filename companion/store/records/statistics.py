"""Reading a circle's statistics: the latest checkpoint, and the games finished since."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cache

from pydantic import TypeAdapter
from sqlalchemy import Text, cast
from sqlalchemy.exc import OperationalError
from sqlmodel import Session, col, or_, select
from sqlmodel.sql.expression import Select

from companion.store.circles.locking import circle_stamp
from companion.store.database.connections import Database
from companion.store.database.derived_tables import CheckpointRow
from companion.store.database.tables import GameRow
from companion.store.games.kinds import GameKind, kinds_in
from companion.store.records import checkpoints
from companion.store.records.league import CategoryTotal, HeadToHead, League, Partnership, Record
from companion.store.records.period import ALL_TIME, Period
from companion.store.records.roster import Roster, roster
from companion.store.sized_cache import SizedCache

#: Counted in pairs of opponents and in players, which take about 200 bytes and 2 kB each.
_PERIODS_ROOM, _PLAYER_COST = 150_000, 10


@cache
def _stored_league() -> TypeAdapter[League]:
    return TypeAdapter(League)


@dataclass(frozen=True)
class Statistics:
    """A league with its players' names, sorted in the ways that the pages show it."""

    kind: GameKind
    league: League
    names: Mapping[str, str]

    @property
    def table(self) -> list[tuple[str, Record]]:
        """Each player's id and record, the highest rating first, and provisional ratings after all others."""
        return sorted(self.league.records.items(), key=lambda each: (each[1].standing, self.names[each[0]]))

    @property
    def leaders(self) -> list[str]:
        """The names of the players who share the top of the table and have won at least once."""
        table = self.table
        return [
            self.names[player] for player, record in table if record.standing == table[0][1].standing and record.won
        ]

    def opponents(self, player: str) -> list[tuple[str, HeadToHead]]:
        """A player's head-to-head records, with the most frequent opponents first."""
        against = self.league.records[player].against
        return sorted(against.items(), key=lambda each: (-each[1].games, self.names[each[0]]))

    def ranking(self, category: str, lowest_first: bool) -> list[tuple[str, CategoryTotal]]:
        """The players' averages in one category, the best first. More rounds break a tie."""
        sign = 1 if lowest_first else -1
        known = ((player, r.tallies[category]) for player, r in self.league.records.items() if category in r.tallies)
        return sorted(known, key=lambda each: (sign * each[1].per_round, -each[1].rounds, self.names[each[0]]))

    def rivalries(self, most: int) -> list[tuple[str, str, HeadToHead]]:
        """The pairs who have met most often, each with whoever leads it first."""
        names = self.names
        pairs = (
            (player, other, met)
            for player, record in self.league.records.items()
            for other, met in record.against.items()
            if (met.behind, names[player]) < (met.ahead, names[other])
        )
        return sorted(pairs, key=lambda each: (-each[2].games, names[each[0]], names[each[1]]))[:most]

    def partnerships(self, player: str | None = None) -> list[Partnership]:
        """All partnerships, or those of one player, with the most wins first."""
        chosen = (each for each in self.league.partnerships.values() if player is None or player in each.players)
        return sorted(chosen, key=lambda each: (-each.won, each.played, self.names_of(each)))

    def names_of(self, partnership: Partnership) -> list[str]:
        return sorted(self.names[player] for player in partnership.players)


def statistics(database: Database, circle_id: str, kind: GameKind, period: Period = ALL_TIME) -> Statistics:
    """Work out a circle's statistics for one kind of game.

    Call this outside any write. It works with no lock held, and may then take the lock to save checkpoints.
    """
    if period:
        return _within(database, circle_id, kind, period)
    with database.reading() as session:
        stamp = circle_stamp(session, circle_id)
        league, fresh, players = _read_league(session, circle_id, kind)
    if fresh:
        # A busy or full database must not cost the reader a page. The next one will try again.
        with suppress(OperationalError), database.writing() as session:
            checkpoints.keep(session, stamp, fresh, league.pairs > checkpoints.SMALL_LEAGUE)
    return Statistics(kind, league, players.names)


_periods = SizedCache[Statistics](_PERIODS_ROOM)


def _within(database: Database, circle_id: str, kind: GameKind, period: Period) -> Statistics:
    """The statistics of a period, as if no game had been played outside it. Checkpoints are no use for these."""
    which = repr((circle_id, kind, period))
    with database.reading() as session:
        stamp = circle_stamp(session, circle_id)
        if known := _periods.get(which, stamp):
            return known
        games = session.exec(_finished_games(circle_id, kind).where(*period.conditions)).all()
        players = roster(session, circle_id)
    league = League()
    for *_, summary, simulated in games:
        league.add(json.loads(summary), simulated, players.merged)
    size = league.pairs + _PLAYER_COST * (1 + len(players.names))
    return _periods.put(which, stamp, Statistics(kind, league, players.names), size)


def catch_up(database: Database, circle_id: str) -> None:
    """Save checkpoints after many games were added, so that the next reader does not have to wait."""
    with database.reading() as session:
        kinds = kinds_in(session, circle_id)
    for kind in kinds:
        statistics(database, circle_id, kind)


def _finished_games(circle_id: str, kind: GameKind) -> Select[datetime, str, str, bool]:
    started_at, origin = col(GameRow.started_at), col(GameRow.origin)
    # Summaries stay as text until their turn: parsed, they take ten times the memory.
    query = select(started_at, origin, cast(GameRow.summary, Text), col(GameRow.simulated)).where(
        GameRow.circle_id == circle_id, *kind.conditions, col(GameRow.deleted_at).is_(None), GameRow.finished
    )
    return query.order_by(started_at, origin)


def _read_league(session: Session, circle_id: str, kind: GameKind) -> tuple[League, list[CheckpointRow], Roster]:
    """Go over the games since the last checkpoint. Returns the league, new checkpoints to save, and the roster."""
    started_at, origin, query = col(GameRow.started_at), col(GameRow.origin), _finished_games(circle_id, kind)
    league, done = League(), 0
    if last := checkpoints.latest(session, circle_id, kind):
        league, done = _stored_league().validate_json(last.book), last.position
        query = query.where(started_at >= last.started_at, or_(started_at > last.started_at, origin > last.origin))
    games = session.exec(query).all()
    # Read last, so that it has everyone in those games.
    players = roster(session, circle_id)
    fresh = []
    for position, (at, game_origin, summary, simulated) in enumerate(games, start=done + 1):
        league.add(json.loads(summary), simulated, players.merged)
        is_last = position + checkpoints.SPACING > done + len(games)
        if (is_last or league.pairs <= checkpoints.SMALL_LEAGUE) and checkpoints.worth_keeping(
            position, done + len(games)
        ):
            stored = _stored_league().dump_json(league).decode()
            fresh.append(
                CheckpointRow(
                    circle_id=circle_id,
                    game=kind.key,
                    position=position,
                    started_at=at,
                    origin=game_origin,
                    book=stored,
                )
            )
    return league, fresh, players
