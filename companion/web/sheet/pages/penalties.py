"""The views that give, show, correct and remove a penalty. A penalty is found by the id of the change that gave it."""

from flask import render_template, url_for
from flask.typing import ResponseReturnValue

from companion.rules.sheet.changes import CorrectPenalty, Penalty, RemovePenalty
from companion.rules.sheet.fold import extend
from companion.rules.sheet.sheet import Fine, Sheet
from companion.store.circles.links import Role
from companion.store.games.edits import Intent
from companion.store.games.loading import SavedGame
from companion.store.problems import NotFound
from companion.web.shared.languages import _
from companion.web.sheet.blueprint import bp
from companion.web.sheet.consequences import consequences
from companion.web.sheet.forms.change import ChangeForm, PenaltyForm
from companion.web.sheet.pages.form_page import confirmed, form_page, leave_for_sheet, remove_as_shown
from companion.web.sheet.table import CardTable


@bp.route("/games/<game_id>/penalty", methods=["GET", "POST"])
def give_penalty(game_id: str) -> ResponseReturnValue:
    """The form that gives a penalty. It names its side and points, so it stands whatever was saved meanwhile."""
    table, form = CardTable.open(game_id, Role.SCORE), PenaltyForm()

    def intent() -> Intent:
        ChangeForm().check_not_edited(table.saved)
        return form.intent()

    return form_page(table, "sheet/menu/penalty.html", form, intent)


@bp.get("/games/<game_id>/penalties/<penalty_id>")
def show_penalty(game_id: str, penalty_id: str) -> ResponseReturnValue:
    """A penalty's page, with what removing it would change."""
    table = CardTable.open(game_id, Role.READ)
    fine = _find_penalty(table.saved, table.sheet, penalty_id)
    if fine is None:
        return leave_for_sheet(table, _gone())
    if_removed = consequences(table.saved, extend(table.sheet, RemovePenalty(fine.given_at, fine.penalty)))
    return render_template("sheet/asides/penalty.html", table=table, fine=fine, if_removed=if_removed)


@bp.route("/games/<game_id>/penalties/<penalty_id>/correct", methods=["GET", "POST"])
def correct_penalty(game_id: str, penalty_id: str) -> ResponseReturnValue:
    """The form that corrects a penalty. It is refused if the penalty has changed since the form was drawn."""
    table = CardTable.open(game_id, Role.SCORE)
    fine = _find_penalty(table.saved, table.sheet, penalty_id)
    if fine is None:
        return leave_for_sheet(table, _gone())
    form = PenaltyForm(side=fine.side, points=str(abs(fine.penalty.points)), reason=fine.penalty.reason)

    def as_given(sheet: Sheet) -> Penalty | None:
        then = _find_penalty(table.saved, sheet, penalty_id)
        return then.penalty if then else None

    def intent() -> Intent | None:
        penalty = form.penalty(table.sheet)
        if penalty == fine.penalty:
            return None
        ChangeForm().check_not_edited(table.saved)
        ChangeForm().check_same(table.saved, as_given)
        return confirmed(table, CorrectPenalty(fine.given_at, penalty), form.warned.data)

    return form_page(table, "sheet/menu/penalty.html", form, intent, fine=fine)


@bp.post("/games/<game_id>/penalties/<penalty_id>/remove")
def remove_penalty(game_id: str, penalty_id: str) -> ResponseReturnValue:
    """Remove a penalty, unless the game has changed since the penalty's page was drawn."""
    table = CardTable.open(game_id, Role.SCORE)
    fine = _find_penalty(table.saved, table.sheet, penalty_id)
    removal = RemovePenalty(fine.given_at, fine.penalty) if fine else None
    return remove_as_shown(table, removal, url_for(".show_penalty", game_id=game_id, penalty_id=penalty_id), _gone())


def _find_penalty(saved: SavedGame, sheet: Sheet, penalty_id: str) -> Fine | None:
    """Find a penalty on a sheet of the game. None if it was removed or undone, and a 404 if the game never had it."""
    for at, change in enumerate(saved.sheet.changes):
        if isinstance(change, Penalty) and saved.change_ids[at] == penalty_id:
            return next((each for each in sheet.fines if each.given_at == at), None)
    raise NotFound


def _gone() -> str:
    return _("That penalty is no longer on the sheet.")
