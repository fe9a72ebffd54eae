"""The parts of a round form that the server fills in as it is tapped: sums, working and refusals.

They hold no inputs, so filling them never disturbs what is being typed.
"""

from collections.abc import Callable

from flask import get_template_attribute
from markupsafe import Markup, escape

from companion.web.shared.languages import _
from companion.web.sheet.preview import Preview
from companion.web.sheet.table import Table


def slots_for(
    table: Table, preview: Preview, *, saving: bool = False, overtaken: int | None = None
) -> dict[str, Markup]:
    """`overtaken` is the number of a round that another phone has saved while this one was entering it."""
    slots: dict[str, Markup] = {}

    def fill(name: str, caller: Callable[[], Markup]) -> str:
        slots[name] = caller()
        return ""

    get_template_attribute(preview.form.template, "slots")(table, preview, fill)
    if preview.problem:
        said = escape(table.explain(preview.problem))
        if saving or not preview.unfinished:
            slots[f"problem-{preview.form.place_of(preview.problem)}"] = said
        slots["sums"] = (
            slots.get("sums", said) if preview.unfinished else escape(_("That cannot be: see the note above."))
        )
    if overtaken:
        slots["sums"] = get_template_attribute("sheet/round/parts.html", "overtaken")(overtaken)
    return slots
