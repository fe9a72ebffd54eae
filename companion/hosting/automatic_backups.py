"""Makes a server's automatic backups of an SQLite database, and removes the old ones."""

import re
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from companion.hosting.disk import RESERVE
from companion.store.database.backup import UnusableDatabase, copy_file, file_of, free_name, open_file
from companion.store.database.connections import Database
from companion.store.database.tables import now

#: The first backup of each of this many days is kept, and the newest one besides.
DAYS_KEPT = 5
_REASON = "automatic"
#: Matches the names that `free_name` gives to automatic backups.
_NAME = re.compile(rf"\d{{8}}-\d{{6}}-{_REASON}(-\d+)?")
#: Every write gives its circle a new stamp, so two databases with the same stamps hold the same games.
_STAMPS = "SELECT id, stamp FROM circles ORDER BY id"
_HAS_GAMES = "SELECT EXISTS (SELECT 1 FROM games) OR EXISTS (SELECT 1 FROM tournaments)"
#: A backup must leave this many bytes free, which is well clear of the reserve that is kept for rounds.
_ROOM_TO_SPARE = 2 * RESERVE


def back_up_if_changed(database: Database, not_within: timedelta = timedelta()) -> None:
    """Back up the database, unless the newest automatic backup is younger than `not_within` or is up to date."""
    path = file_of(database)
    if path is None:
        return
    newest = next(reversed(automatic_backups(path)), None)
    if newest and timedelta() <= now() - _made_at(newest) < not_within:
        return
    with database.engine.connect() as connection:
        has_games = connection.exec_driver_sql(_HAS_GAMES).scalar()
        stamps = [tuple(row) for row in connection.exec_driver_sql(_STAMPS)]
    if not has_games or (newest and stamps == _stamps_in(newest)):
        return
    if shutil.disk_usage(path).free < path.stat().st_size + _ROOM_TO_SPARE:
        raise UnusableDatabase(f"The disk that holds {path} has no room for a backup.")
    copy_file(path, backup := free_name(path, _REASON))
    _remove_spare_backups(path, backup)


def automatic_backups(database_file: Path) -> list[Path]:
    """List the automatic backups, oldest first, leaving out those made by hand or before a migration."""
    files = (database_file.parent / "backups").glob("*.db")
    return sorted((file for file in files if _NAME.fullmatch(file.stem)), key=lambda file: file.stem)


def _made_at(backup: Path) -> datetime:
    """Read a backup's time from its name, since copying the folder may give every file a new time."""
    return datetime.strptime(backup.name[:15], "%Y%m%d-%H%M%S").replace(tzinfo=UTC)


def _stamps_in(backup: Path) -> list[tuple[str, str]] | None:
    """Return each circle's id and stamp in a backup, or None if the backup cannot be read."""
    try:
        with closing(open_file(backup)) as connection:
            return connection.execute(_STAMPS).fetchall()
    except sqlite3.Error:
        return None


def _remove_spare_backups(database_file: Path, newest: Path) -> None:
    """Keep one backup a day, so that many restarts on one bad day cannot push out those of the days before."""
    backups = automatic_backups(database_file)
    first_of_day = {_made_at(backup).date(): backup for backup in reversed(backups)}
    kept = {newest, *(first_of_day[day] for day in sorted(first_of_day)[-DAYS_KEPT:])}
    for backup in set(backups) - kept:
        backup.unlink(missing_ok=True)
