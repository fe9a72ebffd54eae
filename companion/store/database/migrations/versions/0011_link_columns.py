"""Columns for a link's tournament, its table and whether it is suspended. They were all packed into `series_id`."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

_SUSPENDED = "suspended:"


def upgrade() -> None:
    for table in ("links", "shut_links"):
        op.add_column(table, sa.Column("tournament_id", sa.String(), nullable=False, server_default=""))
        op.add_column(table, sa.Column("table_number", sa.Integer(), nullable=False, server_default="0"))
        op.add_column(table, sa.Column("suspended", sa.Boolean(), nullable=False, server_default=sa.false()))
    with op.batch_alter_table("links") as links:
        links.drop_constraint("uq_links_circle_id_series_id_role", type_="unique")
        links.create_unique_constraint(
            "uq_links_one_each", ["circle_id", "series_id", "role", "tournament_id", "table_number", "suspended"]
        )
    for table in ("links", "shut_links"):
        _unpack(op.get_bind(), table)


def _unpack(connection: sa.Connection, name: str) -> None:
    columns = ("key", "role", "series_id", "tournament_id", "table_number", "suspended")
    links = sa.table(name, *map(sa.column, columns))
    for key, role, packed in connection.execute(sa.select(links.c.key, links.c.role, links.c.series_id)).all():
        link = sa.update(links).where(links.c.key == key)
        if role in ("follow", "table"):
            tournament_id, _, number = packed.partition("/")
            connection.execute(link.values(series_id="", tournament_id=tournament_id, table_number=int(number or 0)))
        elif packed.startswith(_SUSPENDED):
            connection.execute(link.values(series_id=packed.removeprefix(_SUSPENDED), suspended=True))
