"""A circle can be named, and a game's summary tells its teams and its match."""

import sqlalchemy as sa
from alembic import op

from companion.store.games.summary import rebuild_summaries

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("circles", sa.Column("name", sa.String(), nullable=False, server_default=""))
    rebuild_summaries(op.get_bind())
