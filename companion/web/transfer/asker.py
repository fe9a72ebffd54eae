"""Works out from the request what day it is for the person who is asking, and how they write dates."""

from datetime import date

from flask import request

from companion.store.database.tables import now
from companion.web.shared.preferences import language, time_zone

#: The kinds of English that put the day first. Others leave it open, since many phones say en-US wherever they are.
_DAY_FIRST = ("en-gb", "en-ie", "en-au", "en-nz", "en-in", "en-mt", "en-it")


def today() -> date:
    """Return today's date in the phone's time zone."""
    return now().astimezone(time_zone()).date()


def puts_day_first() -> bool:
    """Return whether this person surely reads 05/03 as 5 March, to judge by their language."""
    return language() != "en" or (request.accept_languages.best or "").lower().replace("_", "-") in _DAY_FIRST
