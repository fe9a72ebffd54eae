"""A game's result, to send to a chat as text or as a picture, or to print. None of them holds a link."""

import re
from functools import cache

from flask import Response, render_template
from markupsafe import Markup

from companion.store.circles import Role
from companion.web.access import open_game
from companion.web.assets import assets
from companion.web.pages.records.labels import shorten, text_width
from companion.web.pages.records.printout import lay_out_rounds
from companion.web.pages.records.routes import blueprint
from companion.web.wording import records as words
from companion.web.wording.cards import listed

_WINNERS_EMS = 16
# A name may hold these, and XML may not.
_NOT_XML = {0xFFFE: "\ufffd", 0xFFFF: "\ufffd"}


@blueprint.get("/games/<game_id>/result")
def result(game_id: str) -> str:
    saved, role = open_game(game_id)
    return render_template(
        "records/result.html", saved=saved, may_delete=role is Role.CIRCLE, printout=lay_out_rounds(saved), words=words
    )


@blueprint.get("/games/<game_id>/result.svg")
def picture(game_id: str) -> Response:
    saved, _ = open_game(game_id)
    headline = words.headline(
        saved, lambda players: listed(shorten([name], _WINNERS_EMS / len(players)) for name in players)
    )
    drawn = render_template(
        "records/picture.svg",
        saved=saved,
        headline=headline,
        words=words,
        symbols=_symbols(),
        shorten=shorten,
        text_width=text_width,
    )
    return Response(drawn.translate(_NOT_XML), mimetype="image/svg+xml")


@cache
def _symbols() -> Markup:
    """A picture may fetch nothing, so it carries the drawings that it uses."""
    art = assets()["art.svg"].body.decode()
    return Markup("".join(re.findall(r'<symbol id="(?:mark-\d|spark)".*?</symbol>', art, re.DOTALL)))
