"""The form that corrects names, the order of play and the dealer."""

from companion.store import intents
from companion.store.games import Intent
from companion.web.forms.typed import Typed
from companion.web.table import Table


def fill_seats(table: Table, posted: Typed) -> Typed:
    """The table as it stands, under whatever was typed. Somebody may have joined since the form was drawn."""
    sheet = table.sheet
    names = {f"name-{seat.id}": table.saved.names[seat.player] for side in sheet.sides for seat in side.seats}
    typed = Typed({"dealer": sheet.dealer.id} | names | posted.to_dict())
    order = dict.fromkeys([*posted.getlist("order"), *sheet.side_ids])
    typed.setlist("order", [side for side in order if side in sheet.totals])
    return typed


def moved(typed: Typed, side: str) -> Typed:
    """With `side` one place earlier."""
    order = typed.getlist("order")
    if side in order[1:]:
        place = order.index(side)
        order[place - 1 : place + 1] = side, order[place - 1]
    typed.setlist("order", order)
    return typed


def read_seats(table: Table, typed: Typed) -> Intent | None:
    if all(typed.getlist(name) == values for name, values in fill_seats(table, Typed()).lists()):
        return None
    seats = {side.id: side.seats for side in table.sheet.sides}
    order = typed.getlist("order")
    return intents.reseat(
        order, [[typed[f"name-{seat.id}"] for seat in seats[side]] for side in order], typed["dealer"]
    )
