"""Who may use the pages for files, and how large a file each takes."""

from typing import Any

from flask import abort, request

from companion.rules.problems import Impossible
from companion.transfer.limits import LARGEST_EXPORT, LARGEST_SHEET
from companion.transfer.problems import SheetProblem
from companion.web.access import open_circle
from companion.web.errors import failure
from companion.web.rates import admit_import
from companion.web.wording.problems import explain

_UPLOADS = {
    "transfer.paper_sheet": LARGEST_SHEET,
    "transfer.into_circle": LARGEST_EXPORT,
    "transfer.elsewhere": LARGEST_EXPORT,
}
#: For the other fields of a form, and what wraps them.
_ENVELOPE = 64 * 1024


def allow_upload(largest: int) -> None:
    """Call this before anything reads the body."""
    request.max_content_length = request.max_form_memory_size = largest + _ENVELOPE
    if (request.content_length or 0) > largest + _ENVELOPE:
        abort(failure(413, "too_large", explain(Impossible(SheetProblem.FILE_TOO_LARGE, megabytes=largest // 10**6))))
    is_chunked = request.content_length is None and "Transfer-Encoding" in request.headers
    admit_import(largest if is_chunked else request.content_length or 0)


def admit(endpoint: str | None, values: dict[str, Any] | None) -> None:
    """This runs before the CSRF check reads the form: only the circle's link gets in, and only then may a file."""
    if request.blueprint == "transfer" and values and "circle_id" in values:
        open_circle(values["circle_id"])
    if request.method == "POST" and endpoint in _UPLOADS:
        allow_upload(_UPLOADS[endpoint])
