"""Data in and out."""

import datetime
from typing import Any, Literal, get_args

from flask import Response, abort, request

from companion.rules.games import GAMES
from companion.rules.problems import Impossible
from companion.store.circles import Link
from companion.store.transfer.archive import open_archive
from companion.store.transfer.cells import decode
from companion.store.transfer.circles import delete_circle
from companion.store.transfer.importing import ExportImport
from companion.store.transfer.job import Job, Outcome
from companion.store.transfer.layout import FirstColumn
from companion.store.transfer.limits import LARGEST_EXPORT, LARGEST_SHEET
from companion.store.transfer.problems import ExportProblem
from companion.store.transfer.reading import saved_games
from companion.store.transfer.sheet_in import Answers, LastRow, Values
from companion.store.transfer.sheet_out import Separator
from companion.store.transfer.sheets import SheetImport, read_spreadsheet
from companion.web import files
from companion.web.access import game_access, load
from companion.web.api.models import Model, Query
from companion.web.api.operation import operation
from companion.web.api.sheets import SheetAnswer, sheet_answer
from companion.web.context import database
from companion.web.errors import failure
from companion.web.languages import _
from companion.web.wording.problems import explain

_QUESTIONS = {"values": Values, "first_column": FirstColumn, "last_row": LastRow}
_TEXT = {"text/csv": {"schema": {"type": "string"}}}
_TAKES_A_FILE = {"requestBody": {"required": True, "content": {"application/json": {"schema": {}}, **_TEXT}}}
_GIVES_CSV: dict[str, Any] = {
    "responses": {
        "200": {"description": "Done.", "content": _TEXT},
        "default": {
            "description": "Refused, with the cause.",
            "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Failure"}}},
        },
    }
}


class ImportQuery(Query):
    game: Literal["scopa", "scala40"] | None = None
    """Given for a score sheet, and left out for an export."""
    date: datetime.date | None = None
    """The day of a score sheet. Without it, the one in its title, or today."""
    values: Values | None = None
    first_column: FirstColumn | None = None
    last_row: LastRow | None = None


class CsvQuery(Query):
    separator: Separator = "tab"
    """Tabs come in UTF-16, which Excel opens in any language; the others in UTF-8."""


class Counts(Model):
    added: int
    continued: int
    """The file went on from where the circle's copy stopped."""
    unchanged: int
    differing: list[str]
    """Games that were changed both here and in the file. The circle keeps its own."""


class Imported(Counts):
    games: list[SheetAnswer]
    """The circle's copy of each game in the file, except deleted ones."""


class Deleted(Model):
    deleted: bool


@operation("GET", "export")
def export(circle: Link) -> Response:
    """The whole circle as one JSON file, with a `format` number."""
    return files.export_file(circle.circle_id)


@operation("POST", "import", (201,), _TAKES_A_FILE)
def bring_in(circle: Link, query: ImportQuery) -> Imported | Response:
    """Import an export or, with `game`, a CSV score sheet.

    A file that is wrong stores nothing, and a game that the circle has is not doubled.
    An ambiguous sheet is a 422 whose `field` is the parameter that settles it.
    """
    files.allow_upload(LARGEST_SHEET if query.game else LARGEST_EXPORT)
    try:
        outcome = _job(circle.circle_id, query, request.get_data()).finish()
    except Impossible as problem:
        if problem.code is ExportProblem.NOT_JSON:
            abort(failure(400, "bad_json", explain(problem)))
        if problem.field not in _QUESTIONS:
            raise
        one, other = (f"&{problem.field}={answer}" for answer in get_args(_QUESTIONS[problem.field]))
        advice = _("Add %(one)s or %(other)s.", one=one, other=other)
        abort(failure(422, problem.code.value, f"{explain(problem)} {advice}", problem.field))
    return Response(_imported(circle.circle_id, outcome), 201, mimetype="application/json")


@operation("GET", "history.csv", described=_GIVES_CSV)
def history_csv(circle: Link, query: CsvQuery) -> Response:
    """The finished games for a spreadsheet, with a row for each side."""
    return files.history_file(circle.circle_id, query.separator, datetime.UTC)


@operation("GET", "games/<game_id>/sheet.csv", described=_GIVES_CSV)
def game_csv(circle: Link, game_id: str, query: CsvQuery) -> Response:
    """A game for a spreadsheet, with a row for each round."""
    return files.game_file(load(game_access(game_id, keys=[circle.key])), query.separator, datetime.UTC)


@operation("DELETE", "circle")
def delete(circle: Link) -> Deleted:
    """Delete the circle with its players, games and links. Nothing brings it back."""
    delete_circle(database(), circle.circle_id)
    return Deleted(deleted=True)


def _job(circle_id: str, query: ImportQuery, data: bytes) -> Job:
    if query.game is None:
        return ExportImport(database(), circle_id, open_archive(data))
    typed = read_spreadsheet(decode(data), GAMES[query.game], Answers(query.values, query.first_column, query.last_row))
    return SheetImport(database(), circle_id, typed, query.date)


def _imported(circle_id: str, outcome: Outcome) -> str:
    """Each sheet is turned to text as it is read: thousands of them as models would take hundreds of megabytes."""
    counts = Counts(
        added=len(outcome.added),
        continued=len(outcome.continued),
        unchanged=len(outcome.unchanged),
        differing=outcome.differing,
    )
    sheets = (sheet_answer(saved).model_dump_json() for saved in saved_games(database(), circle_id, outcome.games))
    return f'{counts.model_dump_json().removesuffix("}")},"games":[{",".join(sheets)}]}}'
