"""Connections and transactions, on SQLite or PostgreSQL."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum, auto

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, make_url
from sqlmodel import Session

#: How long a write waits for another before it gives up.
LOCK_WAIT_SECONDS = 5
#: What is raised when the fault is the database's own, and the same request may succeed later.
OUTAGES = (exc.OperationalError, exc.InterfaceError, exc.TimeoutError)


class Outage(StrEnum):
    DISK_FULL = auto()
    DATABASE_BUSY = auto()
    DATABASE_UNAVAILABLE = auto()

    @classmethod
    def of(cls, error: Exception) -> "Outage":
        cause = getattr(error, "orig", None)
        # SQLite's extended codes have the plain one in their low byte.
        code = getattr(cause, "sqlstate", None) or getattr(cause, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_FULL, "53100"):
            return cls.DISK_FULL
        return cls.DATABASE_BUSY if code in (sqlite3.SQLITE_BUSY, "55P03") else cls.DATABASE_UNAVAILABLE


class Database:
    def __init__(self, url: str | URL) -> None:
        self.engine = _engine(make_url(url))

    @property
    def is_sqlite(self) -> bool:
        return self.engine.dialect.name == "sqlite"

    def reading(self) -> Session:
        return Session(self.engine, expire_on_commit=False)

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """One transaction, on disk when the block ends and gone if it raises."""
        with Session(self.engine, expire_on_commit=False) as session, session.begin():
            self.begin_write(session.connection())
            yield session

    def begin_write(self, connection: Connection) -> None:
        # SQLite takes its lock now, so that nothing read in the transaction can be stale when it is written.
        wait = f"SET LOCAL lock_timeout = '{LOCK_WAIT_SECONDS}s'"
        connection.exec_driver_sql("BEGIN IMMEDIATE" if self.is_sqlite else wait)

    def close(self) -> None:
        self.engine.dispose()


def _engine(url: URL) -> Engine:
    """Parameters are hidden because errors are logged, and a parameter may be a secret key."""
    if url.get_backend_name() == "sqlite":
        engine = create_engine(url, hide_parameters=True)
        event.listen(engine, "connect", _prepare_sqlite)
        return engine
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise exc.ArgumentError("Only SQLite and PostgreSQL are supported.")
    url = url.set(drivername="postgresql+psycopg", query={"connect_timeout": str(LOCK_WAIT_SECONDS), **url.query})
    # The ping replaces connections that a restart of the server has ended.
    return create_engine(url, hide_parameters=True, pool_pre_ping=True)


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None
    connection.execute(f"PRAGMA busy_timeout = {LOCK_WAIT_SECONDS * 1000}")
    connection.execute("PRAGMA foreign_keys = ON")
    # A round that was confirmed must survive a power cut.
    connection.execute("PRAGMA synchronous = FULL")
