"""Links that were sent from a database of format 0008. Never rewrite the dump: release 1.1.0 wrote it."""

from contextlib import closing
from pathlib import Path

from companion.settings import Settings
from companion.store.games.access import access_to
from companion.store.problems import NotFound
from companion.web import create_app
from tests.support.dumps import restored


def role_in(database, game, key):
    with database.engine.connect() as connection:
        try:
            return access_to(connection, game, [key]).role
        except NotFound:
            return None


def test_each_link_opens_what_it_did_and_nothing_else(tmp_path):
    tables_first = "SELECT id FROM games LEFT JOIN seatings USING (series_id) ORDER BY number NULLS LAST"
    with restored(Path(__file__).with_name("links-0008.sql"), tmp_path) as connection:
        keys = dict(connection.execute("SELECT role, key FROM links"))
        games = [game for (game,) in connection.execute(tables_first)]
    with closing(create_app(Settings(tmp_path)).extensions["database"]) as database:
        assert {link: [role_in(database, game, key) for game in games] for link, key in keys.items()} == {
            "circle": ["circle", "circle", "circle"],
            "read": ["read", "read", "read"],
            "score": ["score", None, None],
            "watch": ["watch", None, None],
            "follow": ["watch", "watch", None],
            "table": [None, "score", None],
        }
