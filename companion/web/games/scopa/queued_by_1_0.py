"""Reads the fields of a round of Scopa that release 1.0 left waiting on a phone. See `web/sheet/queued_by_1_0.py`."""

from contextlib import suppress

from companion.rules.problems import Impossible
from companion.rules.scopa.checks import check_facts
from companion.rules.sheet.entries import Entry
from companion.web.games.scopa.form import NONE, ScopaForm
from companion.web.shared.games.entered import Entered


def read_scopa_as_1_0(form: ScopaForm) -> Entry:
    """Take the taps as they are, and work out nothing from them. "Took no cards" gives way to any tapped cards.

    Taps that 1.0 would have refused are read as a new round's are.
    """
    if form.mode != "points":
        said = form.entered.items(multi=True)
        kept = Entered((name, text) for name, text in said if text != NONE or len(form.entered.getlist(name)) == 1)
        with suppress(Impossible):
            tapped = ScopaForm(kept, form.sides, form.rules).tapped()
            check_facts(tapped, form.rules)
            return tapped
    return form.entry()
