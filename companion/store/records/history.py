"""A circle's past games, a page at a time; deleting one and bringing it back."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from math import ceil

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, func, select

from companion.store.circles import lock_circle
from companion.store.ids import WELL_FORMED, new_id
from companion.store.problems import NotFound
from companion.store.records.checkpoints import forget_since
from companion.store.records.roster import Roster, roster
from companion.store.records.tables import AppearanceRow
from companion.store.saved import game_row
from companion.store.tables import GameRow, now

PAGE_SIZE = 20


@dataclass(frozen=True)
class Filter:
    game: str | None = None
    player: str | None = None
    #: Days in `zone`, both included. A game belongs to the day that it began.
    since: date | None = None
    until: date | None = None
    zone: tzinfo = UTC
    deleted: bool = False


@dataclass(frozen=True)
class PastSide:
    names: tuple[str, ...]
    total: int
    won: bool


@dataclass(frozen=True)
class PastGame:
    id: str
    game: str
    started_at: datetime
    finished: bool
    simulated: bool
    rounds: int
    #: The best placed first.
    sides: tuple[PastSide, ...]


@dataclass(frozen=True)
class Page:
    games: Sequence[PastGame]
    number: int
    pages: int
    #: Games on all the pages.
    count: int


def past_games(session: Session, circle_id: str, wanted: Filter, page: int = 1) -> Page:
    """The newest first. A page beyond either end gives the nearest one."""
    conditions = _conditions(circle_id, wanted)
    count = session.exec(select(func.count()).select_from(GameRow).where(*conditions)).one()
    pages = max(ceil(count / PAGE_SIZE), 1)
    page = min(max(page, 1), pages)
    newest_first = col(GameRow.started_at).desc(), col(GameRow.origin).desc()
    query = select(GameRow).where(*conditions).order_by(*newest_first)
    rows = session.exec(query.offset((page - 1) * PAGE_SIZE).limit(PAGE_SIZE)).all()
    players = roster(session, circle_id)
    return Page([_past_game(row, players) for row in rows], page, pages, count)


def deleted_among(session: Session, circle_id: str, game_id: str = "") -> tuple[int, bool]:
    """How many of the circle's games are deleted, and whether this is one of them."""
    query = select(func.count()).select_from(GameRow).where(*_conditions(circle_id, Filter(deleted=True)))
    is_one = WELL_FORMED.fullmatch(game_id) and session.exec(query.where(GameRow.id == game_id)).one()
    return session.exec(query).one(), bool(is_one)


def circle_of(session: Session, game_id: str) -> str:
    if not WELL_FORMED.fullmatch(game_id):
        raise NotFound
    return game_row(session, game_id).circle_id


def latest_kind(session: Session, circle_id: str, player: str | None = None) -> str | None:
    """Which game the circle, or one of its players, finished last."""
    query = select(GameRow.game).where(*_conditions(circle_id, Filter(player=player)), GameRow.finished)
    return session.exec(query.order_by(col(GameRow.started_at).desc()).limit(1)).first()


def delete_game(session: Session, circle_id: str, game_id: str) -> None:
    """Take a game out of the lists and statistics, and shut its page. Nothing of it is lost."""
    _set_deleted(session, circle_id, game_id, now())


def restore_game(session: Session, circle_id: str, game_id: str) -> None:
    _set_deleted(session, circle_id, game_id, None)


def _set_deleted(session: Session, circle_id: str, game_id: str, at: datetime | None) -> None:
    lock_circle(session, circle_id)
    row = session.get(GameRow, game_id, populate_existing=True) if WELL_FORMED.fullmatch(game_id) else None
    if row is None or row.circle_id != circle_id:
        raise NotFound
    if (row.deleted_at is None) != (at is None):
        row.deleted_at, row.stamp = at, new_id()
        if row.finished:
            forget_since(session, row)


def _conditions(circle_id: str, wanted: Filter) -> list[ColumnElement[bool]]:
    deleted_at, started_at = col(GameRow.deleted_at), col(GameRow.started_at)
    conditions = [
        col(GameRow.circle_id) == circle_id,
        deleted_at.is_not(None) if wanted.deleted else deleted_at.is_(None),
    ]
    if wanted.game:
        conditions.append(col(GameRow.game) == wanted.game)
    if wanted.player:
        theirs = select(AppearanceRow.game_id).where(
            AppearanceRow.circle_id == circle_id, AppearanceRow.player_id == wanted.player, AppearanceRow.seated
        )
        conditions.append(col(GameRow.id).in_(theirs))
    if wanted.since:
        conditions.append(started_at >= _midnight(wanted.since, wanted.zone))
    if wanted.until:
        conditions.append(started_at < _midnight(wanted.until, wanted.zone, days_later=1))
    return conditions


def _midnight(day: date, zone: tzinfo, days_later: int = 0) -> datetime:
    # The calendar's first and last days overflow on the way to UTC.
    day = min(max(day, date(2, 1, 1)), date(9998, 1, 1))
    return datetime.combine(day + timedelta(days_later), time(), zone).astimezone(UTC)


def _past_game(row: GameRow, players: Roster) -> PastGame:
    sides = tuple(
        PastSide(tuple(players.names[player] for player in side["players"]), side["total"], side["won"])
        for side in sorted(row.summary["sides"], key=lambda side: side["place"])
    )
    return PastGame(row.id, row.game, row.started_at, row.finished, row.simulated, row.summary["rounds"], sides)
