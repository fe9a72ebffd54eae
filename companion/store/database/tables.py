"""The tables. These models validate nothing, so check before writing; and assign a JSON column anew to change it."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import JSON, BigInteger, CheckConstraint, Index, UniqueConstraint, false
from sqlmodel import Field, SQLModel

from companion.store.database.ids import new_id, new_key

SQLModel.metadata.naming_convention = {
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}


def now() -> datetime:
    return datetime.now(UTC)


class Table(SQLModel):
    # Rows are never validated, so their validators need not be built at start.
    model_config = {"defer_build": True}


class CircleRow(Table, table=True):
    """A group who play together."""

    __tablename__ = "circles"

    id: str = Field(default_factory=new_id, primary_key=True)
    #: Empty until somebody names it.
    name: str = Field(default="", sa_column_kwargs={"server_default": ""})
    #: The circle whose link `companion serve` shows.
    home: bool = False
    #: Drawn anew by every write in the circle, so anything worked out from it can be cached under this.
    stamp: str = Field(default_factory=new_id)
    #: Drawn anew by every write but scoring. A plan made with no lock held is written only if this is unchanged.
    plan_stamp: str = Field(default="", sa_column_kwargs={"server_default": ""})
    created_at: datetime = Field(default_factory=now)
    deleted_at: datetime | None = None


class _LinkColumns(Table):
    key: str = Field(default_factory=new_key, primary_key=True)
    #: A `Role`.
    role: str
    #: The game and its rematches, for a link to score or to watch. Otherwise empty.
    series_id: str = ""
    #: The tournament, for a link to follow it or to one of its tables. Otherwise empty.
    tournament_id: str = Field(default="", sa_column_kwargs={"server_default": ""})
    #: The table, for a table's link. Otherwise 0.
    table_number: int = Field(default=0, sa_column_kwargs={"server_default": "0"})
    #: A link to a game of a deleted tournament opens nothing until the tournament is brought back.
    suspended: bool = Field(default=False, sa_column_kwargs={"server_default": false()})


class LinkRow(_LinkColumns, table=True):
    """A secret key, and what it opens."""

    __tablename__ = "links"
    __table_args__ = (
        UniqueConstraint(
            "circle_id",
            "series_id",
            "role",
            "tournament_id",
            "table_number",
            "suspended",
            name="uq_links_one_each",
        ),
    )

    circle_id: str = Field(foreign_key="circles.id", ondelete="CASCADE")


class ShutLinkRow(_LinkColumns, table=True):
    """A link of a deleted circle. It waits in a table of its own, so that no search of `links` can find it."""

    __tablename__ = "shut_links"

    circle_id: str = Field(foreign_key="circles.id", ondelete="CASCADE", index=True)


class TieRow(Table, table=True):
    """In a phone, the circle on a server that this one syncs with. It holds a key, so no export has it."""

    __tablename__ = "ties"

    circle_id: str = Field(foreign_key="circles.id", ondelete="CASCADE", primary_key=True)
    address: str
    key: str
    #: The items that the server was last heard to hold, between spaces. None until it has answered.
    known: str | None = None
    #: The circle's id on the server, which tells whether a new link opens the same circle.
    id_there: str | None = None
    #: Kept until the new link is known to open the same circle, or a person accepts another. `known` is of this one.
    former_link: str | None = None
    #: A `Trouble`, and the cause in words where one was given.
    trouble: str | None = None
    why: str = ""


class PlayerRow(Table, table=True):
    __tablename__ = "players"
    __table_args__ = (UniqueConstraint("circle_id", "name_key"),)

    circle_id: str = Field(foreign_key="circles.id", ondelete="CASCADE", primary_key=True)
    id: str = Field(default_factory=new_id, primary_key=True)
    name: str
    #: The name as it is compared. None once merged, which frees it, and while `settle_namesakes` has yet to run.
    name_key: str | None
    #: Stored changes keep the old id; it reads as this player, who is never a merged one.
    merged_into: str | None = None
    #: Merged only because another copy had a player of the same name, and nobody has acted on that yet.
    presumed: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    #: The name as it was given, where `name` has a number added to tell two players apart.
    own_name: str | None = None


class CircleChangeRow(Table, table=True):
    """A `CircleChange`. Never updated, and deleted only with its circle."""

    __tablename__ = "circle_changes"
    __table_args__ = (Index(None, "circle_id", "subject"), Index(None, "circle_id", "clock"))

    circle_id: str = Field(foreign_key="circles.id", ondelete="CASCADE", primary_key=True)
    id: str = Field(primary_key=True)
    clock: int = Field(sa_type=BigInteger)
    kind: str
    subject: str
    at: datetime | None = None
    facts: dict[str, Any] = Field(sa_type=JSON)


class GameRow(Table, table=True):
    __tablename__ = "games"
    __table_args__ = (UniqueConstraint("circle_id", "origin"), Index(None, "circle_id", "started_at"))

    id: str = Field(primary_key=True)
    circle_id: str = Field(foreign_key="circles.id", ondelete="CASCADE")
    #: The id that the game was born with. It travels in exports, so an import can tell a game that it has.
    origin: str
    #: What the origin says of the game. `OriginFacts` in `store/games/origins.py` describes these four.
    from_paper: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    tournament_key: str | None = None
    seating_key: str | None = None
    number_at_table: int | None = None
    #: Shared by a game and its rematches.
    series_id: str = Field(index=True)
    rematch_id: str | None = None
    #: In a rematch, the id of the last change that the app itself made, to follow a correction to the game before.
    followed_tip: str | None = None
    #: Set for a game at one of a tournament's tables.
    tournament_id: str | None = None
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
    #: How many versions it has that do not count, and whether a person has yet to choose.
    other_versions: int = Field(default=0, sa_column_kwargs={"server_default": "0"})
    contested: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    #: An import has changed its players or the log about it, and has still to bring it into line.
    stale: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    #: Derived from the changes, for lists and statistics.
    summary: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)


#: A row of the next two tables belongs to a game or to a tournament. One of the two ids is therefore null, and since
#: a primary key cannot hold a null, unique constraints stand in for it.
_ONE_OWNER = "(game_id IS NULL) <> (tournament_id IS NULL)"


class ChangeRow(Table, table=True):
    """One change to a game or to a tournament, in the version that counts. It is never updated."""

    __tablename__ = "changes"
    __table_args__ = (
        CheckConstraint(_ONE_OWNER, name="ck_changes_one_owner"),
        UniqueConstraint("game_id", "version"),
        UniqueConstraint("tournament_id", "version"),
        UniqueConstraint("game_id", "token"),
        UniqueConstraint("game_id", "id"),
    )
    __mapper_args__ = {"primary_key": ("game_id", "tournament_id", "version")}

    game_id: str | None = Field(default=None, foreign_key="games.id", ondelete="CASCADE")
    tournament_id: str | None = Field(default=None, foreign_key="tournaments.id", ondelete="CASCADE")
    #: Counts the changes from 1.
    version: int
    #: The same in every copy. It travels in exports.
    id: str
    #: Chosen by the client, so that a retry is recognised.
    token: str
    at: datetime
    body: dict[str, Any] = Field(sa_type=JSON)


class VersionRow(Table, table=True):
    """A rival version: a way that a game or a tournament went in another copy. It is kept whole but does not count."""

    __tablename__ = "versions"
    __table_args__ = (
        CheckConstraint(_ONE_OWNER, name="ck_versions_one_owner"),
        UniqueConstraint("game_id", "tip"),
        UniqueConstraint("tournament_id", "tip"),
    )
    __mapper_args__ = {"primary_key": ("game_id", "tournament_id", "tip")}

    game_id: str | None = Field(default=None, foreign_key="games.id", ondelete="CASCADE")
    tournament_id: str | None = Field(default=None, foreign_key="tournaments.id", ondelete="CASCADE")
    #: The id of its last change.
    tip: str
    #: As `LogVersion.as_json` gives it.
    changes: dict[str, Any] = Field(sa_type=JSON)


class MarkRow(Table, table=True):
    """A `Mark`. Exports leave these out: what counts is in the rounds."""

    __tablename__ = "marks"

    game_id: str = Field(foreign_key="games.id", ondelete="CASCADE", primary_key=True)
    token: str = Field(primary_key=True)
    #: In the order in which they arrived.
    position: int
    deal: int
    side: str
    withdrawn: bool = False
    late: bool = False


class TournamentRow(Table, table=True):
    __tablename__ = "tournaments"
    __table_args__ = (UniqueConstraint("circle_id", "origin"),)

    id: str = Field(primary_key=True)
    circle_id: str = Field(foreign_key="circles.id", ondelete="CASCADE")
    #: As for a game.
    origin: str
    version: int = 0
    #: Drawn anew by each of its changes, and when one of its games begins, ends or has its result corrected.
    stamp: str = Field(default_factory=new_id)
    started_at: datetime = Field(default_factory=now)
    updated_at: datetime = Field(default_factory=now)
    deleted_at: datetime | None = None
    #: How many versions it has that do not count, and whether a person has yet to choose.
    other_versions: int = Field(default=0, sa_column_kwargs={"server_default": "0"})
    contested: bool = False
    #: An import has changed it, its players or the log about it, and has still to bring its games into line.
    stale: bool = False
    #: These three are derived from its changes and games, for lists and for the tables' links.
    name: str
    rounds: int = 0
    finished: bool = False
    #: The fields of `Announced`, in `store/tournaments/announced.py`. None until an upgrade has worked them out.
    announced: dict[str, Any] | None = Field(default_factory=dict, sa_type=JSON)
    #: Its `is_closed`, for the tables' links.
    closed: bool = Field(default=False, sa_column_kwargs={"server_default": false()})


class SeatingRow(Table, table=True):
    """One table of one round, and the series that holds its games."""

    __tablename__ = "seatings"

    tournament_id: str = Field(foreign_key="tournaments.id", ondelete="CASCADE", primary_key=True)
    seating_id: str = Field(primary_key=True)
    series_id: str = Field(unique=True)
    round: int
    number: int
