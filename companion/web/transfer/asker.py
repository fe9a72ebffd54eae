"""What a request tells about dates."""

from datetime import date

from flask import request

from companion.store.database.tables import now
from companion.web.shared.preferences import language, time_zone

#: English as it is spoken there puts the day first. Elsewhere it may not, and many phones say en-US wherever they are.
_DAY_FIRST = ("en-gb", "en-ie", "en-au", "en-nz", "en-in", "en-mt", "en-it")


def today() -> date:
    return now().astimezone(time_zone()).date()


def puts_day_first() -> bool:
    return language() != "en" or (request.accept_languages.best or "").lower().replace("_", "-") in _DAY_FIRST
