"""Gathers the facts that let a sheet's scripts carry on without the server, and without knowing a game's rules."""

from typing import Any

from companion.rules.sheet.sheet import Round
from companion.web.shared.games.entered import Entered
from companion.web.sheet.preview import round_form
from companion.web.sheet.table import CardTable

#: Enough of a round's id to tell it from the others of its game, in a page that lists them all.
_ID_LENGTH = 6


def facts_for(table: CardTable, overtaken: Round | None, *, has_form: bool) -> dict[str, Any]:
    """Return the facts that the page embeds as JSON. The scripts add up provisional totals from `prices`."""
    sheet = table.sheet
    prices = round_form(sheet, Entered(), sheet.playing).price_lists()
    return {
        "rounds": [each.id[-_ID_LENGTH:] for each in sheet.rounds],
        "finished": sheet.finished,
        "hasForm": has_form,
        "overtaken": overtaken and overtaken.number,
        "totals": [[side, sheet.totals[side]] for side in sheet.side_ids],
        "prices": {mode: vars(each) for mode, each in prices.items()},
    }
