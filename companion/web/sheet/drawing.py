"""Draws a game's sheet: the board, under it the round form or the result, and the earlier rounds."""

from typing import Any

from flask import render_template, request

from companion.rules.sheet.sheet import Round
from companion.web.shared.games.entered import Entered
from companion.web.sheet.facts import facts_for
from companion.web.sheet.preview import preview, saved_as
from companion.web.sheet.slots import slots_for
from companion.web.sheet.table import CardTable
from companion.web.sheet.usual_mode import usual_mode


def sheet_page(table: CardTable, entered: Entered | None = None, *, large: bool = False, saving: bool = False) -> str:
    """Render the whole page of a sheet.

    `entered` holds the round form's fields, if they were posted. `large` shows the scores alone, for a tablet. `saving`
    means that Save was tapped, so that an unfinished round is shown as a fault.
    """
    overtaken = saved_as(table.sheet, entered.get("number", type=int)) if entered else None
    entry = _form_context(table, entered, overtaken, large, saving)
    return render_template("sheet/page.html", **_board_context(table, overtaken, large), **entry)


def sheet_parts(table: CardTable, *, large: bool = False) -> str:
    """Render the parts of a sheet that htmx swaps in after a poll or a Save.

    The query says which `shape` of round form the phone has, and a new form is sent only if that no longer fits. It
    also gives the number of the phone's `draft`: if another phone has saved that round meanwhile, the draft keeps the
    form that it was begun in.
    """
    overtaken = saved_as(table.sheet, request.args.get("draft", type=int))
    shared = _board_context(table, overtaken, large)
    redraw = request.args.get("shape") != shared["shape"]
    entry = _form_context(table, None, overtaken, large, saving=False) if redraw else {}
    return render_template("sheet/live.html", redraw=redraw, **shared, **entry)


def _board_context(table: CardTable, overtaken: Round | None, large: bool) -> dict[str, Any]:
    """Return the template context that the page and its parts both need.

    `overtaken` is the round that another phone saved under the number that this phone is still entering.
    """
    sheet, shape = table.sheet, table.shape
    if overtaken and (sheet.finished or set(overtaken.playing) != set(sheet.playing)):
        # The draft's form asks about the sides that played that round, so it is not the next round's form.
        shape += "".join(f"-{sheet.side_ids.index(side)}" for side in overtaken.playing)
    facts = facts_for(table, overtaken, has_form=table.may_score and not large)
    return {"table": table, "large": large, "shape": shape, "facts": facts}


def _form_context(
    table: CardTable, entered: Entered | None, overtaken: Round | None, large: bool, saving: bool
) -> dict[str, Any]:
    """Return the template context for the round form, or nothing if the page has no form."""
    if large or not table.may_score or (table.sheet.finished and not overtaken):
        return {}
    marked = table.marks.fields if table.marks else {}
    entered = entered or Entered({"mode": request.args.get("mode") or usual_mode(table.sheet), **marked})
    shown = preview(table.sheet, entered, overtaken)
    # A form that is drawn again keeps its number, so a round that another phone saved meanwhile is not doubled.
    number = entered.get("number", table.sheet.next_number, type=int)
    slots = slots_for(table, shown, saving=saving, overtaken=overtaken.number if overtaken else None)
    return {"form": shown.form, "slots": slots, "number": number}
