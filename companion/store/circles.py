"""Circles, and the secret links that open them and their games."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from sqlmodel import Session, col, select, update

from companion.store.ids import WELL_FORMED, new_id, new_key
from companion.store.problems import NotFound
from companion.store.tables import CircleRow, LinkRow


class Role(StrEnum):
    """Weakest first."""

    WATCH = "watch"
    SCORE = "score"
    CIRCLE = "circle"

    def includes(self, other: "Role") -> bool:
        return _STRENGTH[self] >= _STRENGTH[other]


_STRENGTH = {role: strength for strength, role in enumerate(Role)}


@dataclass(frozen=True)
class Link:
    key: str
    circle_id: str
    series_id: str
    role: Role

    @classmethod
    def of(cls, row: LinkRow) -> "Link":
        return cls(row.key, row.circle_id, row.series_id, Role(row.role))


def strongest(roles: Iterable[str]) -> Role | None:
    return max(map(Role, roles), key=_STRENGTH.__getitem__, default=None)


def create_circle(session: Session, home: bool = False) -> Link:
    circle = CircleRow(home=home)
    session.add(circle)
    session.flush()
    return link_for(session, circle.id, Role.CIRCLE)


def home_circle(session: Session) -> Link:
    circle = session.exec(select(CircleRow).where(CircleRow.home).order_by(col(CircleRow.created_at))).first()
    return link_for(session, circle.id, Role.CIRCLE) if circle else create_circle(session, home=True)


def lock_circle(session: Session, circle_id: str) -> None:
    """Every write in a circle starts here: they take turns, and the circle gets a new stamp."""
    if not session.exec(update(CircleRow).where(col(CircleRow.id) == circle_id).values(stamp=new_id())).rowcount:
        raise NotFound


def find_links(session: Session, keys: Sequence[str]) -> list[Link]:
    """The links that these keys open, in the order of the keys."""
    keys = [key for key in keys if WELL_FORMED.fullmatch(key)]
    rows = session.exec(select(LinkRow).where(col(LinkRow.key).in_(keys))).all() if keys else ()
    return sorted(map(Link.of, rows), key=lambda link: keys.index(link.key))


def link_for(session: Session, circle_id: str, role: Role, series_id: str = "") -> Link:
    """A circle's or a series' link, made when it is first wanted."""
    return Link.of(_link_row(session, circle_id, role, series_id))


def replace_link(session: Session, circle_id: str, role: Role, series_id: str = "") -> Link:
    row = _link_row(session, circle_id, role, series_id)
    row.key = new_key()
    return Link.of(row)


def _link_row(session: Session, circle_id: str, role: Role, series_id: str) -> LinkRow:
    lock_circle(session, circle_id)
    mine = select(LinkRow).where(LinkRow.circle_id == circle_id, LinkRow.series_id == series_id, LinkRow.role == role)
    row = session.exec(mine).first() or LinkRow(circle_id=circle_id, series_id=series_id, role=role.value)
    session.add(row)
    return row
