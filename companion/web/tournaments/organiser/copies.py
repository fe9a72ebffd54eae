"""The views for what merging two copies leaves to the organiser: rival versions, and games with the wrong players."""

from dataclasses import replace

from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue

from companion.rules.problems import Conflict
from companion.rules.sheet.changes import undo_places
from companion.rules.tournament.changes import BareResult, Deduct, Draw
from companion.rules.tournament.tournament import fold
from companion.store.tournaments.choosing import SavedVersion, choose_version, saved_versions
from companion.store.tournaments.loading import SavedTournament
from companion.store.tournaments.writing import put_names_right
from companion.web.shared.context import database
from companion.web.shared.errors import status_of
from companion.web.shared.languages import _
from companion.web.shared.wording.problems import explain
from companion.web.tournaments.access import to_run
from companion.web.tournaments.blueprint import ORGANISED, bp
from companion.web.tournaments.change_words import name_change
from companion.web.tournaments.organiser.changing import address, request_token
from companion.web.tournaments.words import called, points, round_numbered, score_of

_MOST_LISTED = 20


@bp.route(f"{ORGANISED}/versions", methods=["GET", "POST"])
def versions(circle_id: str, tournament_id: str) -> ResponseReturnValue:
    """The page that compares a tournament's versions, and makes the chosen one count on POST."""
    saved, problem, status = to_run(circle_id, tournament_id), "", 200
    if request.method == "POST":
        chosen, seen = request.form.get("chosen", ""), request.form.getlist("seen")
        try:
            choose_version(database(), saved, chosen, seen, request_token())
            return redirect(address(saved), 303)
        except Conflict as conflict:
            problem, status = explain(conflict), status_of(conflict)
    with database().reading() as session:
        listed = [(each, _own_changes(each), _gains(each)) for each in saved_versions(session, saved)]
    return render_template("tournaments/organiser/versions.html", saved=saved, listed=listed, problem=problem), status


@bp.post(f"{ORGANISED}/names")
def names(circle_id: str, tournament_id: str) -> ResponseReturnValue:
    """Give each game that names the wrong players those who are drawn at its table."""
    saved = to_run(circle_id, tournament_id)
    put_names_right(database(), saved)
    return redirect(address(saved), 303)


def _own_changes(version: SavedVersion) -> tuple[list[str], int]:
    """List what was done in a version after the versions parted, and count the changes that are not listed."""
    saved, changes = version.saved, version.saved.now.changes
    in_force, _undone, subjects = undo_places(changes)
    still, own = set(in_force), dict.fromkeys(subjects[version.shared :])
    places = [place for place in own if place in still or place < version.shared]
    lines = [_line(saved, place, place in still) for place in places[:_MOST_LISTED]]
    return lines, len(places) - len(lines)


def _gains(version: SavedVersion) -> tuple[list[str], int]:
    """List what a version takes from the others if it is chosen, and count the changes that are not listed."""
    places = range(version.saved.version, version.chosen.version)
    lines = [_line(version.chosen, place, True) for place in places[:_MOST_LISTED]]
    return lines, len(places) - len(lines)


def _line(saved: SavedTournament, place: int, is_in_force: bool) -> str:
    """Describe the change at index `place`, with the names and results as they stood just after it."""
    change = saved.now.changes[place]
    then = replace(saved, now=fold(saved.now.changes[: place + 1], saved.now.results))
    said = name_change(then, change)
    if not is_in_force:
        return _("undone: %(change)s", change=said)
    if isinstance(change, Draw):
        played = then.now.rounds[-1]
        begun = sum(any(game.result.begun for game in then.games_at(match)) for match in played.tables)
        return f"{said} · {round_numbered(played.number)} · " + _("tables with a score: %(count)s", count=begun)
    if isinstance(change, Deduct):
        return f"{said}: {points(change.points)} · {change.reason}"
    if isinstance(change, BareResult) and change.games and (match := then.now.match_at(change.seating)):
        return f"{said}: " + " · ".join(
            f"{called(then, each)} {score_of(match, each)}".strip() for each in match.places
        )
    return said
