"""The results that each tournament has announced."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("tournaments", sa.Column("announced", sa.JSON(), nullable=False, server_default="{}"))
