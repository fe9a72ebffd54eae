"""Shows Home and Settings, and keeps a phone's choice of language and suits."""

from flask import Response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from companion.store.records.recent import recent_games, running_tournaments
from companion.web.circles.names import held_circles, read_only_circles
from companion.web.home.blueprint import bp
from companion.web.shared import keyring
from companion.web.shared.addresses import own_path
from companion.web.shared.context import database, htmx
from companion.web.shared.preferences import keep_choices

_LIVE_GAMES, _PAST_GAMES = 3, 3


@bp.get("/")
def show() -> str:
    """Show Home, with the phone's latest games, running tournaments and circles."""
    keyring.renew()
    with database().reading() as session:
        live = recent_games(session, keyring.links(), finished=False, most=_LIVE_GAMES)
        past = recent_games(session, keyring.links(), finished=True, most=_PAST_GAMES)
        running = running_tournaments(session, keyring.links(), _LIVE_GAMES)
        circles = held_circles(session)
        books = read_only_circles(session)
    return render_template(
        "home/home.html", live=live, running=running, past=past, circles=circles, books=books, deleted=keyring.deleted()
    )


@bp.get("/settings")
def settings() -> str:
    """Show Settings: the language, the suits, and where the phone's games are kept."""
    return render_template("home/settings.html", has_links=bool(keyring.links()))


@bp.post("/preferences")
def prefer() -> ResponseReturnValue:
    """Keep the chosen language or suits in a cookie, and show the same page again."""
    keep_choices()
    back = own_path(request.form.get("back"))
    # A swap would leave the document marked with the old language.
    return Response(headers={"HX-Refresh": "true"}) if htmx and "language" in request.form else redirect(back, 303)
