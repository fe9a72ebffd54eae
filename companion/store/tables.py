"""The tables. These models validate nothing, so check before writing; and assign a JSON column anew to change it."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import JSON, Index, UniqueConstraint
from sqlmodel import Field, SQLModel

from companion.store.ids import new_id, new_key

SQLModel.metadata.naming_convention = {
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}
#: Starts the origin of a game that was typed in, whose house rules are nobody's choice.
PAPER = "paper-"


def now() -> datetime:
    return datetime.now(UTC)


class CircleRow(SQLModel, table=True):
    """A group who play together."""

    __tablename__ = "circles"

    id: str = Field(default_factory=new_id, primary_key=True)
    #: The circle whose link `companion serve` shows.
    home: bool = False
    #: Drawn anew by every write in the circle, so anything worked out from it can be cached under this.
    stamp: str = Field(default_factory=new_id)
    created_at: datetime = Field(default_factory=now)


class LinkRow(SQLModel, table=True):
    __tablename__ = "links"
    __table_args__ = (UniqueConstraint("circle_id", "series_id", "role"),)

    key: str = Field(default_factory=new_key, primary_key=True)
    circle_id: str = Field(foreign_key="circles.id", ondelete="CASCADE")
    #: Empty for the circle's own link.
    series_id: str = ""
    role: str


class PlayerRow(SQLModel, table=True):
    __tablename__ = "players"
    __table_args__ = (UniqueConstraint("circle_id", "name_key"),)

    circle_id: str = Field(foreign_key="circles.id", ondelete="CASCADE", primary_key=True)
    id: str = Field(default_factory=new_id, primary_key=True)
    name: str
    #: The name without case or spacing. None once merged, which frees it.
    name_key: str | None
    #: Stored changes keep the old id; it reads as this player, who is never a merged one.
    merged_into: str | None = None


class GameRow(SQLModel, table=True):
    __tablename__ = "games"
    __table_args__ = (UniqueConstraint("circle_id", "origin"), Index(None, "circle_id", "started_at"))

    id: str = Field(primary_key=True)
    circle_id: str = Field(foreign_key="circles.id", ondelete="CASCADE")
    #: The id that the game was born with. It travels in exports, so an import can tell a game that it has.
    origin: str
    #: Shared by a game and its rematches.
    series_id: str = Field(index=True)
    rematch_id: str | None = None
    game: str
    #: The number of changes.
    version: int
    #: Drawn anew whenever the sheet would read differently. Polls and the sheet cache compare it.
    stamp: str = Field(default_factory=new_id)
    started_at: datetime
    updated_at: datetime
    deleted_at: datetime | None = None
    finished: bool = False
    simulated: bool = False
    #: Derived from the changes, for lists and statistics.
    summary: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)


class ChangeRow(SQLModel, table=True):
    """Never updated, and deleted only with its circle."""

    __tablename__ = "changes"
    __table_args__ = (UniqueConstraint("game_id", "token"),)

    game_id: str = Field(foreign_key="games.id", ondelete="CASCADE", primary_key=True)
    version: int = Field(primary_key=True)
    #: Chosen by the client, so that a retry is recognised.
    token: str
    at: datetime
    body: dict[str, Any] = Field(sa_type=JSON)
