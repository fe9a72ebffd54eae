"""Brings a database to this release's format, at every start."""

import logging
import sqlite3
import time
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection
from sqlalchemy.exc import DatabaseError, OperationalError

from companion.store.backup import UnusableDatabase, copy_file, file_of, free_name
from companion.store.database import LOCK_WAIT_SECONDS, Database

__all__ = ["UnusableDatabase", "known_formats", "migrate"]

_POSTGRES_LOCK = 8040
_log = logging.getLogger(__name__)


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    return config


def known_formats() -> list[str]:
    """Newest first."""
    return [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]


def migrate(database: Database, revision: str = "head") -> None:
    known = known_formats()
    wanted = known[0] if revision == "head" else revision
    try:
        with database.engine.connect() as connection:
            current = _format_of(connection, known)
            if database.is_sqlite:
                _use_wal(connection)
            if current == wanted:
                return
            if database.is_sqlite:
                _upgrade_sqlite(database, connection, known, wanted)
            else:
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_POSTGRES_LOCK})")
                _upgrade(connection, wanted)
                connection.commit()
    except DatabaseError as error:
        if getattr(error.orig, "sqlite_errorcode", None) not in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
            raise
        raise UnusableDatabase(
            f"{file_of(database)} cannot be read ({error.orig}). Bring back a backup with: companion restore FILE"
        ) from error


def _format_of(connection: Connection, known: list[str]) -> str | None:
    current = MigrationContext.configure(connection).get_current_revision()
    if current is not None and current not in known:
        raise UnusableDatabase(f"The database comes from a newer release (format {current}). Update the app.")
    return current


def _use_wal(connection: Connection) -> None:
    """SQLite does not wait for the lock that this needs, and several processes may be starting together."""
    deadline = time.monotonic() + LOCK_WAIT_SECONDS
    while True:
        try:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL").close()
            return
        except OperationalError as error:
            if getattr(error.orig, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.05)


def _upgrade(connection: Connection, revision: str) -> None:
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, revision)


def _upgrade_sqlite(database: Database, connection: Connection, known: list[str], revision: str) -> None:
    # A batch migration drops and rebuilds tables; with foreign keys on, that deletes their children.
    connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
    try:
        database.begin_write(connection)
        # Under the lock, so the copy misses no round, and of several starting processes only the first makes one.
        current = _format_of(connection, known)
        if current not in (None, revision) and (path := file_of(database)):
            copy_file(path, kept := free_name(path, f"before-format-{revision}"))
            _log.warning("Upgrading the database from format %s to %s. The old one is in %s", current, revision, kept)
        _upgrade(connection, revision)
        if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise UnusableDatabase("The migration would have left rows without their parents, so it was not made.")
        connection.commit()
    finally:
        connection.rollback()
        connection.exec_driver_sql("PRAGMA foreign_keys = ON")
