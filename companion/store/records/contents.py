"""An overview of what circles hold."""

from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session, col, func, select

from companion.store.circles.links import Role
from companion.store.database.tables import CircleRow, GameRow, LinkRow
from companion.store.records.roster import roster


@dataclass(frozen=True)
class Contents:
    """A circle's current players by name, and how many games it has that are not deleted."""

    players: list[str]
    games: int
    #: How many of the games are simulated.
    simulated: int
    last_played: datetime | None


def contents(session: Session, circle_id: str) -> Contents:
    """Count a circle's games, and list its players."""
    counts = select(func.count(), func.count().filter(col(GameRow.simulated)), func.max(GameRow.started_at))
    games, simulated, last = session.exec(
        counts.where(GameRow.circle_id == circle_id, col(GameRow.deleted_at).is_(None))
    ).one()
    names = list(roster(session, circle_id).current.values())
    return Contents(names, games, simulated, last)


def circles_with_keys(session: Session) -> list[tuple[CircleRow, str]]:
    """Every circle with its own key, for whoever runs the server. The home circle comes first."""
    query = select(CircleRow, LinkRow.key).join(LinkRow).where(LinkRow.role == Role.CIRCLE.value)
    return list(session.exec(query.order_by(col(CircleRow.home).desc(), col(CircleRow.created_at))))
