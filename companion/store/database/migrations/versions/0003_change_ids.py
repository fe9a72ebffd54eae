"""Every change gets a lasting id. The column `target` is left empty, since format 0012 drops it."""

import sqlalchemy as sa
from alembic import op
from sqlmodel import col, select, update

from companion.store.database.tables import ChangeRow, GameRow
from companion.store.log.change_ids import derived_ids

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("changes", sa.Column("id", sa.String()))
    op.add_column("changes", sa.Column("target", sa.String()))
    connection = op.get_bind()
    for game_id, origin in connection.execute(select(GameRow.id, GameRow.origin)).all():
        _give_ids(connection, game_id, origin)
    with op.batch_alter_table("changes") as changes:
        changes.alter_column("id", existing_type=sa.String(), nullable=False)
        changes.create_unique_constraint("uq_changes_game_id_id", ["game_id", "id"])


def _give_ids(connection: sa.Connection, game_id: str, origin: str) -> None:
    of_game, version = col(ChangeRow.game_id) == game_id, col(ChangeRow.version)
    rows = connection.execute(select(version, col(ChangeRow.body), ChangeRow.at).where(of_game).order_by(version))
    versions, bodies, times = zip(*rows, strict=True)
    named = zip(versions, derived_ids(origin, bodies, times), strict=True)
    connection.execute(
        update(ChangeRow).where(of_game, version == sa.bindparam("place")),
        [{"place": place, "id": change_id} for place, change_id in named],
    )
