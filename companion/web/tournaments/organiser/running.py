"""The pages that an organiser keeps open, and the actions on a whole round."""

from flask import Response, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from companion.rules.problems import Conflict
from companion.rules.sheet.changes import Redo, Undo
from companion.rules.tournament.changes import Change, SetClock, Swap, TakeBack
from companion.rules.tournament.draws import has_more
from companion.rules.tournament.problems import TournamentProblem
from companion.rules.tournament.tournament import TournamentRound
from companion.store.database.tables import now
from companion.store.tournaments.loading import SavedTournament
from companion.store.tournaments.writing import draw_round, just
from companion.web.shared.context import database
from companion.web.shared.wording.problems import explain
from companion.web.tournaments.access import to_run
from companion.web.tournaments.blueprint import ORGANISED, bp
from companion.web.tournaments.change_words import name_change
from companion.web.tournaments.organiser.changing import address, apply, apply_or_show, request_token, sent_index


@bp.get(ORGANISED)
def show(circle_id: str, tournament_id: str) -> ResponseReturnValue:
    """The organiser's main page, with the tables of one round."""
    saved = to_run(circle_id, tournament_id)
    may_draw = all(each.decided for each in saved.now.rounds) and has_more(saved.now)
    return _live("tables", saved, played=_round_asked(saved), may_draw=may_draw)


@bp.get(f"{ORGANISED}/standings")
def standings(circle_id: str, tournament_id: str) -> ResponseReturnValue:
    """The organiser's page of standings."""
    return _live("standings", to_run(circle_id, tournament_id))


@bp.get(f"{ORGANISED}/more")
def more(circle_id: str, tournament_id: str) -> str:
    """The menu of settings, links, printouts, undo and deletion."""
    saved = to_run(circle_id, tournament_id)
    return render_template("tournaments/organiser/more.html", saved=saved, name_change=name_change)


@bp.post(f"{ORGANISED}/draw")
def draw(circle_id: str, tournament_id: str) -> ResponseReturnValue:
    """Draw the next round. If another phone has just drawn it, say so and show that draw."""
    saved = to_run(circle_id, tournament_id)
    try:
        draw_round(database(), saved, sent_index("number"), request_token())
    except Conflict as problem:
        if problem.code is not TournamentProblem.DRAWN_ALREADY:
            raise
        flash(explain(problem))
    return redirect(address(saved), 303)


@bp.post(f"{ORGANISED}/take-back")
def take_back(circle_id: str, tournament_id: str) -> ResponseReturnValue:
    """Take back the latest draw."""
    return _one_tap(to_run(circle_id, tournament_id), TakeBack(request.form.get("draw", "")))


@bp.post(f"{ORGANISED}/clock")
def clock(circle_id: str, tournament_id: str) -> ResponseReturnValue:
    """Start a round's clock or, with `stop`, stop it."""
    saved, draw_id, stop = to_run(circle_id, tournament_id), request.form.get("draw", ""), "stop" in request.form
    # A second organiser's tap must not set a running clock back.
    if not stop and any(each.draw.id == draw_id and each.ends_at for each in saved.now.rounds):
        return redirect(address(saved), 303)
    return _one_tap(saved, SetClock(draw_id, None if stop else now().timestamp()))


@bp.post(f"{ORGANISED}/undo")
def undo(circle_id: str, tournament_id: str) -> ResponseReturnValue:
    return _one_tap(to_run(circle_id, tournament_id), Undo(), as_drawn=True)


@bp.post(f"{ORGANISED}/redo")
def redo(circle_id: str, tournament_id: str) -> ResponseReturnValue:
    return _one_tap(to_run(circle_id, tournament_id), Redo(), as_drawn=True)


@bp.route(f"{ORGANISED}/swap", methods=["GET", "POST"])
def swap(circle_id: str, tournament_id: str) -> ResponseReturnValue:
    """The form that makes two entrants change places in a round's draw."""
    saved = to_run(circle_id, tournament_id)
    if not (played := _round_asked(saved)):
        return redirect(address(saved), 303)

    def page(problem: str = "", _field: str = "") -> str:
        return render_template("tournaments/organiser/swap.html", saved=saved, played=played, problem=problem)

    if request.method != "POST":
        return page()
    change = Swap(request.form.get("draw", ""), sent_index("one"), sent_index("other"))
    return apply_or_show(saved, just(change), f"?round={played.number}", page, as_drawn=True)


def _one_tap(saved: SavedTournament, change: Change, *, as_drawn: bool = False) -> ResponseReturnValue:
    """Make the change of a button that has no page of its own, and go back to the main page."""
    apply(saved, just(change), as_drawn=as_drawn)
    return redirect(address(saved), 303)


def _round_asked(saved: SavedTournament) -> TournamentRound | None:
    """Return the round that `?round=` names if it is drawn, or else the latest, or None before the first draw."""
    number, rounds = request.args.get("round", 0, type=int), saved.now.rounds
    if not rounds:
        return None
    return rounds[number - 1] if 0 < number <= len(rounds) else rounds[-1]


def _live(page: str, saved: SavedTournament, **facts: object) -> ResponseReturnValue:
    """Render a page that polls its own address, or answer 204 if the poll's stamp is current."""
    if request.args.get("stamp") == saved.stamp:
        return Response(status=204)
    return render_template(f"tournaments/organiser/{page}.html", saved=saved, name_change=name_change, **facts)
