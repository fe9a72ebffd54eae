"""Keeps one circle, or one address, from filling the disk, and keeps the disk's last room for rounds."""

from dataclasses import dataclass
from datetime import timedelta
from math import ceil
from typing import Any

from flask import has_request_context
from sqlalchemy import Connection, event
from sqlmodel import Session

from companion.hosting.disk import is_nearly_full
from companion.hosting.rates import Limiter
from companion.settings import MEGABYTE, Settings
from companion.store.circles.size import ROW_BYTES, circle_size
from companion.store.database.connections import OUTAGES, Database
from companion.store.database.room import Lack, NoRoom, write_facts
from companion.store.sized_cache import SizedCache

#: In bytes. A larger write is bulk: a part of an import, or a draw of dozens of tables. A round takes under 1,000.
BULK = 50_000
#: A full circle may grow to this multiple of its quota, so that games in play can be finished.
FULL_TO_THE_BRIM = 1.1
#: What one address may store in a day. Small writes have an allowance of their own, so that no import can spend it.
BULK_A_DAY, SMALL_A_DAY = 500 * MEGABYTE, 100 * MEGABYTE
#: A circle is measured again once it has grown by this much, and by an eighth of the room that it had left.
MEASURE_AFTER = 250_000
#: This bounds the memory used. A circle that is forgotten is measured again.
_CIRCLES_REMEMBERED = 20_000
#: Rates count in whole units, of this many bytes.
_UNIT = 100


@dataclass
class _Usage:
    """A circle's size when it was last measured, and what this process has added since."""

    measured: int = 0
    added: int = 0


class Quotas:
    """Enforces a server's limits on storage. The database calls the methods, which `StorageLimits` describes.

    A Save only adds to a count in memory. Circles are measured now and then, with no lock held.
    """

    def __init__(self, database: Database, settings: Settings, limiter: Limiter | None) -> None:
        self._database, self._settings, self._limiter = database, settings, limiter
        self._quota = settings.circle_megabytes * MEGABYTE
        self._usage = SizedCache[_Usage](_CIRCLES_REMEMBERED)
        event.listen(database.engine, "begin", _start_counting)
        event.listen(database.engine, "before_execute", _count)

    def admit(self, session: Session) -> int:
        session.flush()
        facts, size = write_facts(session), int(session.connection().info["added"])
        if not size:
            return 0
        is_bulk = facts.is_bulk or size > BULK
        if facts.circle_id:
            most = self._quota if is_bulk or facts.starts_game else self._quota * FULL_TO_THE_BRIM
            self._check_circle(self._usage_of(facts.circle_id).measured, most)
        if is_bulk and is_nearly_full(session, self._settings):
            raise NoRoom(Lack.DISK_NEARLY_FULL)
        if self._limiter and has_request_context():
            name, allowance = ("bulk", BULK_A_DAY) if is_bulk else ("small", SMALL_A_DAY)
            wait = self._limiter.spend(f"storing {name}", allowance // _UNIT, timedelta(days=1), ceil(size / _UNIT))
            if wait is not None:
                raise NoRoom(Lack.TOO_MUCH_STORED, seconds=wait)
        return size

    def note(self, circle_id: str, size: int) -> None:
        usage = self._usage_of(circle_id)
        usage.added += size
        if usage.added >= max(MEASURE_AFTER, (self._quota - usage.measured) / 8 if usage.measured else 0):
            try:
                self._measure(circle_id)
            except OUTAGES:
                # The write has been made, and must be confirmed. The next one will measure.
                usage.added = self._quota

    def admit_file(self, circle_id: str | None, size: int) -> None:
        with self._database.reading() as session:
            if is_nearly_full(session, self._settings, size):
                raise NoRoom(Lack.DISK_NEARLY_FULL)
        self._check_circle((self._measure(circle_id) if circle_id else 0) + size, self._quota)

    def _check_circle(self, size: int, most: float) -> None:
        if size >= most:
            raise NoRoom(Lack.CIRCLE_FULL, megabytes=self._settings.circle_megabytes)

    def _usage_of(self, circle_id: str) -> _Usage:
        return self._usage.get(circle_id, "") or self._usage.put(circle_id, "", _Usage(), 1)

    def _measure(self, circle_id: str) -> int:
        """Measure a circle in the database, and remember and return its size."""
        usage = self._usage_of(circle_id)
        # Reset the count first, so that other writes do not start to measure as well.
        usage.added = 0
        with self._database.reading() as session:
            usage.measured = circle_size(session, circle_id)
        return usage.measured


def _start_counting(connection: Connection) -> None:
    connection.info["added"] = 0


def _count(connection: Connection, statement: Any, rows: list[Any], row: Any, _options: object) -> None:
    """Add the size of an insert to its transaction's total. Every insert passes here, so none can be forgotten."""
    if not getattr(statement, "is_dml", False):
        return
    values, table = rows or ([row] if row else []), statement.table.name
    # Checkpoints are only a cache, saved by whoever reads statistics.
    if statement.is_insert and table != "checkpoints":
        size = sum(ROW_BYTES + len(repr(list(each.values()))) for each in values)
        connection.info["added"] = connection.info.get("added", 0) + size
