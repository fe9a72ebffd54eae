"""Circles, links, players, games and their changes."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _text(name: str, nullable: bool = False) -> sa.Column[str]:
    return sa.Column(name, sa.String(), nullable=nullable)


def _in_circle(table: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(["circle_id"], ["circles.id"], name=f"fk_{table}_circle_id", ondelete="CASCADE")


def upgrade() -> None:
    op.create_table(
        "circles",
        _text("id"),
        sa.Column("home", sa.Boolean(), nullable=False),
        _text("stamp"),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_circles"),
    )
    op.create_table(
        "links",
        _text("key"),
        _text("circle_id"),
        _text("series_id"),
        _text("role"),
        sa.PrimaryKeyConstraint("key", name="pk_links"),
        sa.UniqueConstraint("circle_id", "series_id", "role", name="uq_links_circle_id_series_id_role"),
        _in_circle("links"),
    )
    op.create_table(
        "players",
        _text("circle_id"),
        _text("id"),
        _text("name"),
        _text("name_key", nullable=True),
        _text("merged_into", nullable=True),
        sa.PrimaryKeyConstraint("circle_id", "id", name="pk_players"),
        sa.UniqueConstraint("circle_id", "name_key", name="uq_players_circle_id_name_key"),
        _in_circle("players"),
    )
    op.create_table(
        "games",
        _text("id"),
        _text("circle_id"),
        _text("origin"),
        _text("series_id"),
        _text("rematch_id", nullable=True),
        _text("game"),
        sa.Column("version", sa.Integer(), nullable=False),
        _text("stamp"),
        sa.Column("started_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("updated_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("deleted_at", sa.DateTime(timezone=True), nullable=True),
        sa.Column("finished", sa.Boolean(), nullable=False),
        sa.Column("simulated", sa.Boolean(), nullable=False),
        sa.Column("summary", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_games"),
        sa.UniqueConstraint("circle_id", "origin", name="uq_games_circle_id_origin"),
        _in_circle("games"),
    )
    op.create_index("ix_games_circle_id_started_at", "games", ["circle_id", "started_at"])
    op.create_index("ix_games_series_id", "games", ["series_id"])
    op.create_table(
        "changes",
        _text("game_id"),
        sa.Column("version", sa.Integer(), nullable=False),
        _text("token"),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("body", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("game_id", "version", name="pk_changes"),
        sa.UniqueConstraint("game_id", "token", name="uq_changes_game_id_token"),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_changes_game_id", ondelete="CASCADE"),
    )
