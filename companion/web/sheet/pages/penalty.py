"""Giving a side a penalty. It names its side and its points, so it stands whatever was saved meanwhile."""

from flask import redirect, render_template
from flask.typing import ResponseReturnValue
from wtforms import StringField

from companion.rules.problems import Impossible
from companion.rules.sheet.changes import Penalty
from companion.rules.sheet.play import penalty_for
from companion.store.circles.links import Role
from companion.store.games.edits import Editing
from companion.web.shared.errors import status_of
from companion.web.shared.languages import _
from companion.web.sheet.blueprint import bp
from companion.web.sheet.forms.base import PageForm, WholeNumberField, number_needed
from companion.web.sheet.forms.change import ChangeForm
from companion.web.sheet.table import Table


class PenaltyForm(PageForm):
    side = StringField(default="")
    points = WholeNumberField(validators=[number_needed])
    reason = StringField(default="")

    def penalty(self, editing: Editing) -> Penalty:
        return penalty_for(editing.sheet, self.side.data or "", self.points.number or 0, self.reason.data or "")


@bp.route("/games/<game_id>/penalty", methods=["GET", "POST"])
def give_penalty(game_id: str) -> ResponseReturnValue:
    table, form, status = Table.open(game_id, Role.SCORE), PenaltyForm(), 422
    if form.validate_on_submit():  # type: ignore[no-untyped-call]
        try:
            sent = ChangeForm()
            sent.check_not_edited(table.saved)
            sent.change_as_read(table.saved, form.penalty)
            return redirect(table.url, 303)
        except Impossible as problem:
            form.refuse(problem.field, table.explain(problem) if form.side.data else _("Tap who gets the penalty."))
            status = status_of(problem)
    return render_template("sheet/menu/penalty.html", table=table, form=form), status if form.errors else 200
