"""The views that seat a latecomer, correct their starting total, and remove one who was added by mistake."""

from flask import render_template, url_for
from flask.typing import ResponseReturnValue

from companion.rules.sheet.changes import CorrectJoin, Join, RemoveJoin
from companion.rules.sheet.fold import extend
from companion.rules.sheet.sheet import Arrival, Sheet
from companion.store.circles.links import Role
from companion.store.games.edits import Intent
from companion.store.games.loading import SavedGame
from companion.store.problems import NotFound
from companion.web.shared.languages import _
from companion.web.sheet.blueprint import bp
from companion.web.sheet.consequences import consequences
from companion.web.sheet.forms.change import ChangeForm, JoinForm, StartingTotalForm
from companion.web.sheet.pages.form_page import confirmed, form_page, leave_for_sheet, remove_as_shown
from companion.web.sheet.table import CardTable


@bp.route("/games/<game_id>/join", methods=["GET", "POST"])
def join(game_id: str) -> ResponseReturnValue:
    """The form that seats a latecomer."""
    table, form = CardTable.open(game_id, Role.SCORE), JoinForm()

    def intent() -> Intent:
        ChangeForm().check_not_edited(table.saved)
        return form.intent()

    return form_page(table, "sheet/menu/join.html", form, intent)


@bp.get("/games/<game_id>/latecomers/<side_id>")
def show_latecomer(game_id: str, side_id: str) -> ResponseReturnValue:
    """A latecomer's page, with what removing their typed total, or the latecomer, would change."""
    table = CardTable.open(game_id, Role.READ)
    arrival = _find_latecomer(table.saved, table.sheet, side_id)
    if arrival is None:
        return leave_for_sheet(table, _gone())
    shown = {}
    if arrival.typed:
        shown["if_usual"] = consequences(table.saved, extend(table.sheet, CorrectJoin(side_id, None)))
    if not table.sheet.has_played(side_id):
        shown["if_removed"] = consequences(table.saved, extend(table.sheet, RemoveJoin(side_id)))
    return render_template("sheet/asides/latecomer.html", table=table, arrival=arrival, **shown)


@bp.route("/games/<game_id>/latecomers/<side_id>/correct", methods=["GET", "POST"])
def correct_latecomer(game_id: str, side_id: str) -> ResponseReturnValue:
    """The form that corrects a starting total. It is refused if that total has changed since the form was drawn."""
    table = CardTable.open(game_id, Role.SCORE)
    arrival = _find_latecomer(table.saved, table.sheet, side_id)
    if arrival is None:
        return leave_for_sheet(table, _gone())
    typed = arrival.total if arrival.typed else None
    form = StartingTotalForm(total="" if typed is None else str(typed))

    def as_typed(sheet: Sheet) -> int | None:
        then = _find_latecomer(table.saved, sheet, side_id)
        return then.total if then and then.typed else None

    def intent() -> Intent | None:
        if form.total.number == typed:
            return None
        ChangeForm().check_not_edited(table.saved)
        ChangeForm().check_same(table.saved, as_typed)
        return confirmed(table, CorrectJoin(side_id, form.total.number), form.warned.data)

    return form_page(table, "sheet/asides/starting_total.html", form, intent, arrival=arrival)


@bp.post("/games/<game_id>/latecomers/<side_id>/usual")
def remove_starting_total(game_id: str, side_id: str) -> ResponseReturnValue:
    """Remove a typed starting total, so that the latecomer starts at the highest total that was in play."""
    return _remove(game_id, CorrectJoin(side_id, None))


@bp.post("/games/<game_id>/latecomers/<side_id>/remove")
def remove_latecomer(game_id: str, side_id: str) -> ResponseReturnValue:
    """Remove a latecomer who has played no round."""
    return _remove(game_id, RemoveJoin(side_id))


def _remove(game_id: str, removal: CorrectJoin | RemoveJoin) -> ResponseReturnValue:
    table = CardTable.open(game_id, Role.SCORE)
    is_there = _find_latecomer(table.saved, table.sheet, removal.side) is not None
    page = url_for(".show_latecomer", game_id=game_id, side_id=removal.side)
    return remove_as_shown(table, removal if is_there else None, page, _gone())


def _find_latecomer(saved: SavedGame, sheet: Sheet, side_id: str) -> Arrival | None:
    """Find a latecomer on a sheet of the game. None if they were removed, and a 404 if the game never had them."""
    if not any(isinstance(change, Join) and change.side.id == side_id for change in saved.sheet.changes):
        raise NotFound
    return next((each for each in sheet.latecomers if each.side == side_id), None)


def _gone() -> str:
    return _("That latecomer is no longer on the sheet.")
