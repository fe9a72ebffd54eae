"""Past games, and deleting one or bringing it back."""

from datetime import date
from itertools import groupby

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.rules.games import GAMES
from companion.store.circles import Role
from companion.store.problems import NotFound
from companion.store.records import history
from companion.store.records.roster import Roster, roster
from companion.web import keyring
from companion.web.access import game_access, open_circle
from companion.web.context import database
from companion.web.languages import _
from companion.web.pages.records.routes import blueprint
from companion.web.preferences import time_zone
from companion.web.wording import records as words
from companion.web.wording.formats import day, local

_FILTERS = ("game", "player", "since", "until")


@blueprint.get("/circles/<circle_id>/games")
def games(circle_id: str) -> ResponseReturnValue:
    open_circle(circle_id)
    asked = {name: value for name in _FILTERS if (value := request.args.get(name, "").strip())}
    with database().reading() as session:
        players = roster(session, circle_id)
        wanted, problems = _read_filter(asked, players)
        page = None if problems else history.past_games(session, circle_id, wanted, request.args.get("page", 1, int))
        deleted = history.deleted_among(session, circle_id, request.args.get("deleted", ""))
    return render_template(
        "records/games.html",
        circle_id=circle_id,
        asked=asked,
        wanted=wanted,
        problems=problems,
        players=players.current,
        page=page,
        days=_by_day(page),
        deleted=deleted,
        words=words,
    ), 422 if problems else 200


@blueprint.get("/circles/<circle_id>/games/deleted")
def deleted_games(circle_id: str) -> str:
    open_circle(circle_id)
    with database().reading() as session:
        page = history.past_games(session, circle_id, history.Filter(deleted=True), request.args.get("page", 1, int))
    return render_template("records/deleted.html", circle_id=circle_id, page=page, days=_by_day(page), words=words)


@blueprint.post("/games/<game_id>/delete")
def delete_game(game_id: str) -> ResponseReturnValue:
    circle_id = _circle_of(game_id)
    with database().writing() as session:
        history.delete_game(session, circle_id, game_id)
    return redirect(url_for(".games", circle_id=circle_id, deleted=game_id), 303)


@blueprint.post("/games/<game_id>/restore")
def restore_game(game_id: str) -> ResponseReturnValue:
    circle_id = _circle_of(game_id)
    with database().writing() as session:
        history.restore_game(session, circle_id, game_id)
    flash(_("The game is back."))
    return redirect(url_for(".games", circle_id=circle_id), 303)


def _circle_of(game_id: str) -> str:
    """Deleted or not, so that a second tap does no harm."""
    with database().reading() as session:
        circle_id = history.circle_of(session, game_id)
    if all(link.circle_id != circle_id for link in keyring.circles()):
        # A phone with the game's own link is told that it is too weak; a stranger, that there is no such game.
        game_access(game_id, Role.CIRCLE)
        raise NotFound
    return circle_id


def _read_filter(asked: dict[str, str], players: Roster) -> tuple[history.Filter, dict[str, str]]:
    """The filter as far as it can be read, and what is wrong with each field that cannot."""
    problems, days = {}, {}
    game, player = asked.get("game"), asked.get("player")
    if game and game not in GAMES:
        game, problems["game"] = None, _("Choose Scopa or Scala 40.")
    if player and player not in players.names:
        player, problems["player"] = None, _("That player is not in this circle.")
    for name in asked.keys() & {"since", "until"}:
        try:
            days[name] = date.fromisoformat(asked[name])
        except ValueError:
            problems[name] = _("“%(typed)s” is not a date. Write it as 2024-12-31.", typed=asked[name][:40])
    if len(days) == 2 and days["until"] < days["since"]:
        problems["until"] = _("The last day comes before the first.")
    return history.Filter(
        game, player and players.find(player), days.get("since"), days.get("until"), time_zone()
    ), problems


def _by_day(page: history.Page | None) -> list[tuple[str, list[history.PastGame]]]:
    days = groupby(page.games if page else (), lambda game: local(game.started_at).date())
    return [(day(when), list(played)) for when, played in days]
