"""Ties: the server's circle that a phone's circle syncs with."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "ties",
        sa.Column("circle_id", sa.String(), nullable=False),
        sa.Column("address", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("known", sa.String()),
        sa.Column("id_there", sa.String()),
        sa.Column("former_link", sa.String()),
        sa.Column("trouble", sa.String()),
        sa.Column("why", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("circle_id", name="pk_ties"),
        sa.ForeignKeyConstraint(["circle_id"], ["circles.id"], name="fk_ties_circle_id", ondelete="CASCADE"),
    )
