"""The page that imports a typed-up score sheet: it asks what is unclear, shows a preview, and only then stores.

The page is one form, which carries the cells and every answer about them, so no button can lose an edit.
"""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from urllib.parse import parse_qsl, urlencode
from zlib import crc32

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules.games import GAMES
from companion.rules.problems import Impossible
from companion.transfer.spreadsheet.adding import SheetImport
from companion.transfer.spreadsheet.answers import Answers, Question, subject
from companion.transfer.spreadsheet.cells import as_cells
from companion.transfer.spreadsheet.reading import Reading, Spreadsheet, read_spreadsheet
from companion.web.shared.context import database
from companion.web.shared.languages import _
from companion.web.shared.preferences import time_zone
from companion.web.shared.wording.problems import explain
from companion.web.transfer import preview
from companion.web.transfer.asker import puts_day_first, today
from companion.web.transfer.blueprint import bp
from companion.web.transfer.progress import show_progress

#: Past this many letters, a question does not read the file again to show what each answer would give.
_LONGEST_TO_TRY = 5_000


@dataclass(frozen=True)
class Typed:
    """Everything that the person has given so far: the cells, their game, and the answers about them."""

    cells: str = ""
    game: str = ""
    #: These two are for a sheet of any game. Left empty, they are what the sheet says.
    title: str = ""
    lowest_wins: str = ""
    #: The answers so far, as a query string with the fields of `Answers.given`.
    kept: str = ""

    @property
    def given(self) -> dict[str, str]:
        """The answers so far, by field."""
        return dict(parse_qsl(self.kept))

    def answering(self, answers: Mapping[str, str]) -> Typed:
        """Return a copy with these answers added. An empty answer takes an earlier one back."""
        # For a single game, a question answers `winner`. The preview's own field, `games.1.winner`, replaces that.
        earlier = {
            name: value for name, value in self.given.items() if name != "winner" or "games.1.winner" not in answers
        }
        given = {name: value for name, value in {**earlier, **answers}.items() if value and subject(name)}
        return replace(self, kept=urlencode(given), lowest_wins=answers.get("lowest_wins", self.lowest_wins))

    def read(self) -> Spreadsheet:
        """Read the cells into games, with the answers so far. This may raise a `Question` or another refusal."""
        told = {"title": self.title or None, "lowest_wins": {"yes": True, "no": False}.get(self.lowest_wins)}
        rules = {name: value for name, value in told.items() if value is not None}
        answers = Answers(self.given, rules, puts_day_first(), ask_who_wins=True)
        return read_spreadsheet(self.cells, GAMES[self.game], answers, today())


def _read_form() -> Typed:
    """Read the posted form, with the fields that were changed and the answer that was tapped."""
    form = request.form
    typed = Typed(*(form.get(name, "") for name in ("cells", "game", "title", "lowest_wins", "kept")))
    # A field still as it was drawn says nothing, so it cannot overrule an edit of the cells or another answer.
    drawn = dict(parse_qsl(form.get("drawn", ""), keep_blank_values=True))
    changed = {name: value for name, value in form.items() if subject(name) and drawn.get(name) != value}
    return typed.answering(changed | dict(parse_qsl(form.get("answer", ""))))


def sheet_page(circle_id: str, typed: Typed, status: int = 200, **shown: object) -> ResponseReturnValue:
    """Render the page. `shown` adds a preview, a question, a problem or a notice to the template's context."""
    always = {
        "circle_id": circle_id,
        "typed": typed,
        "games": GAMES,
        "today": today(),
        "preview": preview,
        "explain": explain,
    }
    return render_template("transfer/sheet.html", **always, **shown), status


@bp.route("/circles/<circle_id>/data/sheet", methods=["GET", "POST"])
def paper_sheet(circle_id: str) -> ResponseReturnValue:
    """The form that takes a score sheet. Each POST reads the cells again, and asks, previews or stores."""
    if request.method != "POST":
        return sheet_page(circle_id, Typed())
    typed = _read_form()
    try:
        if file := request.files.get("file"):
            # From here on the file's cells travel in the form, where they can be put right.
            typed = replace(typed, cells=as_cells(file.read()), kept="")
        if typed.game not in GAMES:
            return sheet_page(circle_id, typed, 422, problem=_("Choose which game this sheet is of."), field="game")
        read = typed.read()
        if (moved := _follow_games(typed, read)) != typed:
            typed, read = moved, moved.read()
        return _preview_or_store(circle_id, typed, read)
    except Question as question:
        return sheet_page(circle_id, typed, question=question, choices=_choices(typed, question, None))
    except Impossible as problem:
        if subject(problem.field):
            typed = typed.answering({problem.field: ""})
        return sheet_page(circle_id, typed, 422, problem=explain(problem), field=problem.field)


