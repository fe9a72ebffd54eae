"""The changes to a game, by name: on the undo button, and in the game's history."""

from typing import assert_never

from companion.rules.changes import (
    AddRound,
    Change,
    CorrectRound,
    DeleteRound,
    End,
    Join,
    Redo,
    Reenter,
    Reseat,
    SetDealer,
    SetRules,
    Start,
    Undo,
)
from companion.rules.table import order_of_play
from companion.store.saved import SavedGame
from companion.web.languages import _


def name_change(change: Change, saved: SavedGame) -> str:
    """A phrase that can follow "Undo"."""
    match change:
        case AddRound():
            return _("round %(number)s", number=change.number)
        case CorrectRound():
            return _("correcting round %(number)s", number=change.number)
        case DeleteRound():
            return _("deleting round %(number)s", number=change.number)
        case Join():
            return _("adding %(name)s", name=saved.names[change.side.seats[0].player])
        case Reenter():
            return _("re-entry of %(name)s", name=saved.side_names.get(change.side) or _("a player"))
        case Reseat():
            return _("changing names or seats")
        case SetDealer():
            seated = {seat.id: saved.names[seat.player] for seat in order_of_play(saved.sheet.sides)}
            return _("passing the deal to %(name)s", name=seated.get(change.dealer) or _("a player"))
        case SetRules():
            return _("changing the rules")
        case End():
            return _("ending the game")
        case Start() | Undo() | Redo():
            # Never undone themselves: an undo or a redo is named by the change that it is about.
            return _("starting the game")
    assert_never(change)
