"""Copies a whole SQLite database into PostgreSQL, links included, for `companion move`."""

from sqlalchemy import Connection, func, insert, select
from sqlalchemy.exc import OperationalError
from sqlmodel import SQLModel

from companion.store.database.backup import UnusableDatabase
from companion.store.database.connections import Database, Outage
from companion.store.database.migrate import migrate
from companion.store.database.tables import CircleRow, GameRow

_ROWS_AT_ONCE = 2000


def move(source: Database, target: Database) -> int:
    """Copy every table into the empty `target` in one transaction, and return the number of games copied."""
    migrate(target)
    source.close()
    with source.engine.connect() as old, target.engine.begin() as new:
        _keep_others_out(old)
        if _count(new, CircleRow):
            raise UnusableDatabase("The new database has circles already. Move into an empty one.")
        for table in SQLModel.metadata.sorted_tables:
            for rows in old.execute(select(table)).mappings().partitions(_ROWS_AT_ONCE):
                new.execute(insert(table), [dict(row) for row in rows])
        return _count(new, GameRow)


def _count(connection: Connection, table: type[SQLModel]) -> int:
    return int(connection.execute(select(func.count()).select_from(table)).one()[0])


def _keep_others_out(connection: Connection) -> None:
    """Lock the SQLite file, or refuse if a server has it open: rounds saved during the move would be left behind."""
    try:
        for statement in ("PRAGMA busy_timeout = 500", "PRAGMA locking_mode = EXCLUSIVE", "BEGIN EXCLUSIVE"):
            connection.exec_driver_sql(statement)
    except OperationalError as error:
        if Outage.of(error) is not Outage.DATABASE_BUSY:
            raise
        raise UnusableDatabase("The database is in use. Stop the server, then move it.") from error
