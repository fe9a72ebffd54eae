"""Consistent copies of an SQLite database, made while it is in use."""

import os
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path, PurePath
from urllib.parse import quote

from companion.store.database.connections import LOCK_WAIT_SECONDS, Database
from companion.store.database.partial_copies import draft_in
from companion.store.database.tables import now


class UnusableDatabase(Exception):
    """The database cannot be opened, copied or upgraded, and was left as it was. The message is for an admin."""


def file_of(database: Database) -> Path | None:
    """The path of an SQLite database's file, or None for any other database."""
    name = database.engine.url.database
    return Path(name) if database.is_sqlite and name and name != ":memory:" else None


def free_name(path: Path, reason: str, folder: Path | None = None) -> Path:
    """A path for a new backup of the database at `path`, named after the time and the reason."""
    stem = (folder or path.parent / "backups") / f"{now():%Y%m%d-%H%M%S}-{reason}"
    names = (stem.with_name(f"{stem.name}{f'-{n}' if n > 1 else ''}.db") for n in count(1))
    return next(name for name in names if not name.exists())


def open_file(path: Path, wait: float = LOCK_WAIT_SECONDS) -> sqlite3.Connection:
    """Connect to an existing SQLite file. Unlike a plain connection, this creates no file where there is none."""
    connection = sqlite3.connect(f"{uri_of(path.resolve())}?mode=rw", uri=True, timeout=wait, isolation_level=None)
    connection.execute("PRAGMA fullfsync = ON")
    return connection


def uri_of(path: PurePath) -> str:
    """The `file:` URI of a path, for SQLite.

    `Path.as_uri` would turn the server in a Windows network path into a host, which SQLite refuses.
    """
    text = path.as_posix()
    return f"file://{'' if text.startswith('/') else '/'}{quote(os.fsencode(text), safe='/:')}"


def copy_file(path: Path, to: Path) -> None:
    """Copy an SQLite database that may be in use, and check the copy."""
    try:
        with closing(open_file(path)) as source:
            copy_open(source, to, check=True)
    except (OSError, sqlite3.Error) as error:
        raise UnusableDatabase(f"{path} could not be copied to {to}: {cause_of(error)}.") from error


def copy_open(source: sqlite3.Connection, to: Path, *, check: bool) -> None:
    """Copy an open database. The copy appears whole or not at all, and only its owner can read it."""
    to.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with draft_in(to.parent) as draft:
        with closing(open_file(draft)) as copy:
            source.backup(copy)
            if check:
                copy.execute("PRAGMA journal_mode = DELETE")
                check_whole(copy)
        draft.replace(to)


def check_whole(connection: sqlite3.Connection) -> None:
    """Raise `sqlite3.DatabaseError` if the database is damaged."""
    if connection.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise sqlite3.DatabaseError("the database is damaged")


def cause_of(error: Exception) -> str:
    """An error's cause in words, without its number or path."""
    return error.strerror if isinstance(error, OSError) and error.strerror else str(error)
