"""A circle's write lock, and the stamps that tell whether the circle has changed."""

from sqlalchemy.orm import Mapped
from sqlmodel import Session, col, select, update

from companion.store.database.ids import new_id
from companion.store.database.room import growth_of
from companion.store.database.tables import CircleRow
from companion.store.problems import NotFound

_NOT_DELETED = col(CircleRow.deleted_at).is_(None)


def lock_circle(session: Session, circle_id: str, *, only_scoring: bool = False) -> None:
    """Every write in a circle starts here: they take turns, and the circle gets new stamps.

    A write that only scores keeps the plan stamp, so that a busy hall does not void every plan.
    """
    growth_of(session).circle_id = circle_id
    stamp = new_id()
    circle = update(CircleRow).where(col(CircleRow.id) == circle_id, _NOT_DELETED).values(stamp=stamp)
    if not session.exec(circle if only_scoring else circle.values(plan_stamp=stamp)).rowcount:
        raise NotFound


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


def lock_if_unchanged(session: Session, circle_id: str, stamp: str) -> str | None:
    """As `lock_circle`, if the circle still has this plan stamp. Gives the new one."""
    growth_of(session).circle_id = circle_id
    unchanged = update(CircleRow).where(
        col(CircleRow.id) == circle_id, col(CircleRow.plan_stamp) == stamp, _NOT_DELETED
    )
    new = new_id()
    return new if session.exec(unchanged.values(stamp=new, plan_stamp=new)).rowcount else None
