"""Turns each exception that a view may raise into an answer."""

from urllib.parse import urlsplit

from flask import Flask, Response, current_app, request
from flask_wtf.csrf import CSRFError, generate_csrf
from werkzeug.exceptions import HTTPException

from companion.rules.problems import Impossible
from companion.store.database.connections import OUTAGES, Outage
from companion.store.database.room import Lack, NoRoom
from companion.store.problems import Forbidden, NotFound
from companion.web.circles.deleting import deleted_circle_answer
from companion.web.circles.no_room import explain_lack
from companion.web.shared import keyring
from companion.web.shared.context import in_the_phone, is_api
from companion.web.shared.errors import failure, status_of
from companion.web.shared.languages import N_, _
from companion.web.shared.wording.problems import explain
from companion.web.sheet.deleted import deleted_game_answer
from companion.web.tournaments.deleted import deleted_season_answer, deleted_tournament_answer

_FAILURES = {
    400: ("bad_request", N_("That request could not be read.")),
    401: ("unauthorized", N_("Send a circle’s key as “Authorization: Bearer KEY”.")),
    403: ("forbidden", N_("The link that this phone opened does not allow that.")),
    404: ("not_found", N_("There is nothing here. If it is a game, ask someone at the table for its link.")),
    405: ("method_not_allowed", N_("This address does not take that kind of request.")),
    413: ("too_large", N_("That is more than can be sent at once.")),
    500: ("server_error", N_("Something went wrong. Try again.")),
}
#: What a phone that has no server says instead.
_FAILURES_IN_THE_PHONE = _FAILURES | {
    404: ("not_found", N_("There is nothing here. A game opens only on the phone that keeps it, in the same browser.")),
}
_OUTAGES = {
    Outage.DISK_FULL: N_("The disk that keeps the games is full, so nothing can be saved until there is room."),
    Outage.DATABASE_BUSY: N_("The database is locked by other work, so nothing can be saved just now."),
    Outage.DATABASE_UNAVAILABLE: N_("There is no connection to the saved games, so nothing can be saved just now."),
}


def _failure_for(status: int) -> tuple[str, str]:
    """The code and the untranslated sentence for an HTTP status."""
    failures = _FAILURES_IN_THE_PHONE if in_the_phone() else _FAILURES
    return failures.get(status, failures[400 if status < 500 else 500])


def _http_error(error: HTTPException) -> Response:
    """Answer one of Werkzeug's errors in our own words, keeping its headers, such as `Allow`."""
    status = error.code or 500
    code, message = _failure_for(status)
    response = failure(status, code, _(message))
    response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return response


def _stale_form(_error: CSRFError) -> Response:
    """Refuse a form whose CSRF token is out of date, and send a new token with the refusal."""
    response = failure(400, "stale_form", _("This page was out of date, so nothing was saved. Try again."))
    # Only our own script can read this: it renews the page's forms and sends its round again.
    response.headers["X-CSRFToken"] = generate_csrf()
    return response


def _outage(error: Exception) -> Response:
    """Answer 503 when the database cannot be written to."""
    outage = Outage.of(error)
    current_app.logger.error("%s: %s", outage, getattr(error, "orig", error))
    response = failure(503, outage.value, _(_OUTAGES[outage]))
    response.headers["Retry-After"] = "2"
    return response


def _no_room(refusal: NoRoom) -> Response:
    """Answer a write that a server's quotas refused."""
    if refusal.lack is Lack.TOO_MUCH_STORED:
        response = failure(429, "too_many_requests", explain_lack(refusal))
    else:
        current_app.logger.warning("A write was refused: %s", refusal.lack)
        response = failure(507, refusal.lack.value, explain_lack(refusal))
    response.headers["Retry-After"] = str(refusal.seconds)
    return response


def _not_found(_error: NotFound) -> Response:
    """Answer 404, and say so if what was asked for has been deleted."""
    if not is_api() and (answer := _say_what_is_deleted()):
        return answer
    code, message = _failure_for(404)
    # A round that waits on a phone was entered on a sheet that did open, so "there is nothing here" would be no help.
    if request.endpoint == "sheet.save":
        if in_the_phone():
            message = N_("This game is no longer on this phone. If its tournament was deleted, bring that back.")
        elif any(link.table_number for link in keyring.links()):
            message = N_("This phone can no longer score this game. If its table was drawn again, open the new game.")
        else:
            message = N_("This phone’s link no longer opens this game. Ask whoever gave it to you.")
    return failure(404, code, _(message))


def _say_what_is_deleted() -> Response | None:
    """Explain that the circle, game, tournament or season has been deleted, if the phone has a link to it."""
    asked = request.view_args or {}
    if answer := deleted_circle_answer():
        return answer
    if "game_id" in asked:
        return deleted_game_answer(asked["game_id"])
    if "tournament_id" in asked:
        return deleted_tournament_answer(asked["tournament_id"])
    return deleted_season_answer(asked["season_id"]) if "season_id" in asked else None


def _forbidden(refusal: Forbidden) -> Response:
    closed = _("This round of the tournament is closed. Only the organiser can change it now.")
    return failure(403, "forbidden", closed if refusal.is_closed else _("Only the organiser can do that."))


def _refused(problem: Impossible) -> Response:
    return failure(status_of(problem), problem.code.value, explain(problem), problem.field)


def _check_addresses() -> Response | None:
    """Refuse a malformed Host or Referer in plain text, since the error page itself reads both."""
    try:
        urlsplit(request.host_url)
        urlsplit(request.referrer or "")
    except ValueError:
        code, message = _FAILURES[400]
        return failure(400, code, _(message)) if is_api() else Response(_(message), 400, mimetype="text/plain")
    return None


def init_app(app: Flask) -> None:
    """Register the handlers, and the check that keeps a malformed header from breaking them."""
    app.before_request(_check_addresses)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(CSRFError, _stale_form)
    app.register_error_handler(Impossible, _refused)
    for kind in OUTAGES:
        app.register_error_handler(kind, _outage)
    app.register_error_handler(NoRoom, _no_room)
    app.register_error_handler(Forbidden, _forbidden)
    app.register_error_handler(NotFound, _not_found)