def _checksum(reading: Reading) -> str:
    """Return a checksum that identifies a game by its cells, wherever it stands in the file."""
    names = reading.paper and reading.paper.names
    cells = [row.cells for row in reading.layout.block.rows] if reading.layout else names
    return str(crc32(repr((cells, reading.written_day)).encode()))


def _checksums(typed: Typed, file: Spreadsheet, opened: Reading | None) -> str:
    """Return, as a query string, the checksum of the open game and of each game that an answer is about."""
    spoken_of = {name.split(".")[1] for name in typed.given if name.startswith("games.")}
    return urlencode(
        {str(each.number): _checksum(each) for each in file.readings if str(each.number) in spoken_of or each is opened}
    )


def _follow_games(typed: Typed, file: Spreadsheet) -> Typed:
    """Renumber the answers about games that have moved, because a game above was added or taken out."""
    before = dict(parse_qsl(request.form.get("marks", "")))
    now = {str(each.number): _checksum(each) for each in file.readings} if before else {}
    numbers = {mark: number for number, mark in now.items()}
    moves = {old: numbers[mark] for old, mark in before.items() if now.get(old) != mark and mark in numbers}
    if not moves:
        return typed
    given = {}
    for name, value in typed.given.items():
        _games, number, about = name.split(".", 2) if name.startswith("games.") else ("", "", "")
        if number in moves:
            given[f"games.{moves[number]}.{about}"] = value
        elif number not in moves.values():
            given[name] = value
    return replace(typed, kept=urlencode(given))


def _preview_or_store(circle_id: str, typed: Typed, file: Spreadsheet) -> ResponseReturnValue:
    """Store the games if that was tapped, they have been previewed and none is blocked. Or else preview them."""
    shape, storing = _shape(file), "store" in request.form
    unseen = bool(request.files.get("file")) or request.form.get("shape", shape) != shape
    if storing and not unseen and not file.blocked:
        return _store(circle_id, file)
    opened = _opened(file)
    problem = opened.problem if opened and not opened.left_out else None
    asked = problem if isinstance(problem, Question) else None
    refused = (len(file.readings) == 1 and problem and not asked) or (storing and file.blocked and not asked)
    return sheet_page(
        circle_id,
        typed,
        422 if refused else 200,
        file=file,
        shape=shape,
        marks=_checksums(typed, file, opened),
        opened=opened,
        listing=preview.listing(file, request.form.get("turn_to", request.form.get("page", 1, int), int)),
        question=asked,
        choices=asked and _choices(typed, asked, opened),
        notice=_("That changed how the sheet is read. Look again, and then add it.") if storing and unseen else None,
    )


def _opened(file: Spreadsheet) -> Reading | None:
    """Return the game to show in full: the only one, the first that blocks storing, or the one that was opened."""
    if len(file.readings) == 1:
        return file.readings[0]
    form = request.form
    if "store" in form:
        return next(iter(file.blocked), None)
    # Answering a question, or turning the page, closes the game that was open.
    still_open = 0 if "answer" in form or "turn_to" in form else form.get("opened", 0, int)
    number = form.get("open", still_open, int)
    return next((each for each in file.readings if each.number == number), None)


def _shape(file: Spreadsheet) -> str:
    """Return a checksum of the file's games, players and numbers of rounds, which must be seen before storing.

    A corrected score or day leaves the checksum as it is, and so needs no second look.
    """
    games = [
        (each.row, each.game.name, each.paper and (each.paper.names, len(each.paper.rounds))) for each in file.readings
    ]
    return str(crc32(repr(games).encode()))


def _choices(typed: Typed, question: Question, about: Reading | None) -> list[tuple[str, str, Reading | None]]:
    """Return each possible answer as a query string, a label, and the game that it would give.

    Seeing the game is the easiest way to tell which answer is meant.
    """

    def game_if(answer: str) -> Reading | None:
        if about is None or len(typed.cells) > _LONGEST_TO_TRY or subject(question.field) == "winner":
            return None
        # An answer may lead to a question about the last row, which until then counts as a round.
        for pending in ({}, {f"{about.prefix}last_row": "round"}):
            with suppress(Impossible):
                reading = typed.answering(pending | {question.field: answer}).read().readings[about.number - 1]
                if reading.totals:
                    return reading
        return None

    return [
        (urlencode({question.field: each}), preview.answer_label(question.field, each), game_if(each))
        for each in question.choices
    ]


def _store(circle_id: str, file: Spreadsheet) -> ResponseReturnValue:
    """Import the games. Several go in under a progress bar, and a single one leads to its sheet."""
    job = SheetImport(database(), circle_id, file.papers(), time_zone())
    if job.total > 1:
        return show_progress(job, circle_id)
    outcome = job.finish()
    flash(_("The sheet is in the record book.") if outcome.added else _("The circle already has this game."))
    return redirect(url_for("sheet.show", game_id=outcome.games[0]), 303)
