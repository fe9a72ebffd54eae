"""An earlier round: its working, and correcting or deleting it. It is found by id, as its number can change."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from companion.rules.problems import Conflict, Impossible
from companion.rules.sheet import Round
from companion.store import intents
from companion.store.circles import Role
from companion.store.problems import NotFound
from companion.web.forms.change import ChangeForm
from companion.web.forms.preview import preview, round_form
from companion.web.forms.typed import Typed
from companion.web.slots import slots_for
from companion.web.table import Table

blueprint = Blueprint("corrections", __name__, url_prefix="/games/<game_id>/rounds/<round_id>")


@blueprint.get("")
def show(game_id: str, round_id: str) -> str:
    table = Table.open(game_id)
    played = _round(table, round_id)
    form = round_form(table.sheet, Typed(), played.playing)
    return render_template("round/page.html", table=table, played=played, template=form.template)


@blueprint.route("/correct", methods=["GET", "POST"])
def correct(game_id: str, round_id: str) -> ResponseReturnValue:
    table = Table.open(game_id, Role.SCORE)
    played = _round(table, round_id)
    if request.method != "POST":
        return _form(table, played, round_form(table.sheet, Typed(), played.playing).refill(played))
    if "preview" in request.form:
        return _form(table, played, request.form)
    intent = intents.correct_round(
        played.number, lambda sheet, playing: round_form(sheet, request.form, playing).entry()
    )
    try:
        ChangeForm().change(table.saved, intent)
    except Conflict as clash:
        table = Table.open(game_id)
        return _form(table, _round(table, round_id), request.form, table.explain(clash)), 409
    except Impossible:
        return _form(table, played, request.form, saving=True), 422
    return redirect(table.url, 303)


@blueprint.post("/preview")
def show_preview(game_id: str, round_id: str) -> str:
    table = Table.open(game_id, Role.SCORE)
    shown = preview(table.sheet, request.form, _round(table, round_id))
    return render_template("round/slots.html", slots=slots_for(table, shown))


@blueprint.post("/delete")
def delete(game_id: str, round_id: str) -> ResponseReturnValue:
    table = Table.open(game_id, Role.SCORE)
    if request.form.get("token") not in table.saved.tokens:
        ChangeForm().change(table.saved, intents.delete_round(_round(table, round_id).number))
    return redirect(table.url, 303)


def _round(table: Table, round_id: str) -> Round:
    for each in table.sheet.rounds:
        if each.id == round_id:
            return each
    raise NotFound


def _form(table: Table, played: Round, typed: Typed, problem: str | None = None, saving: bool = False) -> str:
    shown = preview(table.sheet, typed, played)
    slots = slots_for(table, shown, saving=saving)
    return render_template(
        "round/correct.html", table=table, played=played, form=shown.form, slots=slots, problem=problem
    )
