"""Dates, times and numbers, in the viewer's language and time zone."""

from datetime import date, datetime

from babel.dates import format_date, format_time
from babel.numbers import format_decimal

from companion.web.shared.preferences import locale, time_zone


def local(moment: datetime) -> datetime:
    return moment.astimezone(time_zone())


def day(when: date, length: str = "long") -> str:
    return format_date(local(when).date() if isinstance(when, datetime) else when, length, locale())


def clock(moment: datetime) -> str:
    return format_time(local(moment).time(), "short", locale=locale())


def figure(number: float, pattern: str | None = None) -> str:
    return format_decimal(number, pattern, locale())


def signed(points: int) -> str:
    """With a true minus sign, as in `added`."""
    return str(points) if points >= 0 else f"−{-points}"


def added(points: int, gap: str = "") -> str:
    """`+5` or `−150`, as it follows a total."""
    return f"{'−' if points < 0 else '+'}{gap}{abs(points)}"
