"""Names and titles are compared without regard to the kind of apostrophe.

Whether two players who now have one name are one person depends on their games, which only the app can read. Both are
left without a key here, and `settle_namesakes` in `actions/upgrading.py` finds them by that.
"""

import re
from collections import defaultdict
from secrets import token_hex

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

#: As in `name_key` when this was written. That step is its last, so a new key follows from the old one.
_APOSTROPHE = re.compile("[`\u02b9\u02bb-\u02bd\u02ca\u02cb\u2018\u2019\u201b\u2032\u2035\ua78c]| \u0301")


def upgrade() -> None:
    connection = op.get_bind()
    _rekey_players(connection)
    circles = sa.table("circles", sa.column("id"), sa.column("stamp"))
    checkpoints = sa.table("checkpoints", sa.column("circle_id"))
    for circle_id in _rekey_titles(connection):
        connection.execute(sa.delete(checkpoints).where(checkpoints.c.circle_id == circle_id))
        connection.execute(sa.update(circles).where(circles.c.id == circle_id).values(stamp=token_hex(8)))


def _rekey_players(connection: sa.Connection) -> None:
    players = sa.table("players", *map(sa.column, ("circle_id", "id", "name_key")))
    namesakes = defaultdict(list)
    for row in connection.execute(sa.select(players).where(players.c.name_key.is_not(None))).all():
        namesakes[row.circle_id, _APOSTROPHE.sub("'", row.name_key)].append(row)
    for (circle_id, shared), rows in namesakes.items():
        key = shared if len(rows) == 1 else None
        for row in rows:
            if row.name_key != key:
                player = sa.update(players).where(players.c.circle_id == circle_id, players.c.id == row.id)
                connection.execute(player.values(name_key=key))


def _rekey_titles(connection: sa.Connection) -> set[str]:
    """Returns the circles in which a title got a new key."""
    games = sa.table("games", sa.column("id"), sa.column("circle_id"), sa.column("summary", sa.JSON))
    title_key = games.c.summary["title_key"].as_string()
    titled = sa.select(games.c.id, games.c.circle_id, title_key).where(title_key.is_not(None))
    changed = set()
    for game_id, circle_id, old in connection.execute(titled).all():
        if (key := _APOSTROPHE.sub("'", old)) != old:
            this_one = games.c.id == game_id
            summary = connection.execute(sa.select(games.c.summary).where(this_one)).scalar_one()
            connection.execute(sa.update(games).where(this_one).values(summary={**summary, "title_key": key}))
            changed.add(circle_id)
    return changed
