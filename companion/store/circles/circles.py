"""Making and naming circles. A circle is a group who play together."""

from collections.abc import Sequence

from sqlalchemy import bindparam, text
from sqlmodel import Session, col, select, update

from companion.store.circles.links import Link, Role, find_links, link_for
from companion.store.circles.locking import lock_circle
from companion.store.circles.log import CircleChangeKind, log_change
from companion.store.circles.players import check_visible, clean_name, name_key
from companion.store.database.room import write_facts
from companion.store.database.tables import CircleRow, GameRow, LinkRow, now


def create_circle(session: Session, home: bool = False) -> Link:
    """Make an empty circle, and return its own link. The home circle is the one whose link a server shows."""
    # A server must be able to start, and show its own link, however full its disk is.
    write_facts(session).is_bulk = not home
    circle = CircleRow(home=home)
    session.add(circle)
    session.flush()
    return link_for(session, circle.id, Role.CIRCLE)


def circle_once(session: Session, circle_id: str, key: str) -> Link:
    """Make a circle with this id and key unless it exists, so that a repeated request makes only one.

    If the circle exists but its key has been replaced, the asker has been shut out of it, and gets a new circle.
    """
    # With no circle to lock yet, the insert is what makes two requests at once take turns.
    making = text(
        "INSERT INTO circles (id, home, stamp, created_at) VALUES (:id, false, :id, :at) ON CONFLICT DO NOTHING"
    ).bindparams(bindparam("at", now(), type_=CircleRow.metadata.tables["circles"].c.created_at.type), id=circle_id)
    if session.connection().execute(making).rowcount:
        write_facts(session).is_bulk = True
        session.add(LinkRow(key=key, circle_id=circle_id, role=Role.CIRCLE.value))
    return next(iter(find_links(session, [key])), None) or create_circle(session)


def home_circle(session: Session) -> Link:
    """The link of the server's own circle, which is made if there is none."""
    homes = select(CircleRow).where(CircleRow.home, col(CircleRow.deleted_at).is_(None))
    circle = session.exec(homes.order_by(col(CircleRow.created_at))).first()
    return link_for(session, circle.id, Role.CIRCLE) if circle else create_circle(session, home=True)


def unused_home(session: Session, circle_ids: Sequence[str]) -> str | None:
    """Which of these circles, if any, is the server's own and has no games yet."""
    has_games = select(GameRow.id).where(GameRow.circle_id == CircleRow.id).exists()
    return session.exec(
        select(CircleRow.id).where(CircleRow.home, col(CircleRow.id).in_(circle_ids), ~has_games)
    ).first()


def circle_name(session: Session, circle_id: str) -> str:
    """The circle's name, which is empty until somebody gives it one."""
    return session.exec(select(CircleRow.name).where(CircleRow.id == circle_id)).first() or ""


def name_circle(session: Session, circle_id: str, text: str) -> None:
    """Give the circle the name that was typed. A blank takes its name away."""
    name = clean_name(text) if name_key(text) else ""
    if name != circle_name(session, circle_id):
        check_visible(name)
    lock_circle(session, circle_id)
    if name != circle_name(session, circle_id):
        log_change(session, circle_id, CircleChangeKind.CIRCLE_NAME, name=name)
        session.exec(update(CircleRow).where(col(CircleRow.id) == circle_id).values(name=name))
