"""Reads a phone's language, suits and time zone from its cookies and headers. None of them is stored on the server."""

from datetime import UTC, tzinfo
from functools import cache
from urllib.parse import unquote
from zoneinfo import ZoneInfo, available_timezones

from flask import has_request_context, request

from companion.web.shared.context import is_api
from companion.web.shared.cookies import read_cookie, write_cookie

#: Each in its own language. English is the fallback, and the language of the source.
LANGUAGES = {"en": "English", "it": "Italiano"}
SUITS = ("italian", "french")


def language() -> str:
    """The code of the request's language, or English outside a request.

    Every translated text asks, so it is worked out once for each request.
    """
    if not has_request_context():
        return "en"
    known: dict[str, str] = request.environ
    if "companion.language" not in known:
        known["companion.language"] = _language()
    return known["companion.language"]


def _language() -> str:
    if not is_api() and (chosen := read_cookie("language")) in LANGUAGES:
        return chosen
    # Werkzeug's best match would put an exact `en` before a preferred `it-CH`.
    wanted = (tag.lower().replace("_", "-").split("-")[0] for tag, quality in request.accept_languages if quality)
    return next((code for code in wanted if code in LANGUAGES), "en")


def locale() -> str:
    """Babel's locale for the request's language. English is British, so that days come before months."""
    return {"en": "en_GB"}.get(code := language(), code)


def suits() -> str:
    """Which suits the phone shows where a game allows either: `italian` or `french`."""
    return "french" if not is_api() and read_cookie("suits") == "french" else "italian"


def has_chosen_suits() -> bool:
    return read_cookie("suits") in SUITS


def keep_choices() -> None:
    """Keep in cookies the language and the suits that the request's form chooses, if it chooses any."""
    for name, choices in (("language", LANGUAGES), ("suits", SUITS)):
        if request.form.get(name) in choices:
            write_cookie(name, request.form[name])


def time_zone() -> tzinfo:
    """The phone's time zone, which a script puts in a cookie. Without JavaScript it is UTC."""
    name = unquote(read_cookie("zone"))
    return ZoneInfo(name) if name in _zones() else UTC


_zones = cache(available_timezones)
