"""A typed-up score sheet: give it, answer any question about it, see the preview, and only then store it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from flask_wtf.file import FileField
from wtforms import DateField, HiddenField, StringField, TextAreaField
from wtforms.validators import Optional

from companion.rules.games import GAMES
from companion.rules.problems import Impossible
from companion.store.tables import now
from companion.store.transfer.cells import decode
from companion.store.transfer.format import FIRST_YEAR
from companion.store.transfer.problems import SheetProblem
from companion.store.transfer.sheet_in import Answers
from companion.store.transfer.sheets import SheetImport, Typed, read_spreadsheet
from companion.web.context import database
from companion.web.languages import N_, _
from companion.web.pages.transfer.progress import show_progress
from companion.web.preferences import time_zone
from companion.web.wording.problems import explain

_ANSWERS: Mapping[str, Mapping[str, str]] = {
    "values": {"points": N_("The points of each round"), "running": N_("Running totals")},
    "first_column": {"rounds": N_("It numbers the rounds"), "player": N_("It is a player")},
    "last_row": {"totals": N_("It is the totals"), "round": N_("It is the last round")},
}


class SheetForm(FlaskForm):
    game = StringField()
    file = FileField()
    cells = TextAreaField(default="")
    date = DateField(validators=[Optional()])
    values = HiddenField()
    first_column = HiddenField()
    last_row = HiddenField()

    def read(self, **instead: str) -> list[Typed]:
        given: dict[str, Any] = {name: self[name].data for name in _ANSWERS if self[name].data in _ANSWERS[name]}
        given.update(instead)
        return read_spreadsheet(self.cells.data or "", GAMES[self.game.data or ""], Answers(**given))


def paper_sheet(circle_id: str) -> ResponseReturnValue:
    form = SheetForm()  # type: ignore[no-untyped-call]

    def page(status: int = 200, **shown: object) -> ResponseReturnValue:
        today = now().astimezone(time_zone()).date()
        always = {"circle_id": circle_id, "form": form, "games": GAMES, "today": today}
        return render_template("transfer/sheet.html", **always, **shown), status

    if request.method != "POST":
        return page()
    typed: list[Typed] = []
    try:
        if form.file.data:
            # From here on it travels with the form, where it can be put right.
            form.cells.data = decode(form.file.data.read())
        if form.game.data not in GAMES:
            return page(422, problem=_("Choose which game this sheet is of."), field="game")
        typed = form.read()
        return _store(circle_id, form, typed) if "store" in request.form else page(typed=typed)
    except Impossible as problem:
        if problem.field in _ANSWERS:
            return page(question=explain(problem), field=problem.field, choices=_choices(form, problem.field))
        return page(422, problem=explain(problem), field=problem.field, typed=typed)


def _choices(form: SheetForm, question: str) -> list[tuple[str, str, Typed | None]]:
    """Each answer with the game that it would give, which is the easiest way to tell which is meant."""
    return [(answer, _(label), _game_if(form, {question: answer})) for answer, label in _ANSWERS[question].items()]


def _game_if(form: SheetForm, answers: dict[str, str]) -> Typed | None:
    # An answer may lead to a question about the last row, which until then counts as a round.
    for pending in ({}, {"last_row": "round"}):
        with suppress(Impossible):
            return form.read(**pending | answers)[0]
    return None


def _store(circle_id: str, form: SheetForm, typed: list[Typed]) -> ResponseReturnValue:
    if not form.date.validate(form):
        raise Impossible(SheetProblem.BAD_DATE, "date", year=FIRST_YEAR)
    job = SheetImport(database(), circle_id, typed, form.date.data, time_zone())
    if job.total > 1:
        return show_progress(job, circle_id)
    outcome = job.finish()
    flash(_("The sheet is in the record book.") if outcome.added else _("The circle already has this game."))
    return redirect(url_for("sheet.show", game_id=outcome.games[0]), 303)
