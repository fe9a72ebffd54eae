"""The views for what merging two copies leaves to the organiser: results that read in two ways, and wrong sheets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from flask import flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from companion.rules.problems import Conflict
from companion.rules.sheet.changes import undo_places
from companion.rules.tournament.changes import BareResult, Change, Deduct, Draw
from companion.rules.tournament.match import Match
from companion.rules.tournament.problems import TournamentProblem
from companion.rules.tournament.taken_back import last_with, putting_back
from companion.rules.tournament.tournament import TournamentRound, fold
from companion.store.database.ids import short_hash
from companion.store.tournaments.choosing import SavedVersion, choose_version, saved_versions
from companion.store.tournaments.loading import SavedTournament
from companion.store.tournaments.writing import Enrol, leave_out, put_names_right
from companion.web.shared.context import database
from companion.web.shared.errors import status_of
from companion.web.shared.languages import _
from companion.web.shared.wording.problems import explain
from companion.web.tournaments.access import to_run
from companion.web.tournaments.blueprint import ORGANISED, bp
from companion.web.tournaments.change_words import name_change
from companion.web.tournaments.organiser.changing import address, apply, request_token
from companion.web.tournaments.words import points, result_in_words, round_title

_MOST_LISTED = 20


@dataclass(frozen=True)
class TakenBack:
    """A round whose draw was taken back in one copy, with the tables that another copy scored all the same."""

    #: The tournament as it read while the draw was in force.
    then: SavedTournament
    played: TournamentRound
    tables: Sequence[Match]
    put_back: Change | None
    #: The scored tables of the present draw, which would stop counting if this one were put back.
    displaced: Sequence[Match]

    @property
    def seating(self) -> str:
        return self.tables[0].seating.id

    @property
    def mark(self) -> str:
        return short_hash(repr((self.put_back, self.displaced)))


@bp.route(f"{ORGANISED}/versions", methods=["GET", "POST"])
def versions(circle_id: str, tournament_id: str) -> ResponseReturnValue:
    """The page that asks about whatever reads in two ways. A POST makes the chosen version count."""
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
    facts = {"listed": listed, "taken_back": _taken_back(saved), "problem": problem}
    return render_template("tournaments/organiser/versions.html", saved=saved, **facts), status


@bp.post(f"{ORGANISED}/taken-back")
def answer_for_taken_back(circle_id: str, tournament_id: str) -> ResponseReturnValue:
    """Put back the draw of the table `seating`, which was scored although it was taken back, or leave `game`s out."""
    saved, seating = to_run(circle_id, tournament_id), request.form.get("seating")

    def put_back(_enrol: Enrol, now: SavedTournament) -> Change:
        for each in _taken_back(now):
            if each.put_back and (each.seating, each.mark) == (seating, request.form.get("mark")):
                return each.put_back
        raise Conflict(TournamentProblem.CHANGED_ELSEWHERE)

    try:
        if seating:
            apply(saved, put_back)
        else:
            leave_out(database(), saved, request.form.getlist("game"))
    except Conflict as conflict:
        flash(explain(conflict))
    return redirect(address(saved), 303)


@bp.post(f"{ORGANISED}/names")
def names(circle_id: str, tournament_id: str) -> ResponseReturnValue:
    """Give each game that shows the wrong players or forfeits those of its table."""
    saved = to_run(circle_id, tournament_id)
    put_names_right(database(), saved)
    return redirect(address(saved), 303)


def _taken_back(saved: SavedTournament) -> list[TakenBack]:
    """Gather the games that are left out by the round in which they were drawn."""
    results = {seating: [each.result for each in games] for seating, games in saved.left_out.items()}
    now, waiting, found = replace(saved.now, results={**saved.now.results, **results}), dict(saved.left_out), []
    while waiting:
        seating = next(iter(waiting))
        then, played = last_with(now, seating)
        tables = [match for match in played.tables if waiting.pop(match.seating.id, None)]
        present = now.matches(now.rounds[played.number - 1 :])
        displaced = [match for match in present if match.begun and match.seating.id not in played.seating_ids]
        # As for any draw, two copies that put it back alike give it the same id.
        put_back = putting_back(now, seating, short_hash(f"{saved.tip}/{seating}"))
        found.append(TakenBack(replace(saved, now=then, games=saved.left_out), played, tables, put_back, displaced))
    return found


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
        return f"{said} · {round_title(played)} · " + _("tables with a score: %(count)s", count=begun)
    if isinstance(change, Deduct):
        return f"{said}: {points(change.points)} · {change.reason}"
    if isinstance(change, BareResult) and change.games and (match := then.now.match_at(change.seating)):
        return f"{said}: {result_in_words(then, match)}"
    return said
