"""The view that settles who plays in a knock-out round, after a result that it was drawn from has been corrected."""

from flask import flash, redirect, request
from flask.typing import ResponseReturnValue

from companion.rules.problems import Conflict
from companion.rules.tournament.changes import Change
from companion.rules.tournament.corrections import WrongSeats
from companion.rules.tournament.problems import TournamentProblem
from companion.store.database.ids import short_hash
from companion.store.tournaments.loading import SavedTournament
from companion.store.tournaments.writing import Enrol
from companion.web.shared.wording.problems import explain
from companion.web.tournaments.access import to_run
from companion.web.tournaments.blueprint import ORGANISED, bp
from companion.web.tournaments.organiser.changing import address, apply


@bp.app_template_global()
def seats_mark(wrong: WrongSeats) -> str:
    """Hash the question that the page asks, so that an answer sets aside no score which its sender has not seen."""
    begun = [(match.seating, list(match.counted)) for match in wrong.begun]
    return short_hash(repr((wrong.as_drawn, wrong.misplaced, wrong.is_drawn_again, begun)))


@bp.post(f"{ORGANISED}/seats")
def seat_the_right_entrants(circle_id: str, tournament_id: str) -> ResponseReturnValue:
    """Seat the entrants who should have gone through, with or without their tables' scores, or keep the draw."""
    saved = to_run(circle_id, tournament_id)

    def intent(_enrol: Enrol, now: SavedTournament) -> Change:
        for wrong in now.wrong_seats:
            answers = {"afresh": wrong.afresh, "with_scores": wrong.with_scores, "as_drawn": wrong.as_drawn}
            if seats_mark(wrong) == request.form.get("seats") and (change := answers.get(request.form.get("how", ""))):
                return change
        raise Conflict(TournamentProblem.CHANGED_ELSEWHERE)

    try:
        apply(saved, intent)
    except Conflict as problem:
        flash(explain(problem))
    return redirect(address(saved), 303)
