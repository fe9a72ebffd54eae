"""A circle's players: the list, renaming one, and merging two."""

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules.games import GAMES
from companion.rules.problems import Impossible
from companion.store.records.roster import Roster, check_merge, merge_players, rename_player, roster
from companion.store.records.statistics import statistics
from companion.web.access import open_circle
from companion.web.context import database
from companion.web.errors import status_of
from companion.web.languages import _
from companion.web.pages.records.routes import blueprint
from companion.web.wording.problems import explain


@blueprint.get("/circles/<circle_id>/players")
def players(circle_id: str) -> str:
    open_circle(circle_id)
    books = {game: statistics(database(), circle_id, game).book for game in GAMES}
    return render_template("records/players.html", circle_id=circle_id, players=_roster(circle_id).current, books=books)


@blueprint.route("/circles/<circle_id>/players/<player_id>", methods=["GET", "POST"])
def player(circle_id: str, player_id: str) -> ResponseReturnValue:
    open_circle(circle_id)
    if request.method != "POST":
        return _player_page(circle_id, player_id)
    try:
        with database().writing() as session:
            name = rename_player(session, circle_id, player_id, request.form.get("name", ""))
    except Impossible as problem:
        return _player_page(circle_id, player_id, problem), status_of(problem)
    flash(_("The name is now %(name)s in every game.", name=name))
    return redirect(url_for(".players", circle_id=circle_id), 303)


@blueprint.route("/circles/<circle_id>/players/<player_id>/merge", methods=["GET", "POST"])
def merge(circle_id: str, player_id: str) -> ResponseReturnValue:
    """A merge cannot be undone, so GET checks it and asks."""
    open_circle(circle_id)
    everyone, into = _roster(circle_id), request.args.get("into", "")
    try:
        if request.method != "POST":
            with database().reading() as session:
                check_merge(session, circle_id, player_id, into)
            names = {"name": everyone.names[everyone.find(player_id)], "kept": everyone.names[everyone.find(into)]}
            return render_template("records/merge.html", circle_id=circle_id, player=player_id, into=into, **names)
        with database().writing() as session:
            name = merge_players(session, circle_id, player_id, into)
    except Impossible as problem:
        return _player_page(circle_id, player_id, problem), status_of(problem)
    flash(_("Merged. %(name)s now has all those games.", name=name))
    return redirect(url_for(".players", circle_id=circle_id), 303)


def _roster(circle_id: str) -> Roster:
    with database().reading() as session:
        return roster(session, circle_id)


def _player_page(circle_id: str, player_id: str, problem: Impossible | None = None) -> str:
    everyone = _roster(circle_id)
    facts = problem.facts if problem else {}
    return render_template(
        "records/player.html",
        circle_id=circle_id,
        player=everyone.find(player_id),
        players=everyone.current,
        problems={problem.field: explain(problem)} if problem else {},
        # A name that is taken is often the same person, so that merge is offered.
        into=facts.get("player_id") or request.args.get("into"),
        shared_game=None if facts.get("deleted") else facts.get("game_id"),
    )
