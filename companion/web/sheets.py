"""Draws a game's sheet: the board, under it the round form or the result, and the earlier rounds."""

from typing import Any

from flask import render_template, request

from companion.web.cookies import read_cookie
from companion.web.forms.preview import preview
from companion.web.forms.typed import Typed
from companion.web.slots import slots_for
from companion.web.table import Table


def sheet_page(table: Table, typed: Typed | None = None, *, large: bool = False, saving: bool = False) -> str:
    return render_template("sheet/page.html", table=table, large=large, **_entry(table, typed, large, saving))


def sheet_parts(table: Table, *, large: bool = False) -> str:
    """The phone says which `shape` of form it has, and gets a new one only if that no longer fits."""
    redraw = request.args.get("shape") != table.shape
    entry = _entry(table, None, large, saving=False) if redraw else {}
    return render_template("sheet/live.html", table=table, large=large, redraw=redraw, **entry)


def _entry(table: Table, typed: Typed | None, large: bool, saving: bool) -> dict[str, Any]:
    if large or not table.may_score or (table.sheet.finished and typed is None):
        return {}
    typed = typed or Typed({"mode": read_cookie(f"{table.sheet.game.name}_mode")})
    shown = preview(table.sheet, typed)
    # A form that is drawn again keeps its number, so a round that another phone saved meanwhile is not doubled.
    number = typed.get("number", table.sheet.next_number, type=int)
    return {"form": shown.form, "slots": slots_for(table, shown, saving=saving), "number": number}
