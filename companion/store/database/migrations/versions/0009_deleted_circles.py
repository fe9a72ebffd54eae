"""Deleted circles, which wait with their links until they are brought back or erased."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("circles", sa.Column("deleted_at", sa.DateTime(timezone=True)))
    op.create_table(
        "shut_links",
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("circle_id", sa.String(), nullable=False),
        sa.Column("series_id", sa.String(), nullable=False),
        sa.Column("role", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_shut_links"),
        sa.ForeignKeyConstraint(["circle_id"], ["circles.id"], name="fk_shut_links_circle_id", ondelete="CASCADE"),
    )
    op.create_index("ix_shut_links_circle_id", "shut_links", ["circle_id"])
