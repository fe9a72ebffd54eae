"""Reads from the address which days a page of the record book is limited to, and words them."""

from dataclasses import dataclass
from datetime import date

from flask import request

from companion.store.records.period import Period
from companion.web.shared.languages import _
from companion.web.shared.preferences import time_zone
from companion.web.shared.wording.formats import day


@dataclass(frozen=True)
class AskedPeriod:
    """The days that the request asked for, with what the form needs to show them again."""

    #: A day that cannot be read is left open.
    period: Period
    #: By field: what was typed, and what is wrong with it.
    typed: dict[str, str]
    problems: dict[str, str]

    @property
    def query(self) -> dict[str, str]:
        """The query parameters that keep a link to the same days. Empty if the days could not be read."""
        return {} if self.problems else self.typed

    @property
    def in_words(self) -> str:
        """The days as a heading: a year, one day, a range, or “All time”."""
        since, until = (each and day(each, "medium") for each in (self.period.since, self.period.until))
        if self.period.year:
            return str(self.period.year)
        if since and until:
            return since if since == until else f"{since} – {until}"
        if since or until:
            return _("from %(day)s", day=since) if since else _("to %(day)s", day=until)
        return _("All time")


def asked_period() -> AskedPeriod:
    """Read `since` and `until` from the query, as days in the phone's time zone."""
    typed = {name: text for name in ("since", "until") if (text := request.args.get(name, "").strip())}
    days, problems = {}, {}
    for name, text in typed.items():
        try:
            days[name] = date.fromisoformat(text)
        except ValueError:
            problems[name] = _("“%(typed)s” is not a date. Write it as 2024-12-31.", typed=text[:40])
    if len(days) == 2 and days["until"] < days["since"]:
        problems["until"] = _("The last day comes before the first.")
    return AskedPeriod(Period(days.get("since"), days.get("until"), time_zone()), typed, problems)
