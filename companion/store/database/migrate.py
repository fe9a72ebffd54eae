"""Brings a database to the current format, at every start."""

import logging
import sqlite3
import sys
import time
from pathlib import Path

from sqlalchemy import Connection, inspect
from sqlalchemy.exc import DatabaseError, OperationalError

from companion.store.database.backup import UnusableDatabase, copy_file, file_of, free_name
from companion.store.database.connections import LOCK_WAIT_SECONDS, Database
from companion.store.database.private_files import keep_private

__all__ = ["FORMATS", "UnusableDatabase", "migrate"]

#: The revisions in `migrations/versions`, newest first. Listed here so that most starts need not load Alembic.
FORMATS = tuple(f"{number:04}" for number in range(14, 0, -1))
MIGRATIONS = Path(__file__).with_name("migrations")

#: Any number will do, as long as every process takes the same advisory lock before it migrates.
_POSTGRES_LOCK = 8040
_log = logging.getLogger(__name__)


def migrate(database: Database, revision: str = "head") -> None:
    """Create or upgrade the database. An SQLite file is backed up before it is upgraded."""
    wanted = FORMATS[0] if revision == "head" else revision
    if path := file_of(database):
        keep_private(path)
    try:
        with database.engine.connect() as connection:
            current = _format_of(connection)
            # In a phone, only the database's own file is stored, so every commit must be in it.
            if database.is_sqlite and sys.platform != "emscripten":
                _use_wal(connection)
            if current == wanted:
                return
            if database.is_sqlite:
                _upgrade_sqlite(database, connection, wanted)
            else:
                if current is None:
                    _check_encoding(connection)
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_POSTGRES_LOCK})")
                _upgrade(connection, wanted)
                connection.commit()
    except DatabaseError as error:
        if getattr(error.orig, "sqlite_errorcode", None) not in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
            raise
        raise UnusableDatabase(
            f"{file_of(database)} cannot be read ({error.orig}). Bring back a backup with: companion restore FILE"
        ) from error


def _format_of(connection: Connection) -> str | None:
    """The database's format, or None if it is empty. A format from a later release is refused."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    rows = connection.exec_driver_sql("SELECT version_num FROM alembic_version").all()
    current: str | None = rows[0].version_num if rows else None
    if current is not None and current not in FORMATS:
        raise UnusableDatabase(f"The database comes from a newer release (format {current}). Update the app.")
    return current


def _check_encoding(connection: Connection) -> None:
    if (encoding := connection.exec_driver_sql("SHOW server_encoding").scalar()) != "UTF8":
        raise UnusableDatabase(
            f"The database is in {encoding}, which cannot hold every name. Make it again with: "
            "createdb --encoding UTF8 --locale C --template template0 --owner USER DATABASE"
        )


def _use_wal(connection: Connection) -> None:
    """Switch SQLite to its write-ahead log, which lets phones read during a write.

    SQLite does not wait for the lock that the switch needs, and several processes may be starting together.
    """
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
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    config.attributes["connection"] = connection
    command.upgrade(config, revision)


def _upgrade_sqlite(database: Database, connection: Connection, revision: str) -> None:
    # A batch migration drops and rebuilds tables; with foreign keys on, that deletes their children.
    connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
    try:
        database.begin_write(connection)
        # Under the lock, so the copy misses no round, and of several starting processes only the first makes one.
        current = _format_of(connection)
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
