"""Limits the size of a request's address, headers, fields and body, before any view sees the request."""

from flask import Flask, Request, Response, abort, request

from companion.transfer.limits import LARGEST_EXPORT, LARGEST_OFFER, LARGEST_SHEET
from companion.web.shared.context import is_api
from companion.web.shared.errors import failure
from companion.web.shared.languages import _

#: In bytes. A route that takes a file gets this much on top, for the other fields of its form and what wraps them.
LARGEST_BODY = 64 * 1024
#: The corners that the camera finds in a picture of two whole packs, and the list of their cards.
_LARGEST_READING = 128 * 1024
#: The largest file that a route takes, by its endpoint.
_LARGEST_FILES = {
    "transfer.paper_sheet": LARGEST_SHEET,
    "transfer.into_circle": LARGEST_EXPORT,
    "transfer.elsewhere": LARGEST_EXPORT,
    "camera.for_round": _LARGEST_READING,
    "camera.for_referee": _LARGEST_READING,
    "phone.replied": LARGEST_EXPORT,
    "api.transfer_bring_in": LARGEST_EXPORT,
    "api.transfer_sync": LARGEST_OFFER,
}
#: In bytes, as in nginx. The referee's longest addresses are a quarter of this.
LONGEST_ADDRESS = 8 * 1024
LONGEST_HEADER = 8 * 1024
#: Other programs on the same computer put their cookies here too.
LONGEST_COOKIES = 16 * 1024
#: In an address, or in a form without a file.
MOST_FIELDS = 1000


def largest_file(asked: Request) -> int:
    """The size in bytes of the file that a request may carry, which is 0 on most routes."""
    if asked.endpoint == "api.transfer_bring_in" and asked.args.get("game"):
        return LARGEST_SHEET
    return _LARGEST_FILES.get(asked.endpoint or "", 0) if asked.method == "POST" else 0


class _SizedRequest(Request):
    """A request whose limit on the body follows from its route.

    Werkzeug fixes the limit when the body is first read, so a view could not raise it once some check had read the
    form.
    """

    @property  # type: ignore[misc]
    def max_content_length(self) -> int:  # type: ignore[override]
        return largest_file(self) + LARGEST_BODY

    max_form_memory_size = max_content_length


def _check_head(_endpoint: object, _values: object) -> None:
    query = request.query_string
    if len(request.path) + len(query) > LONGEST_ADDRESS or query.count(b"&") >= MOST_FIELDS:
        abort(_refusal(414, _("That address is too long to be one of this app’s.")))
    for name, value in request.environ.items():
        if name.startswith("HTTP_") and len(value) > (LONGEST_COOKIES if name == "HTTP_COOKIE" else LONGEST_HEADER):
            abort(_refusal(431, _("The browser sent too much with this request. Clear this site’s cookies.")))


def _refusal(status: int, message: str) -> Response:
    """Refuse in plain text, since the error page itself reads the address and the headers."""
    return failure(status, "too_large", message) if is_api() else Response(message, status, mimetype="text/plain")


def _check_form() -> None:
    is_form = request.method == "POST" and not largest_file(request) and not is_api()
    if is_form and sum(map(len, request.form.listvalues())) > MOST_FIELDS:
        abort(413)


def init_app(app: Flask) -> None:
    """Check the address and the headers of every request first of all, and then the number of its fields."""
    app.request_class = _SizedRequest
    app.url_value_preprocessor(_check_head)
    app.before_request(_check_form)
