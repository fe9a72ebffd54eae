"""The list of a circle's past games, and the actions that delete a game and bring it back."""

from itertools import groupby

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.actions import whole_game
from companion.rules.games import GAMES
from companion.store.circles.links import Role
from companion.store.problems import NotFound
from companion.store.records import history
from companion.store.records.roster import Roster, roster
from companion.web.records import words
from companion.web.records.blueprint import bp
from companion.web.records.period import AskedPeriod, asked_period
from companion.web.records.way_back import FILTERS, history_url
from companion.web.shared import keyring
from companion.web.shared.access import game_access, open_circle, open_record_book
from companion.web.shared.context import database
from companion.web.shared.games.titles import game_title
from companion.web.shared.languages import _
from companion.web.shared.wording.cards import listed
from companion.web.shared.wording.formats import day, local


@bp.get("/circles/<circle_id>/games")
def games(circle_id: str) -> ResponseReturnValue:
    """The list of past games, a page at a time, filtered by game, player and days."""
    role = open_record_book(circle_id)
    asked = {name: value for name in FILTERS if (value := request.args.get(name, "").strip())}
    within = asked_period()
    with database().reading() as session:
        players = roster(session, circle_id)
        wanted, problems = _read_filter(asked, players, within)
        page = None if problems else history.past_games(session, circle_id, wanted, request.args.get("page", 1, int))
        deleted = history.deleted_among(session, circle_id, request.args.get("deleted", ""))
    return render_template(
        "records/games.html",
        circle_id=circle_id,
        may_edit=role is Role.CIRCLE,
        asked=asked,
        within=within,
        wanted=wanted,
        problems=problems,
        players=players.current | ({wanted.player: players.names[wanted.player]} if wanted.player else {}),
        page=page,
        days=_by_day(page),
        deleted=deleted if role is Role.CIRCLE else (0, False),
        words=words,
    ), 422 if problems else 200


@bp.get("/circles/<circle_id>/games/deleted")
def deleted_games(circle_id: str) -> str:
    """The list of deleted games, from which each can be brought back."""
    open_circle(circle_id)
    with database().reading() as session:
        page = history.past_games(session, circle_id, history.Filter(deleted=True), request.args.get("page", 1, int))
    return render_template("records/deleted.html", circle_id=circle_id, page=page, days=_by_day(page), words=words)


@bp.post("/games/<game_id>/delete")
def delete_game(game_id: str) -> ResponseReturnValue:
    """Delete a game, and go back to the list, which offers to undo the deletion."""
    circle_id = _circle_of(game_id)
    whole_game.delete_game(database(), circle_id, game_id)
    return redirect(history_url(circle_id, deleted=game_id), 303)


@bp.post("/games/<game_id>/restore")
def restore_game(game_id: str) -> ResponseReturnValue:
    """Bring a deleted game back, and go to the list or, with `play_on`, to the game's sheet."""
    circle_id = _circle_of(game_id)
    whole_game.restore_game(database(), circle_id, game_id)
    if "play_on" in request.form:
        return redirect(url_for("sheet.show", game_id=game_id), 303)
    flash(_("The game is back."))
    return redirect(history_url(circle_id), 303)


def _circle_of(game_id: str) -> str:
    """Return the id of a game's circle, and refuse a phone that does not run that circle.

    A deleted game is found too, so that a second tap on Delete does no harm.
    """
    with database().reading() as session:
        circle_id = history.circle_of(session, game_id)
    if all(link.circle_id != circle_id for link in keyring.circles()):
        # A phone with the game's own link is told that the link is too weak. A stranger gets 404.
        game_access(game_id, Role.CIRCLE)
        raise NotFound
    return circle_id


def _read_filter(asked: dict[str, str], players: Roster, days: AskedPeriod) -> tuple[history.Filter, dict[str, str]]:
    """Read the filter from the query. Return it without the unreadable fields, and a message for each of those."""
    problems = {}
    game, player = asked.get("game"), asked.get("player")
    if game and game not in GAMES:
        game, problems["game"] = None, _("Choose %(allowed)s.", allowed=listed(map(game_title, GAMES), either=True))
    if player and player not in players.names:
        player, problems["player"] = None, _("That player is not in this circle.")
    period = days.period
    wanted = history.Filter(game, player and players.find(player), period.since, period.until, period.zone)
    return wanted, problems | days.problems


def _by_day(page: history.Page | None) -> list[tuple[str, list[history.PastGame]]]:
    """Group a page's games under the local day on which each began."""
    days = groupby(page.games if page else (), lambda game: local(game.started_at).date())
    return [(day(when), list(played)) for when, played in days]
