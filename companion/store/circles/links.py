"""The secret links that open a circle, a series of games or a tournament. There are no accounts, only these."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from sqlmodel import Session, col, delete, select

from companion.store.circles.locking import lock_circle
from companion.store.database.ids import WELL_FORMED
from companion.store.database.tables import LinkRow


class Role(StrEnum):
    """What a link lets its holder do, from the weakest to the strongest."""

    #: Follow a tournament, and watch its games.
    FOLLOW = "follow"
    #: Follow a tournament, and score the current game at one of its tables.
    TABLE = "table"
    #: Read a circle's record book. It is weaker than `WATCH`, which can also pass a link on and download a game.
    READ = "read"
    #: Watch a game and its rematches.
    WATCH = "watch"
    #: Score a game and its rematches.
    SCORE = "score"
    #: Do anything in the circle.
    CIRCLE = "circle"

    def includes(self, other: "Role") -> bool:
        """Whether this role may do all that the other may."""
        return _STRENGTH[self] >= _STRENGTH[other]


_STRENGTH = {role: strength for strength, role in enumerate(Role)}
#: The roles whose links open every game of their circle.
WHOLE_CIRCLE = (Role.CIRCLE, Role.READ)


@dataclass(frozen=True)
class Link:
    """A secret key and what it opens. `LinkRow` explains the fields."""

    key: str
    circle_id: str
    role: Role
    series_id: str = ""
    tournament_id: str = ""
    table_number: int = 0
    suspended: bool = False

    @classmethod
    def of(cls, row: LinkRow) -> "Link":
        role = Role(row.role)
        return cls(row.key, row.circle_id, role, row.series_id, row.tournament_id, row.table_number, row.suspended)

    def opens_series(self, series_id: str) -> bool:
        """Whether this is a link to that series of its circle's games, or to the whole circle."""
        return self.role in WHOLE_CIRCLE or (self.series_id == series_id and not self.suspended)


def strongest(roles: Iterable[str]) -> Role | None:
    return max(map(Role, roles), key=_STRENGTH.__getitem__, default=None)


def find_links(session: Session, keys: Sequence[str]) -> list[Link]:
    """The links that these keys belong to, in the order of the keys. Unknown keys are left out."""
    keys = [key for key in keys if WELL_FORMED.fullmatch(key)]
    rows = session.exec(select(LinkRow).where(col(LinkRow.key).in_(keys))).all() if keys else ()
    return sorted(map(Link.of, rows), key=lambda link: keys.index(link.key))


def link_for(
    session: Session, circle_id: str, role: Role, series_id: str = "", tournament_id: str = "", table_number: int = 0
) -> Link:
    """Lock the circle and give its link of this kind, which is made the first time that it is asked for."""
    return Link.of(_link_row(session, circle_id, role, series_id, tournament_id, table_number))


def replace_link(session: Session, old: Link, key: str) -> Link:
    """Give a link a new key, unless somebody else has replaced it first. Returns the link as it then stands."""
    row = _link_row(session, old.circle_id, old.role, old.series_id, old.tournament_id, old.table_number)
    if row.key == old.key:
        row.key = key
    return Link.of(row)


def other_links(session: Session, link: Link) -> list[Link]:
    """All the other links that have been made in this link's circle."""
    query = select(LinkRow).where(LinkRow.circle_id == link.circle_id, LinkRow.key != link.key)
    return [Link.of(row) for row in session.exec(query)]


def shut_other_links(session: Session, link: Link) -> None:
    """Delete every link of the circle but this one. The circle must be locked."""
    session.exec(delete(LinkRow).where(col(LinkRow.circle_id) == link.circle_id, col(LinkRow.key) != link.key))


def _link_row(
    session: Session, circle_id: str, role: Role, series_id: str, tournament_id: str, table_number: int
) -> LinkRow:
    lock_circle(session, circle_id)
    wanted = {
        "circle_id": circle_id,
        "role": role.value,
        "series_id": series_id,
        "tournament_id": tournament_id,
        "table_number": table_number,
        "suspended": False,
    }
    row = session.exec(select(LinkRow).filter_by(**wanted)).first() or LinkRow.model_validate(wanted)
    session.add(row)
    return row
