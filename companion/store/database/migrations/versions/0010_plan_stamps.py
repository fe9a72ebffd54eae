"""A second stamp for each circle, which scoring leaves alone."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("circles", sa.Column("plan_stamp", sa.String(), nullable=False, server_default=""))
