"""Makes the backup that `companion backup` asks for."""

from pathlib import Path

from companion.store.database.backup import UnusableDatabase, copy_file, file_of, free_name
from companion.store.database.connections import Database


def check_exists(database: Database) -> None:
    """Raise `UnusableDatabase` if the database is an SQLite file that does not exist."""
    if (path := file_of(database)) and not path.is_file():
        raise UnusableDatabase(f"There is no database at {path}. Is --data-dir right?")


def back_up(database: Database, to: Path | None = None) -> Path:
    """Copy the database and return the copy's path. `to` is a new file or a folder, by default `backups`."""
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
