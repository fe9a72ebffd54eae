"""Find a draw that is no longer in force, and put it back, for when its tables were played all the same."""

from dataclasses import replace

from companion.rules.sheet.changes import Redo, Undo
from companion.rules.tournament.changes import Draw, Redraw, TakeBack
from companion.rules.tournament.draws import may_draw
from companion.rules.tournament.play import only_amends_what_is_open
from companion.rules.tournament.replay import first_impossible
from companion.rules.tournament.tournament import Tournament, TournamentRound, fold


def last_with(tournament: Tournament, seating_id: str) -> tuple[Tournament, TournamentRound]:
    """Return the tournament and the round as they stood just before a seating was taken out of the draw."""
    for at, change in reversed(list(enumerate(tournament.changes))):
        if isinstance(change, TakeBack | Redraw | Undo | Redo):
            then = fold(tournament.changes[:at], tournament.results)
            for played in then.rounds:
                if seating_id in played.seating_ids:
                    return then, played
    raise LookupError(seating_id)


def putting_back(tournament: Tournament, seating_id: str, draw_id: str) -> Draw | Redraw | None:
    """Return the change that restores the round of this seating, or None if the tournament has moved too far on.

    The round is added again as `draw_id` or, if it has been drawn anew, takes the place of that draw.
    """
    then, played = last_with(tournament, seating_id)
    rounds, seatings = tournament.rounds, tuple(match.seating for match in played.matches)
    change: Draw | Redraw
    if played.number == len(rounds) + 1 and may_draw(tournament):
        change = replace(played.draw, id=draw_id, seatings=seatings)
    elif played.number == len(rounds) and rounds[-1].draw.knockout == played.draw.knockout:
        change = Redraw(rounds[-1].draw.id, seatings, played.draw.basis)
    else:
        return None
    earlier = [[each.draw.id for each in some.rounds[: played.number - 1]] for some in (then, tournament)]
    follows = earlier[0] == earlier[1] and only_amends_what_is_open(then.setup, tournament.setup)
    return change if follows and first_impossible([*tournament.changes, change]) is None else None
