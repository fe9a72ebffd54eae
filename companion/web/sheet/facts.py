"""What a phone is told about a sheet, so that its scripts can carry on without the server and know no game's rules."""

from typing import Any

from companion.rules.sheet.sheet import Round
from companion.web.shared.games.entered import Entered
from companion.web.sheet.preview import round_form
from companion.web.sheet.table import Table

#: Enough of a round's id to tell it from the others of its game, in a page that lists them all.
_ID_LENGTH = 6


def facts_for(table: Table, overtaken: Round | None, *, has_form: bool) -> dict[str, Any]:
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
