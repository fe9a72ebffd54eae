"""The views that preview and save the next round.

The script and a plain form send the same fields, and differ only in what comes back.
"""

import json
from collections.abc import Collection

from flask import abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from companion.rules.problems import Conflict, Impossible
from companion.rules.sheet.changes import Change
from companion.rules.sheet.entries import Entry
from companion.rules.sheet.game import GameProblem
from companion.rules.sheet.sheet import Sheet
from companion.rules.table import SideId
from companion.store.circles.links import Role
from companion.store.games import edits
from companion.store.games.edits import Editing
from companion.store.games.loading import SavedGame
from companion.web.shared.access import game_access
from companion.web.shared.context import wants_fragment
from companion.web.sheet.blueprint import bp
from companion.web.sheet.drawing import sheet_page, sheet_parts
from companion.web.sheet.forms.change import NewRoundForm
from companion.web.sheet.preview import preview, rival_score, round_form, saved_as
from companion.web.sheet.queued_by_1_0 import OldQueuedRoundForm, was_queued_by_1_0
from companion.web.sheet.slots import slots_for
from companion.web.sheet.table import CardTable
from companion.web.sheet.usual_mode import remember_mode


@bp.get("/games/<game_id>/ways")
def ways(game_id: str) -> str:
    """The ways to enter a round that the sheet itself does not offer."""
    return render_template("sheet/menu/ways.html", table=CardTable.open(game_id, Role.SCORE))


@bp.post("/games/<game_id>/preview")
def preview_round(game_id: str) -> ResponseReturnValue:
    """Return the round form's slots for what has been entered so far. Nothing is saved."""
    table = CardTable.open(game_id, Role.SCORE)
    kept = saved_as(table.sheet, request.form.get("number", type=int))
    shown = preview(table.sheet, request.form, kept)
    overtaken = kept.number if kept else None
    slots = slots_for(table, shown, saving="saving" in request.args, overtaken=overtaken)
    # The phone adds these to its board if the connection drops before the round is saved.
    points = dict(shown.played.gains) if shown.played else None
    return render_template("sheet/round/slots.html", slots=slots), {"X-Points": json.dumps(points)}


@bp.post("/games/<game_id>")
def save(game_id: str) -> ResponseReturnValue:
    """Save the next round, and answer with the new sheet.

    A round that the rules refuse is a 422. A round that clashes with what another phone saved is a 409, which asks the
    player what to do.
    """
    table = CardTable.open(game_id)
    # The round that ends a tournament also closes its table, and a repeat of that round must still be answered.
    if not table.may_score and request.form.get("token") not in table.saved.tokens:
        game_access(game_id, Role.SCORE)
    form = OldQueuedRoundForm() if was_queued_by_1_0() else NewRoundForm()
    if not form.validate():
        abort(400)
    if "preview" in request.form:
        return sheet_page(table, request.form)
    try:
        saved = _save(table.saved, form)
    except Conflict as clash:
        return _clash_page(CardTable.open(game_id), form, clash), 409
    except Impossible as problem:
        if not wants_fragment():
            return sheet_page(table, request.form, saving=True), 422
        # After a 422 the script puts the round back in the form, which has no place for a player who is out.
        gone = problem.side if problem.code is GameProblem.NOT_IN_PLAY else None
        facts = {"number": form.number_on(table.sheet), "message": table.explain(problem), "gone": gone}
        return render_template("sheet/round/refused.html", **facts), 409 if gone else 422
    remember_mode(saved.sheet, round_form(saved.sheet, request.form, saved.sheet.playing).mode)
    if not wants_fragment():
        return redirect(table.url, 303)
    may_have_closed = saved.tournament_id and saved.sheet.finished
    return sheet_parts(CardTable.open(game_id) if may_have_closed else CardTable(saved, table.role))


def _save(saved: SavedGame, form: NewRoundForm) -> SavedGame:
    """Add the round or, after a clash, do as the player chose: drop it, replace the saved one, or add it next."""
    choice, _, given = (form.choice.data or "").partition(":")

    def read(sheet: Sheet, playing: Collection[SideId]) -> Entry:
        return form.read(round_form(sheet, request.form, playing))

    def add(editing: Editing) -> Change:
        return edits.add_round(int(given) if choice == "next" else form.number_on(editing.sheet), read)(editing)

    if choice == "drop":
        return saved
    if choice == "replace":
        return form.apply(saved, edits.correct_round(form.number_on(saved.sheet), read), int(given))
    return form.apply(saved, add)


def _clash_page(table: CardTable, form: NewRoundForm, clash: Conflict) -> str:
    """Render the player's round beside the one that was saved under its number."""
    sheet, number = table.sheet, form.number_on(table.sheet)
    kept = saved_as(sheet, number)
    mine = rival_score(sheet, request.form, kept.playing if kept else sheet.playing, form.read)
    facts = {"number": number, "kept": kept, "mine": mine, "message": table.explain(clash)}
    template = "sheet/round/clash.html" if wants_fragment() else "sheet/round/clash_page.html"
    return render_template(template, table=table, **facts)
