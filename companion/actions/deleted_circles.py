"""Deleting a circle, bringing it back within 30 days, and erasing it after that."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, delete, insert, select, update

from companion.store.circles.links import Link, Role
from companion.store.circles.locking import lock_circle
from companion.store.database.connections import PAUSE_SECONDS, Database
from companion.store.database.ids import WELL_FORMED, new_id
from companion.store.database.tables import CircleRow, GameRow, LinkRow, ShutLinkRow, TieRow, now
from companion.store.games.bulk_reading import game_ids, games_in_parts
from companion.store.problems import NotFound

#: How long a deleted circle can be brought back.
KEPT_FOR = timedelta(days=30)


@dataclass(frozen=True)
class DeletedCircle:
    #: The circle's own link, which is good for nothing but bringing the circle back.
    link: Link
    name: str
    kept_until: datetime


def delete_circle(session: Session, circle_id: str) -> datetime:
    """Shut every link of the circle, and return the time until which it can be brought back.

    In a phone this also ends the circle's tie, so that another circle can be tied to the same server.
    """
    lock_circle(session, circle_id)
    deleted_at = now()
    session.exec(update(CircleRow).where(col(CircleRow.id) == circle_id).values(deleted_at=deleted_at))
    session.exec(delete(TieRow).where(col(TieRow.circle_id) == circle_id))
    _move_links(session, circle_id, LinkRow, ShutLinkRow)
    return deleted_at + KEPT_FOR


def restore_circle(session: Session, deleted: DeletedCircle) -> None:
    """Bring the circle back with all its links. If another phone has just done so, nothing more happens."""
    circle = update(CircleRow).where(col(CircleRow.id) == deleted.link.circle_id)
    session.exec(circle.values(stamp=new_id(), deleted_at=None))
    _move_links(session, deleted.link.circle_id, ShutLinkRow, LinkRow)
    if session.get(LinkRow, deleted.link.key) is None:
        # The 30 days ran out while this waited for the lock, and the erasing has begun.
        raise NotFound


def deleted_circles(session: Session, keys: Sequence[str] | None = None) -> list[DeletedCircle]:
    """The circles that can still be brought back, the last deleted first: those that `keys` are for, or all."""
    query = select(ShutLinkRow.key, CircleRow).join(CircleRow).where(ShutLinkRow.role == Role.CIRCLE.value, ~_expired())
    if keys is not None:
        query = query.where(col(ShutLinkRow.key).in_([key for key in keys if WELL_FORMED.fullmatch(key)]))
    return [
        DeletedCircle(Link(key, circle.id, Role.CIRCLE), circle.name, circle.deleted_at + KEPT_FOR)
        for key, circle in session.exec(query.order_by(col(CircleRow.deleted_at).desc()))
        if circle.deleted_at
    ]


def erase_expired_circles(database: Database) -> None:
    """Erase the circles that were deleted more than 30 days ago."""
    with database.reading() as session:
        expired = session.exec(select(CircleRow.id).where(_expired())).all()
    for circle_id in expired:
        # Without its links the circle cannot be brought back, so nobody ever gets a part of it.
        with database.writing() as session:
            still_expired = update(CircleRow).where(col(CircleRow.id) == circle_id, _expired())
            if not session.exec(still_expired.values(stamp=new_id())).rowcount:
                continue
            session.exec(delete(ShutLinkRow).where(col(ShutLinkRow.circle_id) == circle_id))
        erase_circle(database, circle_id)


def erase_circle(database: Database, circle_id: str) -> None:
    """Remove a circle and all that it holds, for good. Its games go in parts, so that other tables can still save."""
    with database.reading() as session:
        ids = game_ids(session, circle_id)
    parts = list(games_in_parts(database, ids))
    for part in parts[1:]:
        with database.writing() as session:
            session.exec(delete(GameRow).where(col(GameRow.id).in_(part)))
        time.sleep(PAUSE_SECONDS)
    with database.writing() as session:
        session.exec(delete(CircleRow).where(col(CircleRow.id) == circle_id))


def _expired() -> ColumnElement[bool]:
    return col(CircleRow.deleted_at) <= now() - KEPT_FOR


def _move_links(
    session: Session, circle_id: str, source: type[LinkRow | ShutLinkRow], target: type[LinkRow | ShutLinkRow]
) -> None:
    links = select(source).where(source.circle_id == circle_id)
    session.exec(insert(target).from_select(links.selected_columns.keys(), links))
    session.exec(delete(source).where(col(source.circle_id) == circle_id))
