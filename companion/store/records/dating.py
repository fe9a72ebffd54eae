"""Finds the days that games had before somebody moved them."""

from datetime import datetime

from sqlmodel import Session, col, select

from companion.store.circles.log import CircleChangeKind, read_log
from companion.store.database.tables import ChangeRow, GameRow
from companion.store.games.bulk_reading import in_parts


def former_starts(session: Session, circle_id: str) -> dict[str, list[datetime]]:
    """Map the id of each finished game that was moved to every start that it has had, the original first.

    A score sheet that is read in again finds its games by these. Deleted games are left out.
    """
    given: dict[str, list[datetime]] = {}
    for change in read_log(session, circle_id, CircleChangeKind.DATE):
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
