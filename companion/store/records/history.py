"""Lists a circle's past games, a page at a time, from their summaries."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, tzinfo
from math import ceil

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, func, select

from companion.rules.house import Value
from companion.store.database.derived_tables import AppearanceRow
from companion.store.database.ids import WELL_FORMED
from companion.store.database.tables import GameRow
from companion.store.games.kinds import GameKind
from companion.store.games.loading import game_row
from companion.store.problems import NotFound
from companion.store.records.period import ALL_TIME, Period
from companion.store.records.roster import Roster, roster

PAGE_SIZE = 20


@dataclass(frozen=True)
class Filter:
    """Which games to list. A field that is None lets every game through."""

    game: str | None = None
    #: A player's id.
    player: str | None = None
    #: Days in `zone`, both included. A game belongs to the day that it began.
    since: date | None = None
    until: date | None = None
    zone: tzinfo = UTC
    #: List the deleted games instead of the others.
    deleted: bool = False


@dataclass(frozen=True)
class PastSide:
    """One side of a listed game, with the names that its players have today."""

    names: tuple[str, ...]
    total: int
    won: bool
    team: str = ""
    forfeited: bool = False


@dataclass(frozen=True)
class PastGame:
    """What a list shows of a game."""

    id: str
    game: str
    started_at: datetime
    finished: bool
    simulated: bool
    rounds: int
    #: The best placed first.
    sides: tuple[PastSide, ...]
    title: str | None = None
    rules: Mapping[str, Value] = field(default_factory=dict)
    #: The game was typed in, so only its day is known.
    from_paper: bool = False
    #: The game has rival versions, and a person has yet to choose.
    contested: bool = False


@dataclass(frozen=True)
class Page:
    """One page of a list of games. `number` counts from 1 up to `pages`."""

    games: Sequence[PastGame]
    number: int
    pages: int
    #: Games on all the pages.
    count: int


def past_games(session: Session, circle_id: str, wanted: Filter, page: int = 1) -> Page:
    """Read one page of the `wanted` games, the newest first. A number beyond either end gives the nearest page."""
    conditions = _conditions(circle_id, wanted)
    count = session.exec(select(func.count()).select_from(GameRow).where(*conditions)).one()
    pages = max(ceil(count / PAGE_SIZE), 1)
    page = min(max(page, 1), pages)
    newest_first = col(GameRow.started_at).desc(), col(GameRow.origin).desc()
    query = select(GameRow).where(*conditions).order_by(*newest_first)
    rows = session.exec(query.offset((page - 1) * PAGE_SIZE).limit(PAGE_SIZE)).all()
    players = roster(session, circle_id)
    return Page([_past_game(row, players) for row in rows], page, pages, count)


def games_after(session: Session, circle_id: str, game_id: str | None, most: int) -> Sequence[GameRow]:
    """List the games that are older than the game of `game_id`, the newest first, for the API's paging.

    That game may have been deleted since it ended the last page. With no id, the list starts at the newest game.
    """
    started_at, origin = col(GameRow.started_at), col(GameRow.origin)
    query = select(GameRow).where(*_conditions(circle_id, Filter()))
    if game_id is not None:
        if circle_of(session, game_id) != circle_id:
            raise NotFound
        last = game_row(session, game_id)
        query = query.where(started_at <= last.started_at, (started_at < last.started_at) | (origin < last.origin))
    return session.exec(query.order_by(started_at.desc(), origin.desc()).limit(most)).all()


def deleted_among(session: Session, circle_id: str, game_id: str = "") -> tuple[int, bool]:
    """Count the circle's deleted games, and tell whether the game of `game_id` is one of them."""
    query = select(func.count()).select_from(GameRow).where(*_conditions(circle_id, Filter(deleted=True)))
    is_one = WELL_FORMED.fullmatch(game_id) and session.exec(query.where(GameRow.id == game_id)).one()
    return session.exec(query).one(), bool(is_one)


def circle_of(session: Session, game_id: str) -> str:
    """The id of the circle that holds a game, deleted or not. Raises `NotFound` if there is no such game."""
    if not WELL_FORMED.fullmatch(game_id):
        raise NotFound
    return game_row(session, game_id).circle_id


def latest_kind(
    session: Session, circle_id: str, player: str | None = None, period: Period = ALL_TIME
) -> GameKind | None:
    """The kind of the latest finished game that the circle, or one of its players, began in the period."""
    query = select(GameRow).where(*_conditions(circle_id, Filter(player=player)), *period.conditions, GameRow.finished)
    row = session.exec(query.order_by(col(GameRow.started_at).desc()).limit(1)).first()
    return GameKind(row.game, row.summary.get("title")) if row else None


def _conditions(circle_id: str, wanted: Filter) -> list[ColumnElement[bool]]:
    deleted_at = col(GameRow.deleted_at)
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
    return conditions + Period(wanted.since, wanted.until, wanted.zone).conditions


def _past_game(row: GameRow, players: Roster) -> PastGame:
    sides = tuple(
        PastSide(
            tuple(players.names[player] for player in side["players"]),
            side["total"],
            side["won"],
            side["name"],
            side["id"] in row.summary.get("forfeits", ()),
        )
        for side in sorted(row.summary["sides"], key=lambda side: side["place"])
    )
    title, rules = row.summary.get("title"), row.summary["rules"]
    return PastGame(
        row.id, row.game, row.started_at, row.finished, row.simulated, row.summary["rounds"], sides, title, rules,
        from_paper=row.from_paper, contested=row.contested,
    )  # fmt: skip
