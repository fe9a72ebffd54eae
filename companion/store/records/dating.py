"""Correcting the day of a stored game."""

from datetime import date, datetime, tzinfo

from sqlmodel import Session, col, select

from companion.store.circles.log import Kind, read_log
from companion.store.database.connections import Database
from companion.store.database.tables import ChangeRow, GameRow
from companion.store.games.saved import SavedGame, latest_game
from companion.store.games.stored import in_parts
from companion.store.records.history import redate_game


def move_to_day(database: Database, game: SavedGame, day: date, zone: tzinfo) -> SavedGame:
    """It keeps its time of day."""
    began = game.started_at.astimezone(zone)
    if began.date() != day:
        redate_game(database, game.circle_id, game.id, datetime.combine(day, began.time(), zone))
    return latest_game(database, game)


def former_starts(session: Session, circle_id: str) -> dict[str, list[datetime]]:
    """By the id of each finished game that was moved, every start that it has had. Deleted games are left out."""
    given: dict[str, list[datetime]] = {}
    for change in read_log(session, circle_id, Kind.DATE):
        given.setdefault(change.subject, []).append(datetime.fromisoformat(change.facts["started_at"]))
    query = (
        select(GameRow.id, GameRow.origin, ChangeRow.at)
        .join(ChangeRow, col(ChangeRow.game_id) == GameRow.id)
        .where(GameRow.circle_id == circle_id, ChangeRow.version == 1)
        .where(col(GameRow.finished).is_(True), col(GameRow.deleted_at).is_(None))
    )
    return {
        game_id: [first, *given[origin]]
        for origins in in_parts([*given])
        for game_id, origin, first in session.exec(query.where(col(GameRow.origin).in_(origins)))
    }
