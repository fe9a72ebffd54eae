"""One log for games and tournaments, and columns for what a game's origin and its tokens used to say."""

import re
from itertools import groupby, takewhile

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

_TABLE_ORIGIN = re.compile(r"table-([0-9a-f]{14})-([0-9a-f]{14})-(?!0000)([0-9]{4})")
_FOLLOWS = "follows-"


def upgrade() -> None:
    _open_to_tournaments("changes", "version", unused=["target"])
    _open_to_tournaments("versions", "tip", unused=[])
    op.execute(
        "INSERT INTO changes (tournament_id, version, id, token, at, body) "
        "SELECT tournament_id, version, id, token, at, body FROM tournament_changes"
    )
    op.drop_table("tournament_changes")
    op.add_column("tournaments", sa.Column("other_versions", sa.Integer(), nullable=False, server_default="0"))
    _move_rival_tournaments(op.get_bind())
    with op.batch_alter_table("tournaments") as tournaments:
        tournaments.drop_column("others")

    op.add_column("games", sa.Column("from_paper", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("games", sa.Column("number_at_table", sa.Integer()))
    for name in ("tournament_key", "seating_key", "followed_tip"):
        op.add_column("games", sa.Column(name, sa.String()))
    _read_origins(op.get_bind())
    _read_tokens(op.get_bind())


def _open_to_tournaments(table: str, key: str, unused: list[str]) -> None:
    with op.batch_alter_table(table) as batch:
        batch.drop_constraint(f"pk_{table}", type_="primary")
        batch.alter_column("game_id", existing_type=sa.String(), nullable=True)
        batch.add_column(sa.Column("tournament_id", sa.String()))
        batch.create_foreign_key(
            f"fk_{table}_tournament_id", "tournaments", ["tournament_id"], ["id"], ondelete="CASCADE"
        )
        batch.create_check_constraint(f"ck_{table}_one_owner", "(game_id IS NULL) <> (tournament_id IS NULL)")
        for owner in ("game_id", "tournament_id"):
            batch.create_unique_constraint(f"uq_{table}_{owner}_{key}", [owner, key])
        for column in unused:
            batch.drop_column(column)


def _move_rival_tournaments(connection: sa.Connection) -> None:
    tournaments = sa.table("tournaments", sa.column("id"), sa.column("others", sa.JSON), sa.column("other_versions"))
    versions = sa.table("versions", sa.column("tournament_id"), sa.column("tip"), sa.column("changes", sa.JSON))
    # One at a time, since each may have megabytes of versions.
    for tournament_id in connection.scalars(sa.select(tournaments.c.id)).all():
        this_one = tournaments.c.id == tournament_id
        if rivals := connection.scalar(sa.select(tournaments.c.others).where(this_one)):
            rows = [{"tournament_id": tournament_id, "tip": each["change_ids"][-1], "changes": each} for each in rivals]
            connection.execute(sa.insert(versions), rows)
            connection.execute(sa.update(tournaments).where(this_one).values(other_versions=len(rivals)))


def _read_origins(connection: sa.Connection) -> None:
    columns = "id", "origin", "from_paper", "tournament_key", "seating_key", "number_at_table"
    games = sa.table("games", *map(sa.column, columns))
    for game_id, origin in connection.execute(sa.select(games.c.id, games.c.origin)).all():
        game = sa.update(games).where(games.c.id == game_id)
        if origin.startswith("paper-"):
            connection.execute(game.values(from_paper=True))
        elif found := _TABLE_ORIGIN.fullmatch(origin):
            connection.execute(
                game.values(tournament_key=found[1], seating_key=found[2], number_at_table=int(found[3]))
            )


def _read_tokens(connection: sa.Connection) -> None:
    """Note how far each rematch was changed only by the app, whose tokens had a prefix of their own."""
    games = sa.table("games", sa.column("id"), sa.column("followed_tip"))
    changes = sa.table("changes", *map(sa.column, ("game_id", "version", "id", "token")))
    followers = sa.select(changes.c.game_id).where(changes.c.version == 2, changes.c.token.startswith(_FOLLOWS))
    query = sa.select(changes).where(changes.c.game_id.in_(followers), changes.c.version > 1)
    rows = connection.execute(query.order_by(changes.c.game_id, changes.c.version)).all()
    for game_id, later in groupby(rows, key=lambda row: row.game_id):
        if followed := list(takewhile(lambda row: row.token.startswith(_FOLLOWS), later)):
            connection.execute(sa.update(games).where(games.c.id == game_id).values(followed_tip=followed[-1].id))
