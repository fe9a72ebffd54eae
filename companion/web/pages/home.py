"""The first page, and a phone's choice of language and suits."""

from flask import Blueprint, Response, redirect, render_template, request
from flask.typing import ResponseReturnValue

from companion.rules.games import GAMES
from companion.store.recent import recent_games, recent_names
from companion.web import keyring
from companion.web.addresses import own_path
from companion.web.context import database, htmx
from companion.web.cookies import write_cookie
from companion.web.preferences import LANGUAGES, SUITS

blueprint = Blueprint("home", __name__)
_LIVE_GAMES, _PAST_GAMES = 3, 3


@blueprint.get("/")
def show() -> str:
    keyring.renew()
    with database().reading() as session:
        live = recent_games(session, keyring.links(), finished=False, most=_LIVE_GAMES)
        past = recent_games(session, keyring.links(), finished=True, most=_PAST_GAMES)
        circles = {each.circle_id: recent_names(session, each.circle_id) for each in keyring.circles()}
    return render_template("home.html", live=live, past=past, circles=circles, games=GAMES)


@blueprint.post("/preferences")
def prefer() -> ResponseReturnValue:
    for name, choices in (("language", LANGUAGES), ("suits", SUITS)):
        if request.form.get(name) in choices:
            write_cookie(name, request.form[name])
    back = own_path(request.form.get("back"))
    # A swap would leave the document marked with the old language.
    return Response(headers={"HX-Refresh": "true"}) if htmx else redirect(back, 303)
