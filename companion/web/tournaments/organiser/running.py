"""The pages that an organiser keeps open, and the actions on a whole round."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from flask import Response, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from companion.rules.problems import Conflict
from companion.rules.sheet.changes import Redo, Undo
from companion.rules.tournament.changes import Change, Draw, Redraw, SetClock, Swap, TakeBack
from companion.rules.tournament.draws import has_more, may_draw, may_play_for_third, next_in_tree
from companion.rules.tournament.play import play
from companion.rules.tournament.problems import TournamentProblem
from companion.rules.tournament.tournament import TournamentRound
from companion.store.database.tables import now
from companion.store.tournaments.loading import SavedTournament
from companion.store.tournaments.writing import draw_round, just
from companion.web.shared.context import database
from companion.web.shared.languages import _
from companion.web.shared.wording.problems import explain
from companion.web.tournaments.access import to_run
from companion.web.tournaments.blueprint import ORGANISED, bp
from companion.web.tournaments.change_words import name_change
from companion.web.tournaments.organiser.changing import address, apply, apply_or_show, request_token, sent_index
from companion.web.tournaments.words import knockout_title, round_numbered


@bp.get(ORGANISED)
def show(circle_id: str, tournament_id: str) -> ResponseReturnValue:
    """The organiser's main page, with the tables of one round."""
    saved = to_run(circle_id, tournament_id)
    return _live(
        "tables",
        saved,
        played=_round_asked(saved),
        next_draw=partial(_next_draw, saved),
        has_more=has_more,
        may_undo=partial(_may_undo, saved),
    )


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
    """Draw the next round. If another phone has drawn it or has changed a result, show how things stand, and why."""
    saved, number = to_run(circle_id, tournament_id), sent_index("number")
    # The store allows this draw, because the API has no way to say who has the seats.
    if saved.wrong_seats and number > len(saved.now.rounds):
        flash(_("Nothing was drawn, because a result was corrected."))
        return redirect(address(saved), 303)
    try:
        draw_round(database(), saved, number, request_token(), third_place="third_place" in request.form)
    except Conflict as problem:
        # The page itself names the unfinished tables, and calls a knock-out round by its name.
        is_shown = problem.code is TournamentProblem.TABLES_UNFINISHED
        flash(_("Nothing was drawn, because a table has no result.") if is_shown else explain(problem))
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


class _NextDraw(NamedTuple):
    number: int
    #: Such as “Semi-finals”. Empty for a round that has only its number.
    title: str
    may_play_for_third: bool


def _next_draw(saved: SavedTournament) -> _NextDraw | None:
    """Describe the round that can be drawn now, if one can."""
    tournament, number = saved.now, len(saved.now.rounds) + 1
    if saved.is_in_doubt or not may_draw(tournament):
        return None
    title = knockout_title(next_in_tree(tournament) or 0, number)
    return _NextDraw(number, "" if title == round_numbered(number) else title, may_play_for_third(tournament))


def _may_undo(saved: SavedTournament) -> bool:
    """Return whether to offer Undo beside the tables. A draw has its own button, and a new table may have scored."""
    if not isinstance(saved.now.to_undo, Redraw):
        return not isinstance(saved.now.to_undo, Draw | None)
    with suppress(Conflict):
        return bool(play(saved.now, Undo()))
    return False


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
