"""Reads the games before one in its series of rematches, and works out how their match stands."""

from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement
from sqlmodel import Session, and_, col, select

from companion.rules.sheet.match import MatchScore, Result, match_of
from companion.store.circles.players import current_players
from companion.store.database.tables import GameRow
from companion.store.games.loading import SavedGame


def earlier_results(session: Session, saved: SavedGame) -> list[Result]:
    """The results of the games before this one in its series, oldest first, without the deleted games."""
    query = select(GameRow.summary, GameRow.finished, GameRow.started_at).where(_is_before(saved))
    rows = session.exec(query.order_by(col(GameRow.started_at))).all()
    stored = {player for summary, _, _ in rows for side in summary["sides"] for player in side["players"]}
    players = current_players(session, saved.circle_id, stored)
    return [_result(*row, lambda player: players[player].id) for row in rows]


def games_before(session: Session, saved: SavedGame, most: int) -> list[GameRow]:
    """The last few of the games that `earlier_results` counts, oldest first."""
    query = select(GameRow).where(_is_before(saved)).order_by(col(GameRow.started_at).desc()).limit(most)
    return list(reversed(session.exec(query).all()))


def _is_before(saved: SavedGame) -> ColumnElement[bool]:
    return and_(
        GameRow.series_id == saved.series_id, GameRow.started_at < saved.started_at, col(GameRow.deleted_at).is_(None)
    )


def match_at(saved: SavedGame, earlier: list[Result]) -> MatchScore:
    """The score of the match, counting the `earlier` results and this game."""
    sheet = saved.sheet
    sides = {side.id: frozenset(seat.player for seat in side.seats if seat.is_named) for side in sheet.sides}
    return match_of([*earlier, Result(sides, sheet.winners, sheet.finished, _hour(saved.started_at), sheet.best_of)])


def _result(summary: Mapping[str, Any], finished: bool, started_at: datetime, today: Callable[[str], str]) -> Result:
    sides = {side["id"]: frozenset(map(today, side["players"])) for side in summary["sides"]}
    winners = [side["id"] for side in summary["sides"] if side["won"]]
    return Result(sides, winners, finished, _hour(started_at), summary["best_of"])


def _hour(moment: datetime) -> float:
    return moment.timestamp() / 3600
