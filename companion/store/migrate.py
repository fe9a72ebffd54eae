"""Brings a database to this release's format, at every start."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from companion.store.database import Database

_POSTGRES_LOCK = 8040


class UnusableDatabase(Exception):
    """The database was left as it was. The message is for whoever runs the server."""


def migrate(database: Database, revision: str = "head") -> None:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    with database.engine.connect() as connection:
        current = MigrationContext.configure(connection).get_current_revision()
        if current is not None and current not in known:
            raise UnusableDatabase(f"The database comes from a newer release (format {current}). Update the app.")
        if database.is_sqlite:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        if current == known[0]:
            return
        config.attributes["connection"] = connection
        if database.is_sqlite:
            _upgrade_sqlite(database, connection, config, revision)
        else:
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_POSTGRES_LOCK})")
            command.upgrade(config, revision)
            connection.commit()


def _upgrade_sqlite(database: Database, connection: Connection, config: Config, revision: str) -> None:
    # A batch migration drops and rebuilds tables; with foreign keys on, that deletes their children.
    connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
    try:
        database.begin_write(connection)
        command.upgrade(config, revision)
        if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise UnusableDatabase("The migration would have left rows without their parents, so it was not made.")
        connection.commit()
    finally:
        connection.rollback()
        connection.exec_driver_sql("PRAGMA foreign_keys = ON")
