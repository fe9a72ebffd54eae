"""Puts a backup in the place of the database, for `companion restore`."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from companion.store.database.backup import (
    UnusableDatabase,
    cause_of,
    check_whole,
    copy_open,
    file_of,
    free_name,
    open_file,
)
from companion.store.database.connections import Database
from companion.store.database.migrate import FORMATS
from companion.store.database.partial_copies import draft_in
from companion.store.database.private_files import keep_private


def restore(database: Database, backup: Path) -> Path | None:
    """Replace the database with `backup`, and return the path where the old database is kept, if there was one.

    A backup in an older format is upgraded at the next start.
    """
    path = file_of(database)
    if path is None:
        raise UnusableDatabase(
            "Only an SQLite file is restored here. For PostgreSQL, run: "
            "pg_restore --clean --if-exists --no-owner -1 -d DATABASE FILE"
        )
    database.close()
    try:
        if path.exists() and backup.samefile(path):
            raise UnusableDatabase(f"{backup} is the database itself, not a backup of it.")
        with draft_in(path.parent) as draft:
            _copy_checked(backup, draft)
            kept = _replace(path, draft)
        keep_private(path)
        return kept
    except (OSError, sqlite3.Error) as error:
        raise UnusableDatabase(f"{backup} could not be restored: {cause_of(error)}.") from error


def _copy_checked(backup: Path, draft: Path) -> None:
    """Copy the backup to `draft`, and check that it is a whole database that this release can read.

    Only the draft is opened, so a backup on a read-only disk will do and is never altered.
    """
    shutil.copyfile(backup, draft)
    # A database that was copied by hand, or set aside as damaged, may have its latest rounds in this file.
    if (log := Path(f"{backup}-wal")).exists():
        shutil.copyfile(log, f"{draft}-wal")
    with closing(open_file(draft)) as copy:
        check_whole(copy)
        tables = {name for (name,) in copy.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        found = "alembic_version" in tables and copy.execute("SELECT version_num FROM alembic_version").fetchone()
        if found and found[0] not in FORMATS:
            raise UnusableDatabase(f"{backup} comes from a newer release (format {found[0]}). Update the app.")
        if not found or not {"circles", "games", "changes"} <= tables:
            raise UnusableDatabase(f"{backup} is not a backup of this app.")
        if copy.execute("PRAGMA foreign_key_check").fetchone():
            raise sqlite3.DatabaseError("some of its rows have lost their parents")
        copy.execute("PRAGMA journal_mode = DELETE")


def _replace(path: Path, draft: Path) -> Path | None:
    """Set the database at `path` aside and put the draft in its place. Return where the old one went, if anywhere."""
    kept = free_name(path, "before-restore")
    if not path.exists() or not path.stat().st_size:
        _swap_files(path, draft, kept)
        return None
    try:
        with closing(open_file(path, wait=0.5)) as live, closing(open_file(draft)) as source:
            # Any other open connection prevents this lock, and once taken it keeps a starting server out until the end.
            live.execute("PRAGMA locking_mode = EXCLUSIVE")
            live.execute("BEGIN EXCLUSIVE")
            live.execute("COMMIT")
            copy_open(live, kept, check=False)
            source.backup(live)
    except sqlite3.DatabaseError as error:
        fault = error.sqlite_errorcode & 0xFF
        if fault == sqlite3.SQLITE_BUSY:
            raise UnusableDatabase("The database is in use. Stop the server, then restore.") from error
        if fault not in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
            raise
        _swap_files(path, draft, kept)
    return kept


def _swap_files(path: Path, draft: Path, kept: Path) -> None:
    """Replace a database that is missing or cannot be opened, by moving files.

    The old database's log is moved away too, or SQLite would apply it to the new one.
    """
    for ending in ("-wal", "-shm", "-journal", ""):
        if (old := Path(f"{path}{ending}")).exists():
            kept.parent.mkdir(mode=0o700, exist_ok=True)
            old.replace(f"{kept}{ending}")
    draft.replace(path)
