"""A circle's write lock, and the stamps that tell whether the circle has changed."""

from sqlalchemy.orm import Mapped
from sqlmodel import Session, col, select, update

from companion.store.database.ids import new_id
from companion.store.database.room import write_facts
from companion.store.database.tables import CircleRow
from companion.store.problems import NotFound, Overtaken

_NOT_DELETED = col(CircleRow.deleted_at).is_(None)


def lock_circle(
    session: Session,
    circle_id: str,
    *,
    only_scoring: bool = False,
    planned_at: str | None = None,
    even_if_deleted: bool = False,
) -> str:
    """Take the circle's write lock until the transaction ends, and give the circle new stamps. Returns the new stamp.

    A write that only scores keeps the plan stamp, so that a busy hall does not void every plan. `planned_at` is the
    plan stamp that a plan was made under: if the circle has another by now, this raises `Overtaken`.
    """
    write_facts(session).circle_id = circle_id
    stamp = new_id()
    circle = update(CircleRow).where(col(CircleRow.id) == circle_id).values(stamp=stamp)
    if not even_if_deleted:
        circle = circle.where(_NOT_DELETED)
    if planned_at is not None:
        circle = circle.where(col(CircleRow.plan_stamp) == planned_at)
    if not session.exec(circle if only_scoring else circle.values(plan_stamp=stamp)).rowcount:
        raise NotFound if planned_at is None else Overtaken
    return stamp


def lock_for_cache(session: Session, circle_id: str, stamp: str) -> bool:
    """Take the circle's write lock in order to store a cache, and return False if the circle no longer has `stamp`.

    Unlike `lock_circle` this leaves the stamps alone, since a new stamp would void the circle's other caches.
    """
    unchanged = update(CircleRow).where(col(CircleRow.id) == circle_id, col(CircleRow.stamp) == stamp)
    return bool(session.exec(unchanged.values(stamp=stamp)).rowcount)


def circle_stamp(session: Session, circle_id: str) -> str:
    """The stamp that every write in the circle draws anew."""
    return _stamp_in(session, circle_id, col(CircleRow.stamp))


def plan_stamp(session: Session, circle_id: str) -> str:
    """The stamp that every write but scoring draws anew."""
    return _stamp_in(session, circle_id, col(CircleRow.plan_stamp))


def _stamp_in(session: Session, circle_id: str, column: Mapped[str]) -> str:
    stamp = session.exec(select(column).where(col(CircleRow.id) == circle_id, _NOT_DELETED)).first()
    if stamp is None:
        raise NotFound
    return stamp
