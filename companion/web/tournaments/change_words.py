"""Names the changes to a tournament, for the undo button and the list of versions."""

from companion.rules.tournament import changes
from companion.store.tournaments.loading import SavedTournament
from companion.web.shared.languages import _
from companion.web.tournaments.words import called, round_title


def name_change(saved: SavedTournament, change: changes.Change) -> str:
    """Name a change with a phrase that can follow “Undo”, such as “the draw”."""
    match change:
        case changes.Draw():
            return _("the draw")
        case changes.Redraw():
            return _("the decision on who plays")
        case changes.TakeBack():
            return _("taking back the draw")
        case changes.Swap(_draw, one, other):
            return _("the swap of %(one)s with %(other)s", one=called(saved, one), other=called(saved, other))
        case changes.SetClock(_draw, started):
            return _("the start of the clock") if started else _("stopping the clock")
        case changes.BareResult(seating):
            match = saved.now.match_at(seating)
            assert match
            played = next(each for each in saved.now.rounds if seating in each.seating_ids)
            said = _("the result of table %(number)s", number=match.number)
            return said if played is saved.now.rounds[-1] else f"{said} ({round_title(played)})"
        case changes.Forfeit(_seating, entrant, False):
            return _("the forfeit of %(name)s", name=called(saved, entrant))
        case changes.Forfeit(entrant=entrant) | changes.Return(entrant):
            return _("the return of %(name)s", name=called(saved, entrant))
        case changes.Deduct(entrant):
            return _("the penalty of %(name)s", name=called(saved, entrant))
        case changes.Pardon():
            return _("lifting a penalty")
        case changes.Enter(newcomer):
            return _("the entry of %(name)s", name=called(saved, newcomer))
        case changes.Withdraw(entrant):
            return _("the withdrawal of %(name)s", name=called(saved, entrant))
        case changes.Substitute(_entrant, now):
            return _("the substitution for %(name)s", name=called(saved, now))
    return _("the change of settings")
