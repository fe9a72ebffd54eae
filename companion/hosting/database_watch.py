"""Stops a server from using an SQLite file that has been deleted, replaced or copied over.

SQLite itself would go on writing to such a file, and nobody would find those rounds again.
"""

import os
import secrets
import sqlite3
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from sqlalchemy import Connection, event
from sqlalchemy.exc import OperationalError

from companion.store.database.backup import file_of
from companion.store.database.connections import OUTAGES, Database


def watch_file(database: Database) -> None:
    """Make every use of the database fail as an outage while its file is not the one that was opened.

    PostgreSQL needs no watching, and nor does Windows, which does not let an open file be deleted or replaced.
    """
    if os.name == "posix" and (path := file_of(database)):
        database.watch = watch = _Watch(path)
        # Connecting would make an empty database in the place of a missing one.
        event.listen(database.engine, "do_connect", lambda *_: watch.check())
        event.listen(database.engine, "checkout", watch.before_use)
        event.listen(database.engine, "commit", watch.before_commit)
        watch.check()
        if not watch.header.identity:
            with suppress(*OUTAGES):
                _give_identity(database)


def _give_identity(database: Database) -> None:
    """Write a random number into the file's header, which tells this database from any other."""
    with database.writing() as session:
        connection = session.connection()
        if not connection.exec_driver_sql("PRAGMA application_id").scalar():
            connection.exec_driver_sql(f"PRAGMA application_id = {1 + secrets.randbelow(2**31 - 1)}")
    with database.engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").close()


class _Header(NamedTuple):
    """The fields of an SQLite file's header that show whether another file was copied over it.

    They are read from the file itself, which gets the latest writes from SQLite's log only at a checkpoint.
    """

    #: 2 in WAL mode, and 1 in a backup.
    mode: int = 0
    schema: int = 0
    pages: int = 0
    #: `user_version`, which we raise once between checkpoints.
    generation: int = 0
    #: `application_id`, which we draw at random.
    identity: int = 0

    @classmethod
    def of(cls, handle: int) -> "_Header":
        head = os.pread(handle, 72, 0)
        return cls(int.from_bytes(head[18:19]), *(int.from_bytes(head[at : at + 4]) for at in (40, 28, 60, 68)))

    def can_follow(self, earlier: "_Header") -> bool:
        """Whether ordinary use could have turned the `earlier` header into this one.

        In use, a file stays in WAL mode, and shrinks only by a vacuum, which raises its schema's number.
        """
        return (
            (self.mode, self.schema, self.pages) >= (earlier.mode, earlier.schema, earlier.pages)
            and self.generation >= earlier.generation
            and earlier.identity in (0, self.identity)
        )


class _Watch:
    """Holds the database's file open, and compares it with what is at its path now."""

    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, Lock()
        # The handle stays open, since closing any handle of a file drops all the locks that this process has on it.
        self._handle: int | None = None
        self.header, self._overwritten = _Header(), False

    def check(self) -> None:
        """Raise `OperationalError` if the file has been moved or overwritten."""
        if self._has_moved() or self._is_overwritten():
            raise self._fault()

    def before_use(self, connection: sqlite3.Connection, *_: object) -> None:
        """Check the file as a connection leaves the pool, first saving the log into a file that has moved."""
        if self._has_moved():
            # The log has stayed behind. Its rounds belong in the old file, and would damage one that took its place.
            with suppress(sqlite3.Error):
                connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").close()
            raise self._fault()
        if self._is_overwritten():
            raise self._fault()

    def before_commit(self, connection: Connection) -> None:
        """Raise the file's generation once between checkpoints, so that an older copy of the same size is noticed."""
        latest = connection.exec_driver_sql("PRAGMA user_version").scalar()
        if not self._is_overwritten() and latest == self.header.generation:
            connection.exec_driver_sql(f"PRAGMA user_version = {self.header.generation + 1}")

    def close(self) -> None:
        with self._lock:
            if self._handle is not None:
                os.close(self._handle)
            self._handle, self.header, self._overwritten = None, _Header(), False

    def _has_moved(self) -> bool:
        with self._lock:
            try:
                if self._handle is None:
                    self._handle = os.open(self._path, os.O_RDONLY)
                return not os.path.samestat(os.fstat(self._handle), self._path.stat())
            except OSError:
                return True

    def _is_overwritten(self) -> bool:
        with self._lock:
            header = _Header() if self._handle is None else _Header.of(self._handle)
            self._overwritten |= not header.can_follow(self.header)
            self.header = header
            return self._overwritten

    def _fault(self) -> OperationalError:
        advice = "Put it back, or stop the server and run: companion restore FILE"
        return OperationalError(None, None, OSError(f"{self._path} has been deleted or replaced. {advice}"))
