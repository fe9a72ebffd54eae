"""The results that each tournament has announced, and whether its latest round is closed."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("tournaments", sa.Column("announced", sa.JSON(), nullable=True))
    op.add_column("tournaments", sa.Column("closed", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.execute("UPDATE tournaments SET closed = finished")
