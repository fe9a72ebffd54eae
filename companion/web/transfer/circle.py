"""What a circle holds, its downloads, and deleting it."""

from flask import Response, render_template, request
from flask.typing import ResponseReturnValue

from companion.store.contents import Contents, contents, erase_circle
from companion.web.access import open_game
from companion.web.context import database
from companion.web.languages import _
from companion.web.preferences import time_zone
from companion.web.transfer import files
from companion.web.transfer.admission import about_to_delete, say_deleted


def start(circle_id: str) -> str:
    return render_template("transfer/start.html", circle_id=circle_id, contents=_contents(circle_id))


def export(circle_id: str) -> Response:
    return files.export_file(circle_id)


def history_csv(circle_id: str) -> Response:
    return files.history_file(circle_id, files.separator_asked(), time_zone())


def game_csv(game_id: str) -> Response:
    """It tells nothing that the sheet does not, so a link to watch will do. The read-only link gives none."""
    return files.game_file(open_game(game_id)[0], files.separator_asked(), time_zone())


def delete(circle_id: str) -> ResponseReturnValue:
    if request.method == "POST" and request.form.get("sure"):
        erase_circle(database(), circle_id)
        return say_deleted()
    about_to_delete(circle_id)
    problem = _("Tick the box if you want everything deleted.") if request.method == "POST" else None
    page = render_template("transfer/delete.html", circle_id=circle_id, contents=_contents(circle_id), problem=problem)
    return page, 422 if problem else 200


def _contents(circle_id: str) -> Contents:
    with database().reading() as session:
        return contents(session, circle_id)
