"""What a circle holds, its downloads, and deleting it."""

from typing import get_args

from flask import Response, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from companion.store.transfer.circles import Contents, contents, delete_circle
from companion.store.transfer.sheet_out import Separator
from companion.web import files
from companion.web.access import open_game
from companion.web.context import database
from companion.web.languages import _
from companion.web.preferences import time_zone


def start(circle_id: str) -> str:
    return render_template("transfer/start.html", circle_id=circle_id, contents=_contents(circle_id))


def export(circle_id: str) -> Response:
    return files.export_file(circle_id)


def history_csv(circle_id: str) -> Response:
    return files.history_file(circle_id, _separator(), time_zone())


def game_csv(game_id: str) -> Response:
    """It tells nothing that the sheet does not, so any link to the game will do."""
    return files.game_file(open_game(game_id)[0], _separator(), time_zone())


def delete(circle_id: str) -> ResponseReturnValue:
    if request.method == "POST" and request.form.get("sure"):
        delete_circle(database(), circle_id)
        flash(_("The circle and everything in it have been deleted."))
        return redirect("/", 303)
    problem = _("Tick the box if you want everything deleted.") if request.method == "POST" else None
    page = render_template("transfer/delete.html", circle_id=circle_id, contents=_contents(circle_id), problem=problem)
    return page, 422 if problem else 200


def _contents(circle_id: str) -> Contents:
    with database().reading() as session:
        return contents(session, circle_id)


def _separator() -> Separator:
    return next((each for each in get_args(Separator) if each == request.args.get("separator")), "tab")
