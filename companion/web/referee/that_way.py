"""Sets one of a game's house rules from a verdict's "We play it that way"."""

from flask import abort, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from companion.rules.problems import Impossible
from companion.rules.sheet.changes import SetRules
from companion.store.circles.links import Role
from companion.web.referee.address import written
from companion.web.referee.blueprint import bp
from companion.web.shared.addresses import own_path
from companion.web.shared.games.house import option_words
from companion.web.shared.languages import _
from companion.web.sheet.forms.change import ChangeForm
from companion.web.sheet.pages.form_page import AskFirst, confirmed
from companion.web.sheet.table import CardTable


@bp.route("/games/<game_id>/rules/<rule>", methods=["GET", "POST"])
def play_that_way(game_id: str, rule: str) -> ResponseReturnValue:
    """Set the rule, given as `jokers_per_meld.1`, and go back to the verdict. If the sheet would change, ask first."""
    table = CardTable.open(game_id, Role.SCORE)
    if not table.may_manage:
        abort(403)
    name, _dot, text = rule.partition(".")
    rules = table.sheet.rules
    choices = rules.refereed()[name].choices if name in rules.refereed() else ()
    if text not in map(written, choices):
        abort(404)
    value = choices[list(map(written, choices)).index(text)]
    clause, back = _(option_words(rules, name).where[value]), own_path(request.form.get("back"), table.url)
    if request.method == "GET":
        return render_template("referee/that_way.html", table=table, clause=clause, back=back)
    sent, change = ChangeForm(), SetRules(rules.but(**{name: value}))
    try:
        if change.rules != rules and not sent.was_saved(table.saved):
            sent.change_as_read(table.saved, confirmed(table, change, request.form.get("warned"), unless_harmless=True))
            flash(_("In this game %(rule)s.", rule=clause))
    except AskFirst as question:
        return render_template("referee/that_way.html", table=table, clause=clause, back=back, **question.shown)
    except Impossible as problem:
        flash(table.explain(problem))
    return redirect(back, 303)
