"""Circles, and the secret links that open them and their games."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import bindparam, text
from sqlalchemy.orm import Mapped
from sqlmodel import Session, col, delete, select, update

from companion.store.circles.log import Kind, log_change
from companion.store.circles.players import check_visible, clean_name, name_key
from companion.store.database.ids import WELL_FORMED, new_id
from companion.store.database.room import growth_of
from companion.store.database.tables import CircleRow, GameRow, LinkRow, now
from companion.store.problems import NotFound


class Role(StrEnum):
    """Weakest first."""

    #: These two open a tournament. With a game of it, they come to `WATCH` or `SCORE`.
    FOLLOW = "follow"
    TABLE = "table"
    #: Sees a whole circle's record book. It is below `WATCH`, which passes a link on and takes a game as a file.
    READ = "read"
    WATCH = "watch"
    SCORE = "score"
    CIRCLE = "circle"

    def includes(self, other: "Role") -> bool:
        return _STRENGTH[self] >= _STRENGTH[other]


_STRENGTH = {role: strength for strength, role in enumerate(Role)}
_NOT_DELETED = col(CircleRow.deleted_at).is_(None)


@dataclass(frozen=True)
class Link:
    key: str
    circle_id: str
    series_id: str
    role: Role

    @classmethod
    def of(cls, row: LinkRow) -> "Link":
        return cls(row.key, row.circle_id, row.series_id, Role(row.role))

    @property
    def tournament_id(self) -> str | None:
        return self.series_id.partition("/")[0] if self.role in (Role.FOLLOW, Role.TABLE) else None

    @property
    def table_number(self) -> int | None:
        return int(self.series_id.partition("/")[2]) if self.role is Role.TABLE else None


def table_scope(tournament_id: str, number: int) -> str:
    return f"{tournament_id}/{number}"


def strongest(roles: Iterable[str]) -> Role | None:
    return max(map(Role, roles), key=_STRENGTH.__getitem__, default=None)


def create_circle(session: Session, home: bool = False) -> Link:
    # A server must be able to start, and show its own link, however full its disk is.
    growth_of(session).is_bulk = not home
    circle = CircleRow(home=home)
    session.add(circle)
    session.flush()
    return link_for(session, circle.id, Role.CIRCLE)


def circle_once(session: Session, circle_id: str, key: str) -> Link:
    """The circle of this id and key, made if it is not there. If that key has been replaced, a new circle."""
    # With no circle to lock yet, the insert is what makes two requests at once take turns.
    making = text(
        "INSERT INTO circles (id, home, stamp, created_at) VALUES (:id, false, :id, :at) ON CONFLICT DO NOTHING"
    ).bindparams(bindparam("at", now(), type_=CircleRow.metadata.tables["circles"].c.created_at.type), id=circle_id)
    if session.connection().execute(making).rowcount:
        growth_of(session).is_bulk = True
        session.add(LinkRow(key=key, circle_id=circle_id, role=Role.CIRCLE.value))
    return next(iter(find_links(session, [key])), None) or create_circle(session)


def home_circle(session: Session) -> Link:
    homes = select(CircleRow).where(CircleRow.home, _NOT_DELETED)
    circle = session.exec(homes.order_by(col(CircleRow.created_at))).first()
    return link_for(session, circle.id, Role.CIRCLE) if circle else create_circle(session, home=True)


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


def circle_name(session: Session, circle_id: str) -> str:
    return session.exec(select(CircleRow.name).where(CircleRow.id == circle_id)).first() or ""


def name_circle(session: Session, circle_id: str, text: str) -> None:
    """A blank takes the name away."""
    name = clean_name(text) if name_key(text) else ""
    if name != circle_name(session, circle_id):
        check_visible(name)
    lock_circle(session, circle_id)
    if name != circle_name(session, circle_id):
        log_change(session, circle_id, Kind.CIRCLE_NAME, name=name)
        session.exec(update(CircleRow).where(col(CircleRow.id) == circle_id).values(name=name))


def find_links(session: Session, keys: Sequence[str]) -> list[Link]:
    """The links that these keys open, in the order of the keys."""
    keys = [key for key in keys if WELL_FORMED.fullmatch(key)]
    rows = session.exec(select(LinkRow).where(col(LinkRow.key).in_(keys))).all() if keys else ()
    return sorted(map(Link.of, rows), key=lambda link: keys.index(link.key))


def link_for(session: Session, circle_id: str, role: Role, series_id: str = "") -> Link:
    """A circle's or a series' link, made when it is first wanted."""
    return Link.of(_link_row(session, circle_id, role, series_id))


def replace_link(session: Session, old: Link, key: str) -> Link:
    """Gives the link as it then stands, which has another key if somebody else replaced it first."""
    row = _link_row(session, old.circle_id, old.role, old.series_id)
    if row.key == old.key:
        row.key = key
    return Link.of(row)


def other_links(session: Session, link: Link) -> list[Link]:
    """The rest of its circle's links. Each exists only since somebody asked to be shown it."""
    query = select(LinkRow).where(LinkRow.circle_id == link.circle_id, LinkRow.key != link.key)
    return [Link.of(row) for row in session.exec(query)]


def shut_other_links(session: Session, link: Link) -> None:
    """A new one of each is made when it is next wanted. The circle must be locked."""
    session.exec(delete(LinkRow).where(col(LinkRow.circle_id) == link.circle_id, col(LinkRow.key) != link.key))


def _link_row(session: Session, circle_id: str, role: Role, series_id: str) -> LinkRow:
    lock_circle(session, circle_id)
    mine = select(LinkRow).where(LinkRow.circle_id == circle_id, LinkRow.series_id == series_id, LinkRow.role == role)
    row = session.exec(mine).first() or LinkRow(circle_id=circle_id, series_id=series_id, role=role.value)
    session.add(row)
    return row


def unused_home(session: Session, circle_ids: Sequence[str]) -> str | None:
    """Which of these, if any, is the circle of the server's own link and has no games yet."""
    has_games = select(GameRow.id).where(GameRow.circle_id == CircleRow.id).exists()
    return session.exec(
        select(CircleRow.id).where(CircleRow.home, col(CircleRow.id).in_(circle_ids), ~has_games)
    ).first()
