"""Files that go out and come in, the same through the pages and the API."""

from collections.abc import Iterable
from datetime import tzinfo

from flask import Response, abort, request

from companion.rules.problems import Impossible
from companion.store.saved import SavedGame
from companion.store.tables import now
from companion.store.transfer.export import export_circle
from companion.store.transfer.problems import SheetProblem
from companion.store.transfer.sheet_out import Separator, charset, game_rows, history_rows, write_csv
from companion.web.context import database
from companion.web.errors import failure
from companion.web.preferences import language, time_zone
from companion.web.wording.problems import explain

#: For the other fields of a form, and what wraps them.
_ENVELOPE = 64 * 1024


def allow_upload(largest: int) -> None:
    """Call this before anything reads the body."""
    request.max_content_length = request.max_form_memory_size = largest + _ENVELOPE
    if (request.content_length or 0) > largest + _ENVELOPE:
        abort(failure(413, "too_large", explain(Impossible(SheetProblem.FILE_TOO_LARGE, megabytes=largest // 10**6))))


def export_file(circle_id: str) -> Response:
    name = f"card-companion-{now().astimezone(time_zone()):%Y-%m-%d}.json"
    return _download(export_circle(database(), circle_id), name, "application/json")


def game_file(saved: SavedGame, separator: Separator, zone: tzinfo) -> Response:
    name = f"{saved.sheet.game.name}-{saved.started_at.astimezone(zone):%Y-%m-%d}.csv"
    body = b"".join(write_csv(game_rows(saved, language(), zone), separator))
    return _download([body], name, f"text/csv; charset={charset(separator)}")


def history_file(circle_id: str, separator: Separator, zone: tzinfo) -> Response:
    name = f"card-companion-{now().astimezone(zone):%Y-%m-%d}.csv"
    body = write_csv(history_rows(database(), circle_id, language(), zone), separator)
    return _download(body, name, f"text/csv; charset={charset(separator)}")


def _download(body: Iterable[bytes], name: str, content_type: str) -> Response:
    return Response(body, content_type=content_type, headers={"Content-Disposition": f'attachment; filename="{name}"'})
