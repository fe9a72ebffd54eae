"""Entering the next round. The script and a plain form send the same fields, and differ only in what comes back."""

from collections.abc import Collection

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from companion.rules.entries import Entry
from companion.rules.game import GameProblem
from companion.rules.problems import Conflict, Impossible
from companion.rules.sheet import Sheet
from companion.rules.table import SideId
from companion.store import intents
from companion.store.circles import Role
from companion.store.saved import SavedGame
from companion.web.context import wants_fragment
from companion.web.cookies import read_cookie, write_cookie
from companion.web.forms.change import NewRoundForm
from companion.web.forms.preview import preview, rival_score, round_form
from companion.web.sheets import sheet_page, sheet_parts
from companion.web.slots import slots_for
from companion.web.table import Table

blueprint = Blueprint("rounds", __name__, url_prefix="/games/<game_id>")


@blueprint.post("/preview")
def show_preview(game_id: str) -> str:
    table = Table.open(game_id, Role.SCORE)
    number = request.form.get("number", table.sheet.next_number, type=int)
    shown = preview(table.sheet, request.form)
    overtaken = number if number < table.sheet.next_number else None
    slots = slots_for(table, shown, saving="saving" in request.args, overtaken=overtaken)
    return render_template("round/slots.html", slots=slots)


@blueprint.post("")
def save(game_id: str) -> ResponseReturnValue:
    table, form = Table.open(game_id, Role.SCORE), NewRoundForm()
    if not form.validate():
        abort(400)
    if "preview" in request.form:
        return sheet_page(table, request.form)
    try:
        saved = _save(table.saved, form)
    except Conflict as clash:
        return _compare(Table.open(game_id), form, clash), 409
    except Impossible as problem:
        if not wants_fragment():
            return sheet_page(table, request.form, saving=True), 422
        # A 422 goes straight back into the form, which has no place for a player who is out.
        status = 409 if problem.code is GameProblem.NOT_IN_PLAY else 422
        return render_template("round/refused.html", number=form.number.data, message=table.explain(problem)), status
    _remember_mode(saved.sheet)
    return sheet_parts(Table(saved, table.role)) if wants_fragment() else redirect(table.url, 303)


def _save(saved: SavedGame, form: NewRoundForm) -> SavedGame:
    def read(sheet: Sheet, playing: Collection[SideId]) -> Entry:
        return round_form(sheet, request.form, playing).entry()

    choice, _, given = (form.choice.data or "").partition(":")
    number = form.number.data or 0
    if choice == "drop":
        return saved
    if choice == "replace":
        return form.apply(saved, intents.correct_round(number, read), int(given))
    return form.apply(saved, intents.add_round(int(given) if choice == "next" else number, read))


def _compare(table: Table, form: NewRoundForm, clash: Conflict) -> str:
    sheet, number = table.sheet, form.number.data or 0
    kept = sheet.rounds[number - 1] if 1 <= number <= len(sheet.rounds) else None
    mine = rival_score(sheet, request.form, kept.playing if kept else sheet.playing)
    facts = {"number": number, "kept": kept, "mine": mine, "message": table.explain(clash)}
    if wants_fragment():
        return render_template("round/clash.html", table=table, **facts)
    return render_template("round/clash_page.html", table=table, **facts)


def _remember_mode(sheet: Sheet) -> None:
    name, mode = f"{sheet.game.name}_mode", round_form(sheet, request.form, sheet.playing).mode
    if read_cookie(name) != mode:
        write_cookie(name, mode)
