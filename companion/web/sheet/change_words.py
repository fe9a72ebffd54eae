"""The changes to a game, by name: on the undo button, and in the game's history."""

from collections.abc import Sequence
from typing import assert_never

from companion.rules.house import HouseRules
from companion.rules.sheet.changes import (
    AddRound,
    Change,
    CorrectRound,
    DeleteRound,
    End,
    Join,
    Penalty,
    Redo,
    Reenter,
    Reseat,
    SetDealer,
    SetMatch,
    SetRules,
    Start,
    Undo,
    undo_stacks,
)
from companion.rules.sheet.entries import score_entry
from companion.rules.table import order_of_play
from companion.store.games.loading import SavedGame
from companion.web.shared.games.house import describe, differences
from companion.web.shared.languages import _
from companion.web.shared.wording.formats import added
from companion.web.shared.wording.names import side_names


def name_changes(saved: SavedGame) -> list[tuple[str, str]]:
    """A line for every change that was made, and its details."""
    changes, lines = saved.sheet.changes, []
    eras: list[HouseRules] = []
    for change, subject in zip(changes, undo_stacks(changes)[2], strict=True):
        name = name_change(subject, saved)
        if isinstance(subject, Start | SetRules):
            eras = eras[:-1] if isinstance(change, Undo) else [*eras, subject.rules]
        if isinstance(change, Undo | Redo):
            said = _("Undone: %(change)s") if isinstance(change, Undo) else _("Redone: %(change)s")
            lines.append((said % {"change": name}, ""))
        else:
            lines.append((name[:1].upper() + name[1:], _details(change, saved, eras)))
    return lines


def _details(change: Change, saved: SavedGame, eras: Sequence[HouseRules]) -> str:
    match change:
        case AddRound() | CorrectRound():
            points = score_entry(saved.sheet.game, change.entry, eras[-1]).points
            scored = ((name, points[side]) for side, name in side_names(saved).items() if side in points)
            return " · ".join(f"{name}\N{NO-BREAK SPACE}{each}" for name, each in scored)
        case Penalty():
            return f"{added(change.points)} · {change.reason}"
        case Reseat(respelled=respelled) if respelled:
            seated = ", ".join(saved.names[seat.player] for seat in order_of_play(change.sides))
            return " · ".join([*(f"{each.before} → {each.after}" for each in respelled), seated])
        case Start() | Reseat():
            players = ", ".join(saved.names[seat.player] for seat in order_of_play(change.sides) if seat.is_named)
            return " · ".join(filter(None, [" / ".join(side.name for side in change.sides if side.name), players]))
        case SetRules():
            return " · ".join(describe(eras[-1], *each) for each in differences(eras[-1], eras[-2]).items())
    return ""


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
            return _("re-entry of %(name)s", name=side_names(saved).get(change.side) or _("a player"))
        case Penalty():
            return _("penalty for %(name)s", name=side_names(saved).get(change.side) or _("a player"))
        case Reseat():
            return _("changing names or seats")
        case SetDealer():
            seated = {seat.id: saved.names[seat.player] for seat in order_of_play(saved.sheet.sides)}
            return _("passing the deal to %(name)s", name=seated.get(change.dealer) or _("a player"))
        case SetRules():
            return _("changing the rules")
        case SetMatch(best_of):
            return _("playing best of %(count)s", count=best_of) if best_of else _("dropping the match")
        case End():
            return _("ending the game")
        case Start() | Undo() | Redo():
            # Never undone themselves: an undo or a redo is named by the change that it is about.
            return _("starting the game")
    assert_never(change)
