"""Connections and transactions, on SQLite or PostgreSQL."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum, auto
from threading import Lock
from typing import Protocol

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, make_url
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.pool import ConnectionPoolEntry
from sqlmodel import Session

from companion.store.database.room import StorageLimits, write_facts

#: How long a write waits for another before it gives up.
LOCK_WAIT_SECONDS = 5
#: The pause between the parts of a long write, which lets in another process that is waiting for SQLite.
PAUSE_SECONDS = 0.03
#: The errors that are the database's own fault, so that the same request may succeed later.
OUTAGES = (exc.OperationalError, exc.InterfaceError, exc.TimeoutError)
#: The codes for a read-only database (SQLite's, then PostgreSQL's) and for a damaged one.
_UNFIT = (sqlite3.SQLITE_READONLY, "25006", sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Outage(StrEnum):
    """Why the database could not be used just now."""

    DISK_FULL = auto()
    DATABASE_BUSY = auto()
    DATABASE_UNAVAILABLE = auto()

    @classmethod
    def of(cls, error: Exception) -> "Outage":
        """Tell which outage a database error stands for, on SQLite or PostgreSQL."""
        code = _code_of(getattr(error, "orig", None))
        if code in (sqlite3.SQLITE_FULL, "53100"):
            return cls.DISK_FULL
        return cls.DATABASE_BUSY if code in (sqlite3.SQLITE_BUSY, "55P03") else cls.DATABASE_UNAVAILABLE


class Watch(Protocol):
    """Checks after each write that the database's file has not been moved or replaced. Only a server has one."""

    def check(self) -> None:
        """Raise one of `OUTAGES` if what was just written would not be found after a restart."""

    def close(self) -> None: ...


class Database:
    """The app's database, with a session for reading and a transaction for writing."""

    def __init__(self, url: str | URL) -> None:
        self.engine = _engine(make_url(url))
        self.watch: Watch | None = None
        self.room: StorageLimits | None = None
        self._is_unfit = False
        self._writer = Lock()
        event.listen(self.engine, "handle_error", self._after_error)
        event.listen(self.engine, "checkin", self._after_use)

    @property
    def is_sqlite(self) -> bool:
        return self.engine.dialect.name == "sqlite"

    def reading(self) -> Session:
        """A session for reading, which takes no lock."""
        return Session(self.engine, expire_on_commit=False)

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """A transaction, which is on disk when the block ends, and rolled back if the block raises."""
        with self._turn(), Session(self.engine, expire_on_commit=False) as session, session.begin():
            self.begin_write(session.connection())
            yield session
            added = self.room.admit(session) if self.room else 0
        self._is_unfit = False
        if self.watch:
            self.watch.check()
        if self.room and added and (circle_id := write_facts(session).circle_id):
            self.room.note(circle_id, added)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Make this process's writers queue for SQLite.

        SQLite's own waiting sleeps longer at each try, so a writer could otherwise be overtaken again and again.
        """
        if not self.is_sqlite:
            yield
            return
        if not self._writer.acquire(timeout=LOCK_WAIT_SECONDS):
            raise too_busy()
        try:
            yield
        finally:
            self._writer.release()

    def begin_write(self, connection: Connection) -> None:
        """Begin a transaction that waits at most `LOCK_WAIT_SECONDS` for a lock."""
        # SQLite takes its lock now, so that nothing read in the transaction can be stale when it is written.
        wait = f"SET LOCAL lock_timeout = '{LOCK_WAIT_SECONDS}s'"
        connection.exec_driver_sql("BEGIN IMMEDIATE" if self.is_sqlite else wait)

    def close(self) -> None:
        self.engine.dispose()
        if self.watch:
            self.watch.close()

    def _after_error(self, context: ExceptionContext) -> Exception | None:
        """Report a read-only or damaged database as an outage, and drop the connections to it."""
        cause = context.original_exception
        if _code_of(cause) not in _UNFIT:
            return None
        self._is_unfit = True
        self.engine.dispose()
        return exc.OperationalError(context.statement, None, cause)

    def _after_use(self, _connection: object, entry: ConnectionPoolEntry) -> None:
        """Keep no connection while the database is unfit, since one opened read-only would stay read-only."""
        if self._is_unfit:
            entry.invalidate()


def too_busy() -> exc.OperationalError:
    """The error to raise when a write gave up waiting for its turn. It reads as SQLite's own."""
    busy = sqlite3.OperationalError("database is locked")
    busy.sqlite_errorcode = sqlite3.SQLITE_BUSY
    return exc.OperationalError(None, None, busy)


def _code_of(cause: object) -> int | str:
    """The PostgreSQL or SQLite code of a driver's error."""
    # SQLite's extended codes have the plain one in their low byte.
    return getattr(cause, "sqlstate", None) or getattr(cause, "sqlite_errorcode", 0) & 0xFF


def _engine(url: URL) -> Engine:
    """Make the engine. Errors leave out a query's parameters, because they are logged and may hold a secret key."""
    if url.get_backend_name() == "sqlite":
        engine = create_engine(url, hide_parameters=True)
        event.listen(engine, "connect", _prepare_sqlite)
        return engine
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise exc.ArgumentError("Only SQLite and PostgreSQL are supported.")
    usual = {"connect_timeout": str(LOCK_WAIT_SECONDS), "client_encoding": "utf8"}
    url = url.set(drivername="postgresql+psycopg", query={**usual, **url.query})
    # The ping replaces connections that a restart of the server has ended.
    return create_engine(url, hide_parameters=True, pool_pre_ping=True)


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None
    connection.execute(f"PRAGMA busy_timeout = {LOCK_WAIT_SECONDS * 1000}")
    connection.execute("PRAGMA foreign_keys = ON")
    # Without this, the rows of an erased circle stay readable in the file until their room is used again.
    connection.execute("PRAGMA secure_delete = ON")
    # A round that was confirmed must survive a power cut.
    connection.execute("PRAGMA synchronous = FULL")
    # On macOS a plain sync stops at the drive's cache. Elsewhere this does nothing.
    connection.execute("PRAGMA fullfsync = ON")
