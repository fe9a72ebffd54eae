"""A circle's data page, and the downloads of a circle and of a game."""

from flask import Response, render_template

from companion.store.records.contents import contents
from companion.web.shared.access import open_game
from companion.web.shared.context import database
from companion.web.shared.preferences import time_zone
from companion.web.transfer import files
from companion.web.transfer.blueprint import bp


@bp.get("/circles/<circle_id>/data")
def start(circle_id: str) -> str:
    """The data page, which says what the circle holds and leads to imports and downloads."""
    with database().reading() as session:
        held = contents(session, circle_id)
    return render_template("transfer/start.html", circle_id=circle_id, contents=held)


@bp.get("/circles/<circle_id>/data/export.json")
def export(circle_id: str) -> Response:
    """Download the whole circle as JSON."""
    return files.export_file(circle_id)


@bp.get("/circles/<circle_id>/data/history.csv")
def history_csv(circle_id: str) -> Response:
    """Download the circle's finished games for a spreadsheet."""
    return files.history_file(circle_id, files.separator_asked(), time_zone())


@bp.get("/games/<game_id>/sheet.csv")
def game_csv(game_id: str) -> Response:
    """Download one game for a spreadsheet.

    The file tells nothing that the sheet does not, so a link to watch is enough. The read-only link is not.
    """
    return files.game_file(open_game(game_id)[0], files.separator_asked(), time_zone())
