"""The page that corrects the day on which a game was played."""

from flask import flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from companion.actions.whole_game import move_to_day
from companion.rules.problems import Impossible
from companion.store.circles.links import Role
from companion.transfer.spreadsheet.answers import check_day, read_day
from companion.web.shared.context import database
from companion.web.shared.languages import _
from companion.web.shared.preferences import time_zone
from companion.web.shared.wording import formats
from companion.web.shared.wording.problems import explain
from companion.web.sheet.table import CardTable
from companion.web.transfer.asker import today
from companion.web.transfer.blueprint import bp


@bp.route("/games/<game_id>/date", methods=["GET", "POST"])
def correct_day(game_id: str) -> ResponseReturnValue:
    table = CardTable.open(game_id, Role.CIRCLE)
    shown, problem = formats.local(table.saved.started_at).date().isoformat(), None
    if request.method == "POST":
        shown = request.form.get("date", "")
        try:
            check_day(day := read_day(shown, "date"), today())
        except Impossible as refusal:
            problem = explain(refusal)
        else:
            move_to_day(database(), table.saved, day, time_zone())
            flash(_("The game is now dated %(day)s.", day=formats.day(day)))
            return redirect(table.url, 303)
    page = render_template("transfer/day.html", table=table, shown=shown, today=today(), problem=problem)
    return page, 422 if problem else 200
