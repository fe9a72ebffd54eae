"""The circle's own changes: everything that is done to it outside a game's list of changes."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum, auto
from typing import Any

from sqlalchemy import ColumnElement, Connection
from sqlmodel import Session, col, func, insert, select

from companion.store.database.ids import new_id
from companion.store.database.tables import CircleChangeRow, now

#: Clocks below this belong to `derived_log`, whose entries give way to any that was logged as it happened.
FIRST_CLOCK = 10**10


class CircleChangeKind(StrEnum):
    """What a circle's change does. Each comment gives the change's subject, and then the names of its facts."""

    CIRCLE_NAME = auto()  # none: name
    PLAYER_NAME = auto()  # a player: name
    MERGE = auto()  # a player: into
    REMOVAL = auto()  # a player, who from then on is listed only while they have a game
    # The origin of a game or a tournament: seen, the last change of each version that it had; for a tournament also
    # games, the same for the games at its tables.
    DELETION = auto()
    RESTORATION = auto()  # the origin of a game or a tournament
    DATE = auto()  # a game's origin: started_at
    REMATCH = auto()  # a game's origin: rematch, the origin of the next
    # The origin of a game that was drawn in a tournament, and is accepted as an ordinary game: deletion, if that holds
    # only under the deletion of the tournament that has this id.
    RELEASE = auto()
    CHOICE = auto()  # the origin of whatever has versions: chosen, seen; for a tournament also games
    SEASON = auto()  # a season: name, scale, by_pairs, best
    SEASON_TOURNAMENT = auto()  # a season: tournament, an origin; counts
    SEASON_DELETION = auto()  # a season


@dataclass(frozen=True, order=True)
class CircleChange:
    """One entry of a circle's log. Entries sort by clock and id, so every copy puts them in the same order."""

    #: The time in milliseconds, raised past every entry that the copy held, so that a slow clock cannot reorder them.
    clock: int
    id: str
    kind: CircleChangeKind = field(compare=False)
    subject: str = field(compare=False)
    at: datetime | None = field(compare=False)
    facts: Mapping[str, Any] = field(compare=False)

    @property
    def players(self) -> list[str]:
        """The ids of the players whom this entry names."""
        if self.kind is CircleChangeKind.MERGE:
            return [self.subject, self.facts["into"]]
        return [self.subject] if self.kind in (CircleChangeKind.PLAYER_NAME, CircleChangeKind.REMOVAL) else []


def log_change(
    session: Session, circle_id: str, kind: CircleChangeKind, subject: str = "", **facts: object
) -> CircleChange:
    """Add an entry to the circle's log. The circle must be locked."""
    change = new_entry(session, circle_id, kind, subject, **facts)
    add_to_log(session.connection(), circle_id, [change])
    return change


def new_entry(
    session: Session, circle_id: str, kind: CircleChangeKind, subject: str = "", **facts: object
) -> CircleChange:
    """The entry that would come next in the log. It is not stored, so a plan can be made with it."""
    latest = session.exec(select(func.max(CircleChangeRow.clock)).where(CircleChangeRow.circle_id == circle_id)).one()
    at = now()
    return CircleChange(
        max(int(at.timestamp() * 1000), (latest or 0) + 1, FIRST_CLOCK), new_id(), kind, subject, at, facts
    )


def add_to_log(connection: Connection, circle_id: str, changes: Iterable[CircleChange]) -> None:
    """Store entries as they are, with their own clocks and ids."""
    if rows := [{**vars(change), "kind": change.kind.value, "circle_id": circle_id} for change in changes]:
        connection.execute(insert(CircleChangeRow), rows)


def read_log(
    session: Session, circle_id: str, *kinds: CircleChangeKind, subjects: Collection[str] | None = None
) -> list[CircleChange]:
    """The circle's log, oldest first, or only its entries of these kinds and about these subjects."""
    row = CircleChangeRow
    conditions: list[ColumnElement[bool]] = [col(row.circle_id) == circle_id]
    if kinds:
        conditions.append(col(row.kind).in_([kind.value for kind in kinds]))
    if subjects is not None:
        conditions.append(col(row.subject).in_(subjects))
    query = select(row.clock, row.id, row.kind, row.subject).add_columns(col(row.at), col(row.facts))
    found = session.connection().execute(query.where(*conditions))
    return sorted(CircleChange(clock, each, CircleChangeKind(kind), *rest) for clock, each, kind, *rest in found)


def last_of(log: Sequence[CircleChange], *kinds: CircleChangeKind) -> CircleChange | None:
    """The latest entry of one of these kinds, if there is any."""
    return next((change for change in reversed(log) if change.kind in kinds), None)
