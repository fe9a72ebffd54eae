"""Checks who may use the pages for files, and whether a file may come in, before the file is read."""

from typing import Any

from flask import abort, request

from companion.rules.problems import Impossible
from companion.transfer.problems import SheetProblem
from companion.web.shared.access import open_circle
from companion.web.shared.context import database
from companion.web.shared.errors import failure
from companion.web.shared.rates import admit_import
from companion.web.shared.sizes import LARGEST_BODY, largest_file
from companion.web.shared.wording.problems import explain


def allow_upload() -> None:
    """Refuse a file that is too large or comes too often. Call this first, so that such a file is never read."""
    largest = largest_file(request)
    if (request.content_length or 0) > largest + LARGEST_BODY:
        abort(failure(413, "too_large", explain(Impossible(SheetProblem.FILE_TOO_LARGE, megabytes=largest // 10**6))))
    is_chunked = request.content_length is None and "Transfer-Encoding" in request.headers
    admit_import(largest if is_chunked else request.content_length or 0)


def allow_import(circle_id: str | None) -> None:
    """Refuse a file as `allow_upload` does, and also if the disk or the circle has no room for it.

    Syncing calls only `allow_upload`, so that a tied phone's rounds are not held to this check for room.
    """
    allow_upload()
    if room := database().room:
        room.admit_file(circle_id, request.content_length or 0)


def admit(_endpoint: str | None, values: dict[str, Any] | None) -> None:
    """Check the circle's link, and then any file, for each of this blueprint's requests.

    This is a URL value preprocessor so that it runs before the CSRF check, which reads the whole form.
    """
    if values and "circle_id" in values:
        open_circle(values["circle_id"])
    if largest_file(request):
        allow_import((values or {}).get("circle_id"))
