"""The table of each game, and one player's figures."""

from flask import render_template, request

from companion.rules.games import GAMES, SCOPA
from companion.store.problems import NotFound
from companion.store.records.history import latest_kind
from companion.store.records.roster import roster
from companion.store.records.statistics import statistics
from companion.web.access import open_circle
from companion.web.context import database
from companion.web.pages.records.routes import blueprint
from companion.web.wording import records as words


@blueprint.get("/circles/<circle_id>/stats")
def stats(circle_id: str) -> str:
    open_circle(circle_id)
    found = statistics(database(), circle_id, _chosen_game(circle_id))
    return render_template("records/stats.html", circle_id=circle_id, stats=found, words=words)


@blueprint.get("/circles/<circle_id>/stats/<player_id>")
def player_stats(circle_id: str, player_id: str) -> str:
    open_circle(circle_id)
    with database().reading() as session:
        player_id = roster(session, circle_id).find(player_id)
    found = statistics(database(), circle_id, _chosen_game(circle_id, player_id))
    return render_template("records/player_stats.html", circle_id=circle_id, player=player_id, stats=found, words=words)


def _chosen_game(circle_id: str, player_id: str | None = None) -> str:
    if not (game := request.args.get("game")):
        with database().reading() as session:
            return latest_kind(session, circle_id, player_id) or SCOPA.name
    if game not in GAMES:
        raise NotFound
    return game
