"""The record book: who appears in which game, and checkpoints of the statistics. Format 0004 fills it in."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _text(name: str) -> sa.Column[str]:
    return sa.Column(name, sa.String(), nullable=False)


def upgrade() -> None:
    op.create_index("ix_games_history", "games", ["circle_id", "deleted_at", "started_at", "origin"])
    op.create_index("ix_games_history_by_game", "games", ["circle_id", "game", "deleted_at", "started_at", "origin"])
    op.create_table(
        "appearances",
        _text("game_id"),
        _text("player_id"),
        _text("circle_id"),
        sa.Column("seated", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("game_id", "player_id", name="pk_appearances"),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_appearances_game_id", ondelete="CASCADE"),
    )
    op.create_index("ix_appearances_player", "appearances", ["circle_id", "player_id", "seated", "game_id"])
    op.create_table(
        "checkpoints",
        _text("circle_id"),
        _text("game"),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=False),
        _text("origin"),
        _text("book"),
        sa.PrimaryKeyConstraint("circle_id", "game", "position", name="pk_checkpoints"),
        sa.ForeignKeyConstraint(["circle_id"], ["circles.id"], name="fk_checkpoints_circle_id", ondelete="CASCADE"),
    )
