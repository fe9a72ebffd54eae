"""Consistent copies of an SQLite database, made while it is in use."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path

from companion.store.database import LOCK_WAIT_SECONDS, Database
from companion.store.tables import now


class UnusableDatabase(Exception):
    """The database was left as it was. The message is for whoever runs the server."""


def file_of(database: Database) -> Path | None:
    name = database.engine.url.database
    return Path(name) if database.is_sqlite and name and name != ":memory:" else None


def check_exists(database: Database) -> None:
    if (path := file_of(database)) and not path.is_file():
        raise UnusableDatabase(f"There is no database at {path}. Is --data-dir right?")


def back_up(database: Database, to: Path | None = None) -> Path:
    """Copy to a new file, to a folder, or by default to `backups` beside the database."""
    path = file_of(database)
    if path is None:
        raise UnusableDatabase("Only an SQLite file is copied here. For PostgreSQL, run: pg_dump -Fc -f FILE DATABASE")
    check_exists(database)
    if to is None or to.is_dir():
        to = free_name(path, "backup", to)
    elif to.exists():
        raise UnusableDatabase(f"{to} exists already, and a backup never replaces a file. Choose another name.")
    copy_file(path, to)
    return to


def free_name(path: Path, reason: str, folder: Path | None = None) -> Path:
    stem = (folder or path.parent / "backups") / f"{now():%Y%m%d-%H%M%S}-{reason}"
    names = (stem.with_name(f"{stem.name}{f'-{n}' if n > 1 else ''}.db") for n in count(1))
    return next(name for name in names if not name.exists())


def open_file(path: Path, wait: float = LOCK_WAIT_SECONDS) -> sqlite3.Connection:
    """Unlike a plain connection, this creates no file where there is none."""
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, timeout=wait, isolation_level=None)


def copy_file(path: Path, to: Path) -> None:
    try:
        with closing(open_file(path)) as source:
            copy_open(source, to, check=True)
    except (OSError, sqlite3.Error) as error:
        raise UnusableDatabase(f"{path} could not be copied to {to}: {cause_of(error)}.") from error


def copy_open(source: sqlite3.Connection, to: Path, *, check: bool) -> None:
    """The copy appears whole or not at all, as one file that only its owner can read: it holds every key."""
    to.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with draft_in(to.parent) as draft:
        with closing(open_file(draft)) as copy:
            source.backup(copy)
            if check:
                copy.execute("PRAGMA journal_mode = DELETE")
                check_whole(copy)
        draft.replace(to)


def check_whole(connection: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise sqlite3.DatabaseError("the database is damaged")


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    handle, name = tempfile.mkstemp(dir=folder, prefix=".draft-")
    os.close(handle)
    try:
        yield Path(name)
    finally:
        for ending in ("", "-wal", "-shm", "-journal"):
            Path(name + ending).unlink(missing_ok=True)


def cause_of(error: Exception) -> str:
    return error.strerror if isinstance(error, OSError) and error.strerror else str(error)
