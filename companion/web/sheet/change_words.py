"""Names the changes to a game, for the undo button and for the game's history."""

from collections.abc import Sequence
from typing import assert_never

from companion.rules.house import HouseRules
from companion.rules.sheet.changes import (
    AddRound,
    Change,
    CorrectJoin,
    CorrectPenalty,
    CorrectRound,
    DeleteRound,
    End,
    Forfeit,
    Join,
    LiftForfeit,
    Penalty,
    Redo,
    Reenter,
    RemoveJoin,
    RemovePenalty,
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
from companion.web.shared.wording.names import every_side_name


def name_changes(saved: SavedGame) -> list[tuple[str, str]]:
    """Return a heading and a line of details for every change of a game, undos included, oldest first."""
    changes, lines = saved.sheet.changes, []
    rules_so_far: list[HouseRules] = []
    _in_force, _undone, subjects = undo_stacks(changes)
    for change, subject in zip(changes, subjects, strict=True):
        name = name_change(subject, saved)
        if isinstance(subject, Start | SetRules):
            rules_so_far = rules_so_far[:-1] if isinstance(change, Undo) else [*rules_so_far, subject.rules]
        if isinstance(change, Undo | Redo):
            said = _("Undone: %(change)s") if isinstance(change, Undo) else _("Redone: %(change)s")
            lines.append((said % {"change": name}, ""))
        else:
            lines.append((name[:1].upper() + name[1:], _details(change, saved, rules_so_far)))
    return lines


def _details(change: Change, saved: SavedGame, rules_so_far: Sequence[HouseRules]) -> str:
    """Describe what a change entered. `rules_so_far` is each set of house rules up to then, the current one last."""
    match change:
        case AddRound() | CorrectRound():
            points = score_entry(saved.sheet.game, change.entry, rules_so_far[-1]).points
            scored = ((name, points[side]) for side, name in every_side_name(saved).items() if side in points)
            return " · ".join(f"{name}\N{NO-BREAK SPACE}{each}" for name, each in scored)
        case Penalty():
            return f"{added(change.points)} · {change.reason}"
        case CorrectPenalty() | RemovePenalty():
            return _details(change.penalty, saved, rules_so_far)
        case Join(total=total) | CorrectJoin(total=total):
            return _("At the highest total in play") if total is None else _("At %(total)s", total=total)
        case Reenter(exception=True):
            return _("An exception to the house rules")
        case Reseat(respelled=respelled) if respelled:
            seated = ", ".join(saved.names[seat.player] for seat in order_of_play(change.sides))
            return " · ".join([*(f"{each.before} → {each.after}" for each in respelled), seated])
        case Start() | Reseat():
            players = ", ".join(saved.names[seat.player] for seat in order_of_play(change.sides) if seat.is_named)
            return " · ".join(filter(None, [" / ".join(side.name for side in change.sides if side.name), players]))
        case SetRules():
            return " · ".join(
                describe(rules_so_far[-1], *each) for each in differences(rules_so_far[-1], rules_so_far[-2]).items()
            )
    return ""


def name_change(change: Change, saved: SavedGame) -> str:
    """Name a change with a phrase that can follow “Undo”, such as “round 3”."""
    match change:
        case AddRound():
            return _("round %(number)s", number=change.number)
        case CorrectRound():
            return _("correcting round %(number)s", number=change.number)
        case DeleteRound():
            return _("deleting round %(number)s", number=change.number)
        case Join():
            return _("adding %(name)s", name=saved.names[change.side.seats[0].player])
        case CorrectJoin():
            return _("correcting the starting total of %(name)s", name=every_side_name(saved)[change.side])
        case RemoveJoin():
            return _("removing %(name)s", name=every_side_name(saved)[change.side])
        case Reenter():
            return _("re-entry of %(name)s", name=every_side_name(saved)[change.side])
        case Forfeit():
            return _("the forfeit of %(name)s", name=every_side_name(saved)[change.side])
        case LiftForfeit():
            return _("the return of %(name)s", name=every_side_name(saved)[change.side])
        case Penalty():
            return _("penalty for %(name)s", name=every_side_name(saved)[change.side])
        case CorrectPenalty():
            return _("correcting the penalty for %(name)s", name=every_side_name(saved)[change.penalty.side])
        case RemovePenalty():
            return _("removing the penalty for %(name)s", name=every_side_name(saved)[change.penalty.side])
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
            # Callers pass the change that an undo or a redo acted on, so only a start gets here.
            return _("starting the game")
    assert_never(change)
