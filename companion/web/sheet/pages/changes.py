"""The views that change a game as a whole: undo, redo, a re-entry, seats, rules, the end and a rematch."""

from collections.abc import Callable
from functools import partial
from urllib.parse import urlsplit, urlunsplit

from flask import abort, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules.problems import Conflict
from companion.rules.sheet.changes import Change, SetMatch, SetRules, Undo
from companion.rules.sheet.match import BEST_OF
from companion.rules.sheet.play import check_not_over
from companion.store.circles.links import Role
from companion.store.games import edits
from companion.store.games.edits import Editing, Intent
from companion.store.games.rematches import rematch
from companion.web.shared.context import database, htmx
from companion.web.shared.errors import worded
from companion.web.sheet.blueprint import bp
from companion.web.sheet.forms.change import (
    ChangeForm,
    EndForm,
    MatchForm,
    ReentryForm,
    StepForm,
)
from companion.web.sheet.forms.house import NewRulesForm
from companion.web.sheet.forms.seats import SeatsForm
from companion.web.sheet.pages.form_page import AskFirst, confirmed, form_page
from companion.web.sheet.table import CardTable


@bp.post("/games/<game_id>/undo")
def undo(game_id: str) -> ResponseReturnValue:
    """Take back the change that the Undo button named."""
    return _one_tap(game_id, lambda table: _undo_or_redo(table, edits.undo))


@bp.post("/games/<game_id>/redo")
def redo(game_id: str) -> ResponseReturnValue:
    """Make again the change that the Redo button named."""
    return _one_tap(game_id, lambda table: _undo_or_redo(table, edits.redo))


def _undo_or_redo(table: CardTable, aimed_at: Callable[[str], Intent]) -> None:
    """Make the undo or the redo, or answer 403 if it is of a change that this phone may not touch."""

    def if_allowed(target: str, editing: Editing) -> Change:
        step, sheet = aimed_at(target)(editing), editing.sheet
        if not table.may_make(sheet.to_undo if step == Undo() else sheet.to_redo):
            abort(403)
        return step

    StepForm().step(table.saved, lambda target: partial(if_allowed, target))


@bp.post("/games/<game_id>/reenter")
def reenter(game_id: str) -> ResponseReturnValue:
    """Bring back a player who has just gone out, if the offer that the button made still holds."""

    def bring_back(table: CardTable) -> None:
        saved, sent, form = table.saved, ChangeForm(), ReentryForm()
        if not sent.was_saved(saved):
            sent.check_same(saved, form.offer)
            reentry = form.reentry(table.reentries)
            sent.change_as_read(saved, edits.just(reentry))

    return _one_tap(game_id, bring_back)


@bp.post("/games/<game_id>/rematch")
def play_again(game_id: str) -> ResponseReturnValue:
    """Start a rematch, or find the one that has been started, and go to its sheet."""
    table = CardTable.open(game_id, Role.SCORE)
    again, _started = rematch(database(), table.saved)
    return redirect(url_for("sheet.show", game_id=again.id), 303)


@bp.route("/games/<game_id>/end", methods=["GET", "POST"])
def end(game_id: str) -> ResponseReturnValue:
    """The form that ends the game early. It is refused if the winner is no longer the one that the page showed."""
    table, form = CardTable.open(game_id, Role.SCORE), EndForm()

    def intent() -> Intent:
        check_not_over(table.sheet)
        ChangeForm().check_not_edited(table.saved)
        ChangeForm().check_same(table.saved, form.winners)
        return form.intent()

    return form_page(table, "sheet/menu/end.html", form, intent)


@bp.route("/games/<game_id>/match", methods=["GET", "POST"])
def match(game_id: str) -> ResponseReturnValue:
    """The form that sets a best of three or five."""
    table = CardTable.open(game_id, Role.SCORE)
    form = MatchForm(best_of=str(table.sheet.best_of or BEST_OF[0]))

    def intent() -> Intent | None:
        return None if form.best_of.number == table.sheet.best_of else edits.just(SetMatch(form.best_of.number))

    return form_page(table, "sheet/menu/match.html", form, intent)


@bp.route("/games/<game_id>/seats", methods=["GET", "POST"])
def seats(game_id: str) -> ResponseReturnValue:
    """The form that corrects names, the order of play and the dealer."""
    table = CardTable.open(game_id, Role.SCORE)
    form = SeatsForm(table.saved, request.form)

    def intent() -> Intent | None:
        ChangeForm().check_version_exists(table.saved)
        if form.clashes or form.up.data:
            raise AskFirst(409 if form.clashes else 200)
        return form.intent()

    return form_page(table, "sheet/menu/seats.html", form, intent)


@bp.route("/games/<game_id>/rules", methods=["GET", "POST"])
def house_rules(game_id: str) -> ResponseReturnValue:
    """The form that changes the house rules. If that would change the sheet, it says how and asks first."""
    table, sent = CardTable.open(game_id, Role.SCORE), ChangeForm()
    if not table.may_manage:
        abort(403)
    sheet = table.sheet
    drawn = sent.drawn(table.saved) if request.method == "POST" else sheet
    form = NewRulesForm.of(drawn.rules, table.players)

    def intent() -> Intent | None:
        sent.check_version_exists(table.saved)
        warned = form.warned.data
        rules, clashes = form.merge_onto(sheet.rules, table.players, sent.was_edited(table.saved))
        if clashes:
            raise AskFirst(409, clashes=clashes)
        if rules == sheet.rules:
            return None
        return confirmed(table, SetRules(rules), warned, unless_harmless=True)

    return form_page(table, "sheet/menu/rules.html", form, intent, version=drawn.version, token=sent.token.data)


def _one_tap(game_id: str, change: Callable[[CardTable], object]) -> ResponseReturnValue:
    """Make the change of a button that has no page of its own, and go back to the sheet."""
    table = CardTable.open(game_id, Role.SCORE)
    with worded(table.names, table.deck):
        try:
            change(table)
        except Conflict as clash:
            # The sheet keeps itself up to date. All changes does not, so it is drawn again under the reason.
            page = urlsplit(htmx.current_url or "")
            if not page.path.endswith("/changes"):
                raise
            flash(table.explain(clash))
            return redirect(urlunsplit(("", "", f"{table.url}/changes", page.query, "")), 303)
    return redirect(table.url, 303)
