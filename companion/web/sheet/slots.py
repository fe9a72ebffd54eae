"""Renders a round form's slots: the sums, working and refusals that the server fills in as the form is tapped.

Slots hold no inputs, so swapping them never disturbs what is being typed.
"""

from collections.abc import Callable

from flask import get_template_attribute
from markupsafe import Markup, escape

from companion.web.shared.languages import _
from companion.web.sheet.preview import Preview
from companion.web.sheet.table import CardTable


def slots_for(
    table: CardTable, preview: Preview, *, saving: bool = False, overtaken: int | None = None
) -> dict[str, Markup]:
    """Return the HTML of each slot, by name. The `slots` macro of the game's form calls `fill` for each of its own.

    `saving` means that Save was tapped, so that an unfinished round is shown as a fault. `overtaken` is the round's
    number, if another phone has saved that round while this one was entering it.
    """
    slots: dict[str, Markup] = {}

    def fill(name: str, caller: Callable[[], Markup]) -> str:
        slots[name] = caller()
        return ""

    get_template_attribute(preview.form.template, "slots")(table, preview, fill)
    if preview.problem:
        said = escape(table.explain(preview.problem))
        if saving or not preview.unfinished:
            slots[f"problem-{preview.form.place_of(preview.problem)}"] = said
        if preview.unfinished:
            slots.setdefault("sums", said)
        else:
            slots["sums"] = escape(_("That cannot be: see the note above."))
    if overtaken:
        slots["overtaken"] = get_template_attribute("sheet/round/parts.html", "overtaken")(overtaken)
    return slots
