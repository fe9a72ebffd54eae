"""A backup, asked for by whoever runs the server."""

from pathlib import Path

from companion.store.database.backup import UnusableDatabase, copy_file, file_of, free_name
from companion.store.database.connections import Database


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
