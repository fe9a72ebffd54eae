"""Builds the downloads, which are the same through the pages and the API."""

from collections.abc import Iterable
from datetime import date, tzinfo
from typing import get_args

from flask import Response, request
from werkzeug.utils import secure_filename

from companion.store.database.tables import now
from companion.store.games.loading import SavedGame
from companion.transfer.archive.export import export_circle
from companion.transfer.spreadsheet.sheet_out import Cells, Separator, charset, game_rows, history_rows, write_csv
from companion.web.shared.context import database
from companion.web.shared.preferences import language, time_zone


def export_file(circle_id: str) -> Response:
    """Stream a whole circle as a JSON download."""
    name = f"card-companion-{now().astimezone(time_zone()):%Y-%m-%d}.json"
    return _download(export_circle(database(), circle_id), name, "application/json")


def game_file(saved: SavedGame, separator: Separator, zone: tzinfo) -> Response:
    """Return one game as a CSV download, with a row for each round."""
    day = saved.started_at.astimezone(zone)
    return csv_file(game_rows(saved, language(), zone), saved.sheet.game.name, day, separator)


def csv_file(rows: Iterable[Cells], title: str, day: date, separator: Separator) -> Response:
    """Return rows as a CSV download that is named after `title` and `day`. Only plain letters and digits are kept."""
    name = secure_filename(f"{title} {day:%Y-%m-%d}.csv").replace("_", "-")
    body = b"".join(write_csv(rows, separator))
    return _download([body], name, f"text/csv; charset={charset(separator)}")


def separator_asked() -> Separator:
    """Return the separator that `?separator=` names, or else tabs."""
    return next((each for each in get_args(Separator) if each == request.args.get("separator")), "tab")


def history_file(circle_id: str, separator: Separator, zone: tzinfo) -> Response:
    """Stream a circle's finished games as a CSV download."""
    name = f"card-companion-{now().astimezone(zone):%Y-%m-%d}.csv"
    body = write_csv(history_rows(database(), circle_id, language(), zone), separator)
    return _download(body, name, f"text/csv; charset={charset(separator)}")


def _download(body: Iterable[bytes], name: str, content_type: str) -> Response:
    return Response(body, content_type=content_type, headers={"Content-Disposition": f'attachment; filename="{name}"'})
