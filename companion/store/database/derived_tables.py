"""Tables that hold nothing of their own: `rebuild_summaries` can make them again from the changes."""

from datetime import datetime

from sqlalchemy import Index
from sqlmodel import Field, col

from companion.store.database.tables import GameRow, Table

Index("ix_games_history", col(GameRow.circle_id), col(GameRow.deleted_at), col(GameRow.started_at), col(GameRow.origin))
Index(
    "ix_games_history_by_game",
    col(GameRow.circle_id),
    col(GameRow.game),
    col(GameRow.deleted_at),
    col(GameRow.started_at),
    col(GameRow.origin),
)


class AppearanceRow(Table, table=True):
    """A player, never a merged one, who is named in some change of a game."""

    __tablename__ = "appearances"
    __table_args__ = (Index("ix_appearances_player", "circle_id", "player_id", "seated", "game_id"),)

    game_id: str = Field(foreign_key="games.id", ondelete="CASCADE", primary_key=True)
    player_id: str = Field(primary_key=True)
    circle_id: str
    #: False for someone whose seat has gone to another, or whose joining was undone.
    seated: bool


class CheckpointRow(Table, table=True):
    """The statistics as they stood after some game, so that only later games have to be gone over."""

    __tablename__ = "checkpoints"

    circle_id: str = Field(foreign_key="circles.id", ondelete="CASCADE", primary_key=True)
    #: The `key` of a `GameKind`.
    game: str = Field(primary_key=True)
    #: How many finished games it has gone over.
    position: int = Field(primary_key=True)
    #: The last of them, by the two columns that put games in order.
    started_at: datetime
    origin: str
    book: str
