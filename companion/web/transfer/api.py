"""The API routes that import and export files, choose among a game's versions, redate a game and delete a circle."""

import datetime
from io import BytesIO
from typing import Any
from urllib.parse import quote

from flask import Response, abort, request
from pydantic import model_validator

from companion.actions.deleted_circles import DeletedCircle, delete_circle, restore_circle
from companion.actions.upgrading import settle_namesakes
from companion.actions.whole_game import choose_version, move_to_day
from companion.rules.games import GAMES
from companion.rules.problems import Impossible
from companion.store.circles.links import Link
from companion.store.games.bulk_reading import saved_games, saved_versions
from companion.transfer.archive.importing import ExportImport
from companion.transfer.archive.unpacking import open_archive
from companion.transfer.job import Job, Names, Outcome, TournamentNews
from companion.transfer.problems import ExportProblem
from companion.transfer.spreadsheet.adding import SheetImport
from companion.transfer.spreadsheet.answers import (
    Answers,
    Breaks,
    DateOrder,
    EachRow,
    FirstColumn,
    LastRow,
    NamesRow,
    Players,
    Question,
    Unusual,
    Values,
    check_day,
    subject,
)
from companion.transfer.spreadsheet.cells import as_cells
from companion.transfer.spreadsheet.reading import read_spreadsheet
from companion.transfer.spreadsheet.sheet_out import Separator
from companion.web.api.models import GameName, Model, Query
from companion.web.api.operation import Routes
from companion.web.shared.access import game_access, load
from companion.web.shared.context import database
from companion.web.shared.errors import failure
from companion.web.shared.languages import _
from companion.web.shared.wording.problems import explain
from companion.web.sheet.answers import SheetAnswer, sheet_answer
from companion.web.transfer import files
from companion.web.transfer.admission import allow_import
from companion.web.transfer.asker import puts_day_first, today

routes = Routes("transfer")

_WORKBOOK: dict[str, Any] = {"application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": {"schema": {}}}
_TEXT = {"text/csv": {"schema": {"type": "string"}}}
_TAKES_A_FILE = {
    "requestBody": {"required": True, "content": {"application/json": {"schema": {}}, **_TEXT, **_WORKBOOK}}
}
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
    game: GameName | None = None
    """Given for a score sheet, and left out for an export."""
    date: datetime.date | None = None
    """The day of a single game or, of several, of those that have none. Without it, the one in the sheet, or today."""
    title: str | None = None
    """For a sheet of any game: what was played. Without it, what the sheet says."""
    lowest_wins: bool | None = None
    """For a sheet of any game. Without it, what the sheet says, or else the highest total wins."""
    values: Values | None = None
    first_column: FirstColumn | None = None
    last_row: LastRow | None = None
    breaks: Breaks | None = None
    """What an empty row, or the same names again, means where nothing else tells."""
    each_row: EachRow | None = None
    players: Players | None = None
    names_row: NamesRow | None = None
    date_order: DateOrder | None = None
    unusual: Unusual | None = None
    """Takes a game in though most of its rounds break its rules."""
    winner: str | None = None
    """A name at the top of a single game."""

    @model_validator(mode="before")
    @classmethod
    def _without_numbered_fields(cls, given: dict[str, str]) -> dict[str, str]:
        """Hide fields such as `games.3.winner`, which are too many to declare. The sheet's reader checks them."""
        return {name: value for name, value in given.items() if "." not in name or not subject(name)}


class Day(Model):
    date: datetime.date
    """In UTC."""


class CsvQuery(Query):
    separator: Separator = "tab"
    """Tabs come in UTF-16, which Excel opens in any language; the others in UTF-8."""


class Counts(Model):
    added: int
    continued: int
    """The file went on from where the circle's copy stopped."""
    unchanged: int
    differing: list[str]
    """Games that went on differently in two places. Every version is kept, and a person has yet to choose."""
    settled: list[str]
    """Games that gained a version or a choice, with nothing left to choose."""
    deleted: list[str]
    restored: list[str]
    not_deleted: list[str]
    """Deleted in the file, but brought back or played on here."""
    redated: list[str]
    rematched_twice: list[str]
    names: Names
    tournaments: list[TournamentNews]
    """Those that the file changed, or that wait for a version to be chosen."""


class Imported(Counts):
    games: list[SheetAnswer]
    """The circle's copy of each game in the file, except deleted ones."""


class GameVersion(Model):
    tip: str
    """The id of its last change."""
    sheet: SheetAnswer


class Versions(Model):
    versions: list[GameVersion]
    """The one that counts is first."""


class Choice(Model):
    chosen: str
    seen: list[str]
    """The tip of every version that was considered. It is a 409 if one that is to be set aside is missing."""


class Deleted(Model):
    deleted: bool
    kept_until: datetime.datetime | None = None


@routes("GET", "export")
def export(circle: Link) -> Response:
    """The whole circle as one JSON file, with a `format` number."""
    return files.export_file(circle.circle_id)


