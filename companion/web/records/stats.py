"""The statistics pages: the league table for a kind of game, and one player's figures."""

from flask import render_template, request
from flask.typing import ResponseReturnValue

from companion.rules.games import GAMES
from companion.rules.visible import is_printable
from companion.store.circles.links import Role
from companion.store.games.kinds import GameKind, kinds_in
from companion.store.problems import NotFound
from companion.store.records.history import latest_kind
from companion.store.records.league import GAMES_TO_SETTLE, League
from companion.store.records.period import years_played
from companion.store.records.roster import roster
from companion.store.records.statistics import Statistics, statistics
from companion.web.records import words
from companion.web.records.blueprint import bp
from companion.web.records.period import asked_period
from companion.web.shared.access import open_record_book
from companion.web.shared.context import database


@bp.get("/circles/<circle_id>/stats")
def stats(circle_id: str) -> ResponseReturnValue:
    """The league table and the circle's other statistics."""
    return _page("records/stats.html", circle_id, open_record_book(circle_id))


@bp.get("/circles/<circle_id>/stats/<player_id>")
def player_stats(circle_id: str, player_id: str) -> ResponseReturnValue:
    """One player's statistics. The id of a merged player shows the player who was kept."""
    role = open_record_book(circle_id)
    with database().reading() as session:
        player_id = roster(session, circle_id).find(player_id)
    return _page("records/player_stats.html", circle_id, role, player_id)


def _page(template: str, circle_id: str, role: Role, player: str | None = None) -> ResponseReturnValue:
    """Draw statistics for the kind of game that the query names or, if it names none, for the kind played last."""
    within = asked_period()
    with database().reading() as session:
        kinds = kinds_in(session, circle_id)
        wanted = _kind_asked_for() or latest_kind(session, circle_id, player, within.period) or kinds[0]
        # The same title may be spelt in several ways, and the page keeps to one.
        kind = next((each for each in kinds if each.key == wanted.key), wanted)
        years = years_played(session, circle_id, kind, within.period.zone)
        # If the days cannot be read, show no figures: the reader would take any figures to be for those days.
        blank = Statistics(kind, League(), roster(session, circle_id).names) if within.problems else None
    return render_template(
        template,
        circle_id=circle_id,
        may_edit=role is Role.CIRCLE,
        player=player,
        stats=blank or statistics(database(), circle_id, kind, within.period),
        kinds=kinds,
        within=within,
        years=years,
        games_to_settle=GAMES_TO_SETTLE,
        words=words,
    ), 422 if within.problems else 200


def _kind_asked_for() -> GameKind | None:
    """Return the kind of game named by `?game=` and `?title=`, if any."""
    game, title = request.args.get("game"), request.args.get("title", "")
    if game and (game not in GAMES or not is_printable(title)):
        raise NotFound
    return GameKind.of(game, title) if game else None
