"""Tells whether the database is running out of room."""

import shutil
from pathlib import Path

from sqlalchemy import make_url
from sqlmodel import Session

from companion.settings import MEGABYTE, Settings

#: The room that is kept for rounds: some hundreds of thousands of them.
RESERVE = 200 * MEGABYTE
_THIS_MACHINE = (None, "localhost", "127.0.0.1", "::1")


def is_nearly_full(session: Session, settings: Settings, adding: int = 0) -> bool:
    """Whether `adding` more bytes would eat into the disk's reserve, or take the database past its allowed size."""
    most = settings.database_megabytes
    if most and _database_size(session) + adding >= most * MEGABYTE:
        return True
    # PostgreSQL does not tell how much room its disk has. On this machine, it is taken to share the data folder's.
    url = make_url(settings.database)
    if url.host not in _THIS_MACHINE:
        return False
    folder = Path(url.database or "").parent if url.get_backend_name() == "sqlite" else settings.data_dir
    return shutil.disk_usage(folder).free + _spare_within(session) - adding < RESERVE


def _database_size(session: Session) -> int:
    if session.get_bind().dialect.name != "sqlite":
        return _number(session, "SELECT pg_database_size(current_database())")
    return _number(session, "PRAGMA page_count") * _number(session, "PRAGMA page_size") - _spare_within(session)


def _spare_within(session: Session) -> int:
    """Count the bytes of an SQLite file's free pages, which it fills again before it grows."""
    if session.get_bind().dialect.name != "sqlite":
        return 0
    return _number(session, "PRAGMA freelist_count") * _number(session, "PRAGMA page_size")


def _number(session: Session, query: str) -> int:
    return int(session.connection().exec_driver_sql(query).scalar_one())
