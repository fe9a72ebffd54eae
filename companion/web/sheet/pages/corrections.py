"""The views that show, correct and delete an earlier round. A round is found by id, as its number can change."""

from flask import get_template_attribute, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from companion.rules.problems import Conflict, Impossible
from companion.rules.sheet.changes import AddRound, DeleteRound
from companion.rules.sheet.fold import extend
from companion.rules.sheet.game import GameProblem
from companion.rules.sheet.sheet import Round
from companion.store.circles.links import Role
from companion.store.games import edits
from companion.store.problems import NotFound
from companion.web.shared.games.entered import Entered
from companion.web.shared.languages import _
from companion.web.sheet.blueprint import bp
from companion.web.sheet.consequences import consequences
from companion.web.sheet.forms.correction import CorrectionForm, last_change_to
from companion.web.sheet.pages.form_page import remove_as_shown
from companion.web.sheet.preview import Preview, preview, round_form
from companion.web.sheet.slots import slots_for
from companion.web.sheet.table import CardTable


@bp.get("/games/<game_id>/rounds/<round_id>")
def show_round(game_id: str, round_id: str) -> str:
    """A round's page, with its working and what deleting the round would change."""
    table = CardTable.open(game_id, Role.READ)
    played = _find_round(table, round_id)
    form = round_form(table.sheet, Entered(), played.playing)
    if_deleted = consequences(table.saved, extend(table.sheet, DeleteRound(played.id, played.number)))
    return render_template("sheet/round/page.html", table=table, played=played, form=form, if_deleted=if_deleted)


@bp.route("/games/<game_id>/rounds/<round_id>/correct", methods=["GET", "POST"])
def correct_round(game_id: str, round_id: str) -> ResponseReturnValue:
    """The form that corrects a round.

    If another phone has corrected the round meanwhile, the two corrections are shown side by side before one is saved.
    """
    table, sent = CardTable.open(game_id, Role.SCORE), CorrectionForm()
    if sent.was_saved(table.saved):
        return redirect(table.url, 303)
    played = _find_round(table, round_id)
    if request.method != "POST":
        return _correction_page(table, played, round_form(table.sheet, Entered(), played.playing).refill(played))
    if "preview" in request.form:
        return _correction_page(table, played, request.form)
    intent = edits.correct_round(played.number, lambda sheet, playing: round_form(sheet, request.form, playing).entry())
    try:
        if not sent.is_overtaken(table.saved, played):
            sent.change(table.saved, intent)
        elif sent.has_compared(table.saved):
            sent.change_as_read(table.saved, intent)
        else:
            return _correction_page(table, played, request.form), 409
    except Conflict as clash:
        table = CardTable.open(game_id)
        return _correction_page(table, _find_round(table, round_id), request.form, table.explain(clash)), 409
    except Impossible:
        return _correction_page(table, played, request.form, saving=True), 422
    return redirect(table.url, 303)


@bp.post("/games/<game_id>/rounds/<round_id>/preview")
def preview_correction(game_id: str, round_id: str) -> str:
    """Return the slots of the correction's form for what has been entered so far. Nothing is saved."""
    table = CardTable.open(game_id, Role.SCORE)
    played = _find_round(table, round_id)
    slots = _slots(table, played, preview(table.sheet, request.form, played))
    return render_template("sheet/round/slots.html", slots=slots)


@bp.post("/games/<game_id>/rounds/<round_id>/delete")
def delete_round(game_id: str, round_id: str) -> ResponseReturnValue:
    """Delete a round, unless the game has changed since the round's page was drawn."""
    table = CardTable.open(game_id, Role.SCORE)
    deletion = None if _has_gone(table, round_id) else DeleteRound(round_id, _find_round(table, round_id).number)
    page = url_for(".show_round", game_id=game_id, round_id=round_id)
    return remove_as_shown(table, deletion, page, _("That round has been deleted already."))


def _find_round(table: CardTable, round_id: str) -> Round:
    """Find a round by id. A form posted for a round that has since gone is a conflict, and not a 404."""
    for each in table.sheet.rounds:
        if each.id == round_id:
            return each
    if request.method == "POST" and _has_gone(table, round_id):
        raise Conflict(GameProblem.NO_SUCH_ROUND)
    raise NotFound


def _has_gone(table: CardTable, round_id: str) -> bool:
    """Return whether the round was once on the sheet, and has been deleted or undone."""
    added = {change.id for change in table.sheet.changes if isinstance(change, AddRound)}
    return round_id in added - {each.id for each in table.sheet.rounds}


def _slots(table: CardTable, played: Round, shown: Preview, saving: bool = False) -> dict[str, Markup]:
    """Return the round form's slots, with what the correction would change and any rival correction."""
    lines = consequences(table.saved, shown.after) if shown.after else []
    changes = get_template_attribute("sheet/consequences.html", "changed")(lines).strip()
    slots = {**slots_for(table, shown, saving=saving), "changes": changes}
    if request.method == "POST" and CorrectionForm().is_overtaken(table.saved, played):
        ask = get_template_attribute("sheet/round/compare.html", "corrected_meanwhile")
        slots["rival"] = ask(table, played, shown.score)
    return slots


def _correction_page(
    table: CardTable, played: Round, entered: Entered, problem: str | None = None, saving: bool = False
) -> str:
    shown = preview(table.sheet, entered, played)
    return render_template(
        "sheet/round/correct.html",
        table=table,
        played=played,
        form=shown.form,
        slots=_slots(table, played, shown, saving=saving),
        problem=problem,
        begun_on=entered.get("begun_on", "") if request.method == "POST" else last_change_to(table.saved, played),
    )
