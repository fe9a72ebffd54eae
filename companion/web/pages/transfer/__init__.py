"""A circle's data: exporting, importing, paper sheets and deleting it all."""

from typing import Any

from flask import Blueprint, request

from companion.store.transfer.limits import LARGEST_EXPORT, LARGEST_SHEET
from companion.web.access import open_circle
from companion.web.files import allow_upload
from companion.web.pages.transfer import circle, exports, paper

blueprint = Blueprint("transfer", __name__)

_DATA = "/circles/<circle_id>/data"
blueprint.get(_DATA)(circle.start)
blueprint.get(f"{_DATA}/export.json")(circle.export)
blueprint.get(f"{_DATA}/history.csv")(circle.history_csv)
blueprint.get("/games/<game_id>/sheet.csv")(circle.game_csv)
blueprint.route(f"{_DATA}/delete", methods=["GET", "POST"])(circle.delete)
blueprint.route(f"{_DATA}/sheet", methods=["GET", "POST"])(paper.paper_sheet)
blueprint.route(f"{_DATA}/import", methods=["GET", "POST"])(exports.into_circle)
blueprint.route("/import", methods=["GET", "POST"])(exports.elsewhere)

_UPLOADS = {
    "transfer.paper_sheet": LARGEST_SHEET,
    "transfer.into_circle": LARGEST_EXPORT,
    "transfer.elsewhere": LARGEST_EXPORT,
}


@blueprint.url_value_preprocessor
def _admit(endpoint: str | None, values: dict[str, Any] | None) -> None:
    """This runs before the CSRF check reads the form: only the circle's link gets in, and only then may a file."""
    if values and "circle_id" in values:
        open_circle(values["circle_id"])
    if request.method == "POST" and endpoint in _UPLOADS:
        allow_upload(_UPLOADS[endpoint])
