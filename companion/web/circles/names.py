"""Finds a title and a line of players for each circle whose link this phone holds."""

from dataclasses import dataclass

from sqlmodel import Session, col, select

from companion.store.circles.circles import circle_name
from companion.store.database.tables import CircleRow
from companion.store.records.recent import recent_names
from companion.web.shared import keyring
from companion.web.shared.languages import _

#: Enough names to recognise a circle by.
_NAMES_IN_LINE = 4


@dataclass(frozen=True)
class HeldCircle:
    """A circle as a list shows it."""

    #: `name` is what the players called the circle, and may be empty. `title` is never empty.
    name: str
    title: str
    #: The players' names, starting with whoever played last.
    players: list[str]

    @property
    def line(self) -> str:
        """The most recent players' names, to go under the title."""
        return ", ".join(self.players[:_NAMES_IN_LINE]) or _("no games yet")


def held_circles(session: Session) -> dict[str, HeldCircle]:
    """Return the circles that this phone may run, by id, with the last one opened first.

    If there are several, a circle with no name is numbered by its place among them, from the oldest.
    """
    ids = [link.circle_id for link in keyring.circles()]
    query = select(CircleRow.id, CircleRow.name).where(col(CircleRow.id).in_(ids)).order_by(col(CircleRow.created_at))
    held = {}
    for number, (circle_id, name) in enumerate(session.exec(query).all() if ids else (), start=1):
        unnamed = _("Your circle") if len(ids) == 1 else _("Circle %(number)s", number=number)
        held[circle_id] = HeldCircle(name, name or unnamed, recent_names(session, circle_id))
    return {circle_id: held[circle_id] for circle_id in ids if circle_id in held}


def read_only_circles(session: Session) -> dict[str, HeldCircle]:
    """Return the circles for which this phone has only the read-only link, by id."""
    own = {link.circle_id for link in keyring.circles()}
    held = {}
    for circle_id in (link.circle_id for link in keyring.record_books() if link.circle_id not in own):
        name = circle_name(session, circle_id)
        held[circle_id] = HeldCircle(name, name or _("Record book"), recent_names(session, circle_id))
    return held