@routes("POST", "import", (201,), _TAKES_A_FILE)
def bring_in(circle: Link, query: ImportQuery) -> Imported | Response:
    """Import an export or, with `game`, score sheets as CSV or .xlsx.

    A file that is wrong stores nothing, and a game that the circle has is not doubled.
    An ambiguous sheet is a 422 whose `field` is the parameter that settles it.
    """
    allow_import(circle.circle_id)
    try:
        outcome = _import_job(circle.circle_id, query, request.get_data()).finish()
    except Impossible as problem:
        if problem.code is not ExportProblem.NOT_JSON:
            raise
        abort(failure(400, "bad_json", explain(problem)))
    return Response(_imported_json(circle.circle_id, outcome), 201, mimetype="application/json")


@routes("GET", "games/<game_id>/versions")
def versions(circle: Link, game_id: str) -> Versions:
    """Every way that a game went, in the copies that have been merged."""
    game_access(game_id, keys=[circle.key])
    with database().reading() as session:
        every = saved_versions(session, game_id)
    return Versions(versions=[GameVersion(tip=saved.change_ids[-1], sheet=sheet_answer(saved)) for saved in every])


@routes("POST", "games/<game_id>/versions")
def choose(circle: Link, game_id: str, body: Choice) -> SheetAnswer:
    """Choose the version that counts. The others are kept."""
    game_access(game_id, keys=[circle.key])
    choose_version(database(), circle.circle_id, game_id, body.chosen, body.seen)
    return sheet_answer(load(game_access(game_id, keys=[circle.key])))


@routes("GET", "history.csv", described=_GIVES_CSV)
def history_csv(circle: Link, query: CsvQuery) -> Response:
    """The finished games for a spreadsheet, with a row for each side."""
    return files.history_file(circle.circle_id, query.separator, datetime.UTC)


@routes("GET", "games/<game_id>/sheet.csv", described=_GIVES_CSV)
def game_csv(circle: Link, game_id: str, query: CsvQuery) -> Response:
    """A game for a spreadsheet, with a row for each round."""
    return files.game_file(load(game_access(game_id, keys=[circle.key])), query.separator, datetime.UTC)


@routes("PUT", "games/<game_id>/date")
def date(circle: Link, game_id: str, body: Day) -> SheetAnswer:
    """Correct the day on which a game was played."""
    saved = load(game_access(game_id, keys=[circle.key]))
    check_day(body.date, today())
    return sheet_answer(move_to_day(database(), saved, body.date, datetime.UTC))


@routes("DELETE", "circle")
def delete(circle: Link) -> Deleted:
    """Delete the circle with its players, games and links. It can be brought back for 30 days, and is then erased."""
    with database().writing() as session:
        return Deleted(deleted=True, kept_until=delete_circle(session, circle.circle_id))


@routes("POST", "circle/restore")
def restore(circle: Link | DeletedCircle) -> Deleted:
    """Bring back a circle that was deleted in the last 30 days, with all its links."""
    if isinstance(circle, DeletedCircle):
        with database().writing() as session:
            restore_circle(session, circle)
        settle_namesakes(database())
    return Deleted(deleted=False)


def _import_job(circle_id: str, query: ImportQuery, data: bytes) -> Job:
    """Read the uploaded file into an import that is ready to run, or refuse the request."""
    if query.game is None:
        return ExportImport(database(), circle_id, open_archive(data))
    rules = query.model_dump(include={"title", "lowest_wins"}, exclude_none=True)
    given = {name: value for name, value in request.args.items() if subject(name)}
    given |= {"date": query.date.isoformat()} if query.date else {}
    answers = Answers(given, rules, puts_day_first(), ask_lone_day=False)
    try:
        file = read_spreadsheet(as_cells(data), GAMES[query.game], answers, today())
    except Question as question:
        abort(_refusal(question, ""))
    if file.blocked:
        first = file.blocked[0]
        assert first.problem
        game = _("Game %(number)s of %(count)s", number=first.number, count=len(file.readings))
        place = " · ".join(filter(None, (game if first.prefix else "", first.tab)))
        abort(_refusal(first.problem, place and f"{place}: "))
    return SheetImport(database(), circle_id, file.papers())


def _refusal(problem: Impossible, place: str) -> Response:
    """Build the 422 for a sheet. If the problem is a question, say which parameters would answer it."""
    said = place + explain(problem)
    if isinstance(problem, Question):
        *others, last = (f"&{problem.field}={quote(answer)}" for answer in problem.choices)
        one_of = _("Add %(one)s or %(other)s.", one=", ".join(others), other=last)
        said += " " + (one_of if others else _("If so, add %(answer)s.", answer=last))
    return failure(422, problem.code.value, said, problem.field)


def _imported_json(circle_id: str, outcome: Outcome) -> bytes:
    """Write the JSON of an `Imported`, one sheet at a time.

    A sheet takes about 23 kB as a model, nine times its JSON, so one `Imported` for the largest file would take
    hundreds of megabytes.
    """
    counts = Counts(
        added=len(outcome.added),
        continued=len(outcome.continued),
        unchanged=len(outcome.unchanged),
        **{name: getattr(outcome, name) for name in Counts.model_fields.keys() - {"added", "continued", "unchanged"}},
    )
    answer = BytesIO()
    answer.write(f'{counts.model_dump_json().removesuffix("}")},"games":['.encode())
    for at, saved in enumerate(saved_games(database(), circle_id, outcome.games)):
        answer.write((b"," if at else b"") + sheet_answer(saved).model_dump_json().encode())
    answer.write(b"]}")
    return answer.getvalue()
