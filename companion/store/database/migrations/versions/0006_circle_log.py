"""The circle's own log, derived from what is stored, and room for the versions of a game that do not count."""

import sqlalchemy as sa
from alembic import op
from sqlmodel import and_, col, select

from companion.store.circles.export_1 import UnloggedGame, derived_log
from companion.store.circles.log import add_to_log
from companion.store.database.tables import ChangeRow, CircleChangeRow, CircleRow, GameRow, PlayerRow

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "circle_changes",
        sa.Column("circle_id", sa.String(), nullable=False),
        sa.Column("id", sa.String(), nullable=False),
        sa.Column("clock", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column("at", CircleChangeRow.metadata.tables["circle_changes"].c.at.type),
        sa.Column("facts", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("circle_id", "id", name="pk_circle_changes"),
        sa.ForeignKeyConstraint(["circle_id"], ["circles.id"], name="fk_circle_changes_circle_id", ondelete="CASCADE"),
    )
    for column in ("subject", "clock"):
        op.create_index(f"ix_circle_changes_circle_id_{column}", "circle_changes", ["circle_id", column])
    op.create_table(
        "versions",
        sa.Column("game_id", sa.String(), nullable=False),
        sa.Column("tip", sa.String(), nullable=False),
        sa.Column("changes", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("game_id", "tip", name="pk_versions"),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_versions_game_id", ondelete="CASCADE"),
    )
    op.add_column("games", sa.Column("other_versions", sa.Integer(), nullable=False, server_default="0"))
    for table, flag in (("games", "contested"), ("games", "stale"), ("players", "presumed")):
        op.add_column(table, sa.Column(flag, sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("players", sa.Column("own_name", sa.String()))
    connection = op.get_bind()
    for circle_id, name in connection.execute(select(CircleRow.id, CircleRow.name)).all():
        _derive_log(connection, circle_id, name)


def _derive_log(connection: sa.Connection, circle_id: str, name: str) -> None:
    players = select(PlayerRow.id, PlayerRow.name, PlayerRow.merged_into).where(PlayerRow.circle_id == circle_id)
    columns = GameRow.origin, GameRow.version, ChangeRow.id, GameRow.deleted_at, GameRow.rematch_id
    is_last = and_(ChangeRow.game_id == GameRow.id, ChangeRow.version == GameRow.version)
    query = select(GameRow.id).add_columns(*map(col, columns)).join(ChangeRow, is_last)
    rows = connection.execute(query.where(col(GameRow.circle_id) == circle_id)).all()
    origins = {row[0]: row[1] for row in rows}
    games = [UnloggedGame(row[1], row[2], row[3], row[4], origins.get(row[5])) for row in rows]
    add_to_log(
        connection,
        circle_id,
        derived_log(name, [(each, called, into) for each, called, into in connection.execute(players)], games),
    )
