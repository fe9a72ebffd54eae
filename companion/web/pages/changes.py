"""Changes to a game other than its rounds: undo and redo, who plays and where, the rules, the end, a rematch."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules.changes import End, Redo, Reenter, SetRules, Undo
from companion.rules.play import play
from companion.rules.problems import Impossible
from companion.rules.sheet import Sheet
from companion.store import intents
from companion.store.circles import Role
from companion.store.games import Intent, rematch
from companion.web.context import database
from companion.web.errors import status_of, worded
from companion.web.forms.change import ChangeForm
from companion.web.forms.house import fields_of, fill_rules, read_rules
from companion.web.forms.seats import fill_seats, moved, read_seats
from companion.web.forms.typed import Typed, whole_number
from companion.web.table import Table

blueprint = Blueprint("changes", __name__, url_prefix="/games/<game_id>")


@blueprint.post("/undo")
def undo(game_id: str) -> ResponseReturnValue:
    return _one_tap(game_id, intents.just(Undo()))


@blueprint.post("/redo")
def redo(game_id: str) -> ResponseReturnValue:
    return _one_tap(game_id, intents.just(Redo()))


@blueprint.post("/reenter")
def reenter(game_id: str) -> ResponseReturnValue:
    return _one_tap(game_id, intents.just(Reenter(request.form.get("side", ""))))


@blueprint.post("/rematch")
def play_again(game_id: str) -> ResponseReturnValue:
    table = Table.open(game_id, Role.SCORE)
    with database().writing() as session:
        again, _started = rematch(session, table.saved)
    return redirect(url_for("sheet.show", game_id=again.id), 303)


@blueprint.route("/end", methods=["GET", "POST"])
def end(game_id: str) -> ResponseReturnValue:
    table = Table.open(game_id, Role.SCORE)
    return _ask(table, "game/end.html", request.form, lambda: intents.just(End(request.form.get("winner") or None)))


@blueprint.route("/join", methods=["GET", "POST"])
def join(game_id: str) -> ResponseReturnValue:
    typed = request.form

    def intent() -> Intent:
        return intents.join(
            typed.get("name", ""), whole_number(typed.get("total"), "total"), typed.get("after") or None
        )

    return _ask(Table.open(game_id, Role.SCORE), "game/join.html", typed, intent)


@blueprint.route("/seats", methods=["GET", "POST"])
def seats(game_id: str) -> ResponseReturnValue:
    table = Table.open(game_id, Role.SCORE)
    typed = fill_seats(table, request.form)
    if "up" in request.form:
        return render_template("game/seats.html", table=table, typed=moved(typed, request.form["up"]))
    return _ask(table, "game/seats.html", typed, lambda: read_seats(table, typed))


@blueprint.route("/rules", methods=["GET", "POST"])
def house_rules(game_id: str) -> ResponseReturnValue:
    table = Table.open(game_id, Role.SCORE)
    sheet, typed = table.sheet, request.form or fill_rules(table.sheet.rules, table.players)

    def intent() -> Intent | None:
        rules = read_rules(typed, sheet.rules, table.players)
        if rules == sheet.rules:
            return None
        after, warned = play(sheet, SetRules(rules)), " ".join(fields_of(rules).values())
        if _scores(after) != _scores(sheet) and typed.get("warned") != warned:
            raise _AskFirst(after=after, warned=warned)
        return intents.just(SetRules(rules))

    return _ask(table, "game/rules.html", typed, intent)


class _AskFirst(Exception):
    def __init__(self, **shown: Any) -> None:
        self.shown = shown


def _scores(sheet: Sheet) -> object:
    return sheet.totals, sheet.out, sheet.finished, [(each.points, each.kept_points) for each in sheet.rounds]


def _one_tap(game_id: str, intent: Intent) -> ResponseReturnValue:
    table = Table.open(game_id, Role.SCORE)
    with worded(table.names, table.deck):
        ChangeForm().change(table.saved, intent)
    return redirect(table.url, 303)


def _ask(table: Table, template: str, typed: Typed, read: Callable[[], Intent | None]) -> ResponseReturnValue:
    """Show a form, or make its change. `read` gives None if the form changes nothing."""
    if request.method != "POST":
        return render_template(template, table=table, typed=typed)
    try:
        if intent := read():
            ChangeForm().change(table.saved, intent)
    except _AskFirst as question:
        return render_template(template, table=table, typed=typed, **question.shown)
    except Impossible as problem:
        refused = {"problem": table.explain(problem), "field": problem.field}
        return render_template(template, table=table, typed=typed, **refused), status_of(problem)
    return redirect(table.url, 303)
