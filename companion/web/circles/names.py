"""What the circles that a phone holds are called."""

from dataclasses import dataclass

from sqlmodel import Session, col, select

from companion.store.circles.circles import circle_name
from companion.store.database.tables import CircleRow
from companion.store.records.recent import recent_names
from companion.web.shared import keyring
from companion.web.shared.languages import _


@dataclass(frozen=True)
class HeldCircle:
    #: Its own name, which may be empty, and what to call it in any case.
    name: str
    title: str
    #: Those who played last first.
    players: list[str]

    @property
    def line(self) -> str:
        return ", ".join(self.players[:4]) or _("no games yet")


def held_circles(session: Session) -> dict[str, HeldCircle]:
    """By id, the last opened first. Among several, those with no name are numbered from the oldest."""
    ids = [link.circle_id for link in keyring.circles()]
    query = select(CircleRow.id, CircleRow.name).where(col(CircleRow.id).in_(ids)).order_by(col(CircleRow.created_at))
    held = {}
    for number, (circle_id, name) in enumerate(session.exec(query).all() if ids else (), start=1):
        unnamed = _("Your circle") if len(ids) == 1 else _("Circle %(number)s", number=number)
        held[circle_id] = HeldCircle(name, name or unnamed, recent_names(session, circle_id))
    return {circle_id: held[circle_id] for circle_id in ids if circle_id in held}


def read_only_circles(session: Session) -> dict[str, HeldCircle]:
    """By id: those that the phone may look at and no more."""
    own = {link.circle_id for link in keyring.circles()}
    held = {}
    for circle_id in (link.circle_id for link in keyring.record_books() if link.circle_id not in own):
        name = circle_name(session, circle_id)
        held[circle_id] = HeldCircle(name, name or _("Record book"), recent_names(session, circle_id))
    return held
