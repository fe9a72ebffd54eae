"""Databases as a release left them, and as they stand."""

import sqlite3
from contextlib import closing, contextmanager

from sqlalchemy import MetaData, func, select

from companion.settings import Settings
from companion.web import create_app


@contextmanager
def restored(dump, folder):
    """Load a SQL dump into the folder's database, and yield a connection. The database keeps the dump's format."""
    with closing(sqlite3.connect(folder / "companion.db", isolation_level=None)) as connection:
        connection.executescript(dump.read_text("utf-8"))
        yield connection


def sheets_in(dump, folder):
    """Upgrade a dump of one circle, and return its games as the API gives them, oldest first."""
    with restored(dump, folder) as connection:
        [(key,)] = connection.execute("SELECT key FROM links WHERE role = 'circle'")
        games = connection.execute("SELECT id FROM games ORDER BY started_at").fetchall()
    app = create_app(Settings(folder))
    headers = {"Authorization": f"Bearer {key}"}
    with closing(app.extensions["database"]):
        return [app.test_client().get(f"/api/v1/games/{game}", headers=headers).json for (game,) in games]


def count_rows(database, table):
    with database.reading() as session:
        return session.scalar(select(func.count()).select_from(table))


def rows_in(database):
    """Count the rows of every table, by the table's name."""
    tables = MetaData()
    with database.engine.connect() as connection:
        tables.reflect(connection)
        return {name: connection.scalar(select(func.count()).select_from(each)) for name, each in tables.tables.items()}
