"""A stretch of days that the history or the statistics are limited to."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, select

from companion.store.database.tables import GameRow
from companion.store.games.kinds import GameKind


@dataclass(frozen=True)
class Period:
    """A range of days, open at either end. It is false when it has no limit at all."""

    #: Days in `zone`, both included. A game belongs to the day that it began.
    since: date | None = None
    until: date | None = None
    zone: tzinfo = UTC

    def __bool__(self) -> bool:
        return bool(self.since or self.until)

    @classmethod
    def of_year(cls, year: int, zone: tzinfo = UTC) -> "Period":
        return cls(date(year, 1, 1), date(year, 12, 31), zone)

    @property
    def year(self) -> int | None:
        """The year, if the period is exactly one calendar year."""
        return self.since.year if self.since and self == self.of_year(self.since.year, self.zone) else None

    @property
    def conditions(self) -> list[ColumnElement[bool]]:
        """The SQL conditions that select games begun in the period."""
        conditions = []
        if self.since:
            conditions.append(col(GameRow.started_at) >= _midnight(self.since, self.zone))
        if self.until:
            conditions.append(col(GameRow.started_at) < _midnight(self.until, self.zone, days_later=1))
        return conditions


ALL_TIME = Period()
#: Older years are reached by typing their dates.
_MOST_YEARS = 40


def years_played(session: Session, circle_id: str, kind: GameKind, zone: tzinfo) -> list[int]:
    """The years in which the circle finished a game of this kind, the latest first."""
    started_at = col(GameRow.started_at)
    finished = select(started_at).where(
        GameRow.circle_id == circle_id, *kind.conditions, col(GameRow.deleted_at).is_(None), GameRow.finished
    )
    years: list[int] = []
    earlier = Period(date.min, date.max, zone)
    while len(years) < _MOST_YEARS:
        latest = session.exec(finished.where(*earlier.conditions).order_by(started_at.desc()).limit(1)).first()
        if latest is None or (year := latest.astimezone(zone).year) in years:
            break
        years.append(year)
        earlier = Period(date.min, date(year - 1, 12, 31), zone)
    return years


def _midnight(day: date, zone: tzinfo, days_later: int = 0) -> datetime:
    # The calendar's first and last days overflow on the way to UTC.
    day = min(max(day, date(2, 1, 1)), date(9998, 1, 1))
    return datetime.combine(day + timedelta(days_later), time(), zone).astimezone(UTC)
