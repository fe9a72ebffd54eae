"""Builds the answer to a failure: JSON for a program, one line for a tap, and otherwise a page with a way back."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from urllib.parse import urlsplit

from flask import Response, abort, jsonify, make_response, render_template, request, url_for
from flask_wtf.csrf import generate_csrf
from werkzeug.exceptions import HTTPException

from companion.rules.problems import Conflict, Impossible
from companion.store.database.ids import WELL_FORMED
from companion.web.shared.addresses import here
from companion.web.shared.context import is_api, wants_line
from companion.web.shared.wording.cards import Deck
from companion.web.shared.wording.problems import explain


def status_of(problem: Impossible) -> int:
    """The HTTP status of a refusal: 409 if the game changed meanwhile, and 422 otherwise."""
    return 409 if isinstance(problem, Conflict) else 422


def failure(status: int, code: str, message: str, field: str | None = None) -> Response:
    """Answer with an error in the form that the asker can use. Only the API's answer shows `code` and `field`."""
    if is_api():
        return make_response(jsonify(error={"code": code, "message": message, "field": field or None}), status)
    if wants_line():
        # The script shows plain text over the page, which keeps whatever was typed.
        return Response(message, status, mimetype="text/plain")
    page = render_template(
        "error.html", status=status, message=message, game=_game(status), back=_way_back(), typed=_typed(status)
    )
    return make_response(page, status)


def deleted_answer(line: str, render_page: Callable[[], str]) -> Response:
    """Answer 404 for something that was deleted: with one line for a tap or a poll, and otherwise with its page."""
    return Response(line, 404, mimetype="text/plain") if wants_line() else Response(render_page(), 404)


@contextmanager
def worded(names: Mapping[str, str], deck: Deck) -> Iterator[None]:
    """Answer a refusal raised in the block with the names and the cards of the table that it is about."""
    try:
        yield
    except Impossible as problem:
        abort(failure(status_of(problem), problem.code.value, explain(problem, names, deck), problem.field))


def _came_from_here() -> bool:
    return (request.referrer or "").startswith(request.host_url)


def _game(status: int) -> str | None:
    """The address of the game that the request was about, unless that very page was not found."""
    game_id = (request.view_args or {}).get("game_id") or request.args.get("sheet", "")
    sheet = url_for("sheet.show", game_id=game_id) if WELL_FORMED.fullmatch(game_id) else None
    return None if status == 404 and sheet == here() else sheet


def _way_back() -> str | None:
    """The page that the request came from, unless that is the page that has just failed."""
    if not _came_from_here() or (request.referrer == request.url and request.method == "GET"):
        return None
    return urlsplit(request.referrer)._replace(scheme="", netloc="").geturl().replace("//", "/")


def _typed(status: int) -> list[tuple[str, str]]:
    """The fields of a form that failed through no fault of its own, so that the error page can send it again.

    A form that came from another site is never offered again.
    """
    if request.method != "POST" or status not in (400, 429, 500, 503, 507) or not _came_from_here():
        return []
    try:
        posted = [] if request.files else list(request.form.items(multi=True))
    except HTTPException:
        return []
    return [("csrf_token", generate_csrf()), *(each for each in posted if each[0] != "csrf_token")] if posted else []
