"""The pages that list a circle's players, rename or remove one, and merge two."""

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.actions.players import check_merge, merge_players, remove_player, rename_player
from companion.rules.problems import Impossible
from companion.store.games.kinds import kinds_in
from companion.store.records.removed import has_games
from companion.store.records.roster import Roster, roster
from companion.store.records.statistics import statistics
from companion.web.records.blueprint import bp
from companion.web.shared.access import open_circle
from companion.web.shared.context import database
from companion.web.shared.errors import status_of
from companion.web.shared.languages import _
from companion.web.shared.wording.problems import explain


@bp.get("/circles/<circle_id>/players")
def players(circle_id: str) -> str:
    """The list of the circle's players, with their games of each kind."""
    open_circle(circle_id)
    with database().reading() as session:
        kinds = kinds_in(session, circle_id)
    leagues = {kind: statistics(database(), circle_id, kind).league for kind in kinds}
    return render_template(
        "records/players.html", circle_id=circle_id, players=_roster(circle_id).current, leagues=leagues
    )


@bp.route("/circles/<circle_id>/players/<player_id>", methods=["GET", "POST"])
def player(circle_id: str, player_id: str) -> ResponseReturnValue:
    """One player's page, which renames the player on POST."""
    open_circle(circle_id)
    if request.method != "POST":
        return _player_page(circle_id, player_id)
    try:
        name = rename_player(database(), circle_id, player_id, request.form.get("name", ""), request.form.get("drawn"))
    except Impossible as problem:
        return _player_page(circle_id, player_id, problem), status_of(problem)
    flash(_("The name is now %(name)s in every game.", name=name))
    return redirect(url_for(".players", circle_id=circle_id), 303)


@bp.post("/circles/<circle_id>/players/<player_id>/remove")
def remove(circle_id: str, player_id: str) -> ResponseReturnValue:
    """Take a player who has no games off the list."""
    open_circle(circle_id)
    try:
        name = remove_player(database(), circle_id, player_id)
    except Impossible as problem:
        return _player_page(circle_id, player_id, problem), status_of(problem)
    flash(_("%(name)s is off the list.", name=name))
    return redirect(url_for(".players", circle_id=circle_id), 303)


@bp.route("/circles/<circle_id>/players/<player_id>/merge", methods=["GET", "POST"])
def merge(circle_id: str, player_id: str) -> ResponseReturnValue:
    """Merge a player into the one named by `?into=`. That cannot be undone, so GET checks the merge and asks."""
    open_circle(circle_id)
    everyone, into = _roster(circle_id), request.args.get("into", "")
    try:
        if request.method != "POST":
            with database().reading() as session:
                check_merge(session, circle_id, player_id, into)
            player_id, into = everyone.find(player_id), everyone.find(into)
            names = {"name": everyone.names[player_id], "kept": everyone.names[into]}
            return render_template("records/merge.html", circle_id=circle_id, player=player_id, into=into, **names)
        name = merge_players(database(), circle_id, player_id, into)
    except Impossible as problem:
        return _player_page(circle_id, player_id, problem), status_of(problem)
    flash(_("Merged. %(name)s now has all those games.", name=name))
    return redirect(url_for(".players", circle_id=circle_id), 303)


def _roster(circle_id: str) -> Roster:
    with database().reading() as session:
        return roster(session, circle_id)


def _player_page(circle_id: str, player_id: str, problem: Impossible | None = None) -> str:
    """Draw a player's page, with the reason if a rename, a removal or a merge was refused."""
    with database().reading() as session:
        everyone = roster(session, circle_id)
        player_id = everyone.find(player_id)
        plays = has_games(session, circle_id, player_id)
    facts = problem.facts if problem else {}
    return render_template(
        "records/player.html",
        circle_id=circle_id,
        player=player_id,
        name=everyone.names[player_id],
        has_games=plays,
        players=everyone.current,
        problems={problem.field: explain(problem)} if problem else {},
        # A name that is taken is often the same person, so that merge is offered.
        into=facts.get("player_id") or request.args.get("into"),
        shared_game=None if facts.get("deleted") else facts.get("game_id"),
    )
