"""A circle can be named, and a game's summary tells its teams and its match."""

from collections import defaultdict

import sqlalchemy as sa
from alembic import op
from sqlmodel import col, delete, select, update

from companion.rules.games import GAMES
from companion.rules.sheet.fold import fold
from companion.store.database.derived_tables import AppearanceRow, CheckpointRow
from companion.store.database.ids import new_id
from companion.store.database.tables import ChangeRow, CircleRow, GameRow, PlayerRow
from companion.store.games.shapes import decode
from companion.store.games.summary import add_appearances, summarise

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("circles", sa.Column("name", sa.String(), nullable=False, server_default=""))
    _summarise_games(op.get_bind())


def _summarise_games(connection: sa.Connection) -> None:
    """Each column is named, since the tables do not yet have the later ones."""
    connection.execute(update(CircleRow).values(stamp=col(CircleRow.id) + new_id()))
    connection.execute(delete(CheckpointRow))
    connection.execute(delete(AppearanceRow))
    players = select(PlayerRow.circle_id, PlayerRow.id, PlayerRow.merged_into)
    today: dict[str, dict[str, str]] = defaultdict(dict)
    for circle_id, player_id, merged_into in connection.execute(players):
        today[circle_id][player_id] = merged_into or player_id
    for game_id, circle_id, game in connection.execute(select(GameRow.id, GameRow.circle_id, GameRow.game)).all():
        bodies = select(col(ChangeRow.body)).where(ChangeRow.game_id == game_id).order_by(col(ChangeRow.version))
        sheet = fold([decode(body, GAMES[game], today[circle_id].__getitem__) for body in connection.scalars(bodies)])
        summary = summarise(sheet)
        connection.execute(
            update(GameRow).where(col(GameRow.id) == game_id).values(summary=summary, finished=sheet.finished)
        )
        add_appearances(connection, circle_id, game_id, summary)
