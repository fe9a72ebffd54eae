"""Connections and transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import URL, Connection, create_engine, event
from sqlmodel import Session

#: How long a write waits for another before it gives up.
LOCK_WAIT_SECONDS = 5


class Database:
    def __init__(self, url: str | URL) -> None:
        self.engine = create_engine(url)
        if self.is_sqlite:
            event.listen(self.engine, "connect", _prepare_sqlite)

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
        if self.is_sqlite:
            connection.exec_driver_sql("BEGIN IMMEDIATE")

    def close(self) -> None:
        self.engine.dispose()


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None
    connection.execute(f"PRAGMA busy_timeout = {LOCK_WAIT_SECONDS * 1000}")
    connection.execute("PRAGMA foreign_keys = ON")
    # A round that was confirmed must survive a power cut.
    connection.execute("PRAGMA synchronous = FULL")
