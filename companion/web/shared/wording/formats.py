"""Formats dates, times and numbers for the phone's language and time zone."""

from datetime import date, datetime

from babel.dates import format_date, format_time
from babel.numbers import format_decimal

from companion.web.shared.preferences import locale, time_zone


def local(moment: datetime) -> datetime:
    """Convert a moment to the phone's time zone."""
    return moment.astimezone(time_zone())


def day(when: date, length: str = "long") -> str:
    """Format a date, or the day on which a moment falls for this phone. `length` is one of Babel's formats."""
    return format_date(local(when).date() if isinstance(when, datetime) else when, length, locale())


def clock(moment: datetime) -> str:
    """Format the time of day at a moment, in the phone's time zone."""
    return format_time(local(moment).time(), "short", locale=locale())


def figure(number: float, pattern: str | None = None) -> str:
    """Format a number, by a Babel pattern such as `0%` if one is given."""
    return format_decimal(number, pattern, locale())


def signed(points: int) -> str:
    """Write points with a true minus sign if they are negative."""
    return str(points) if points >= 0 else f"−{-points}"


def added(points: int, gap: str = "") -> str:
    """Write points as they follow a total, such as `+5` or `−150`. `gap` goes after the sign."""
    return f"{'−' if points < 0 else '+'}{gap}{abs(points)}"
