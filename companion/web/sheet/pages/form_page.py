"""What the pages that change a game share: showing and saving a form, asking first, and removing something."""

from collections.abc import Callable
from typing import Any

from flask import flash, redirect, render_template
from flask.typing import ResponseReturnValue

from companion.rules.problems import Conflict, Impossible
from companion.rules.sheet.changes import Change
from companion.rules.sheet.play import play
from companion.store.database.ids import short_hash
from companion.store.games import edits
from companion.store.games.edits import Intent
from companion.web.shared.errors import status_of
from companion.web.sheet.consequences import consequences
from companion.web.sheet.forms.base import PageForm
from companion.web.sheet.forms.change import ChangeForm
from companion.web.sheet.table import CardTable


class AskFirst(Exception):
    """Raised to make `form_page` show the form again instead of saving, with this status and more template context."""

    def __init__(self, status: int, **shown: Any) -> None:
        self.status, self.shown = status, shown


def form_page(
    table: CardTable, template: str, form: PageForm, read: Callable[[], Intent | None], **context: object
) -> ResponseReturnValue:
    """Show a form or, when it is posted and valid, make its change and go back to the sheet.

    `read` returns the change, or None if the form changes nothing. `context` goes to the template.
    """

    def page(status: int, **more: object) -> ResponseReturnValue:
        return render_template(template, table=table, form=form, **context, **more), status

    if not form.validate_on_submit():  # type: ignore[no-untyped-call]
        return page(422 if form.errors else 200)
    sent = ChangeForm()
    try:
        if not sent.was_saved(table.saved) and (intent := read()):
            sent.change_as_read(table.saved, intent)
    except AskFirst as question:
        return page(question.status, **question.shown)
    except Impossible as problem:
        form.refuse(problem.field, table.explain(problem))
        return page(status_of(problem))
    return redirect(table.url, 303)


def confirmed(table: CardTable, change: Change, warned: str | None, *, unless_harmless: bool = False) -> Intent:
    """Return the change as an intent once the person has seen what it does to the sheet. Until then raise `AskFirst`.

    The question's button sends `warned`, which stands only for this very change with these very consequences.
    """
    lines = consequences(table.saved, play(table.sheet, change))
    warning = short_hash(repr((change, lines)))
    if warned != warning and (lines or not unless_harmless):
        raise AskFirst(200, lines=lines, warned=warning)
    return edits.just(change)


def remove_as_shown(table: CardTable, removal: Change | None, page: str, gone: str) -> ResponseReturnValue:
    """Make a removal whose consequences `page` has shown, unless the game has changed since. Go back to the sheet.

    `removal` is None if there is nothing left to remove, and the message `gone` then says so.
    """
    if removal is None:
        return leave_for_sheet(table, gone)
    try:
        ChangeForm().change(table.saved, edits.just(removal))
    except Conflict as clash:
        # The page said what the removal would change, so it is shown again as things stand.
        flash(table.explain(clash))
        return redirect(page, 303)
    return redirect(table.url, 303)


def leave_for_sheet(table: CardTable, gone: str) -> ResponseReturnValue:
    """Go back to the sheet from a page whose subject has left it. `gone` says so, unless this form was saved before."""
    if not ChangeForm().was_saved(table.saved):
        flash(gone)
    return redirect(table.url, 303)
