"""A game's result, to send to a chat as text or as a picture, or to print. None of them holds a link."""

import re
from functools import cache

from flask import Response, render_template
from markupsafe import Markup

from companion.store.circles.links import Role
from companion.store.games.loading import SavedGame
from companion.web.records import words
from companion.web.records.blueprint import bp
from companion.web.records.labels import label_of, wrapped
from companion.web.records.printout import lay_out_rounds
from companion.web.shared.access import open_game
from companion.web.shared.assets import assets
from companion.web.shared.wording.names import text_width
from companion.web.sheet.headline import headline
from companion.web.sheet.match import match_in_words

_WINNERS_EMS = 20
_LINE_EMS = 27
# A name may hold these, and XML may not.
_NOT_XML = {0xFFFE: "\ufffd", 0xFFFF: "\ufffd"}


@bp.get("/games/<game_id>/result")
def result(game_id: str) -> str:
    saved, role = open_game(game_id, Role.READ)
    return render_template(
        "records/result.html",
        saved=saved,
        may_delete=role is Role.CIRCLE and not saved.tournament_id,
        may_export=role.includes(Role.WATCH),
        printout=lay_out_rounds(saved),
        words=words,
    )


@bp.get("/games/<game_id>/result.svg")
def picture(game_id: str) -> Response:
    saved, _ = open_game(game_id, Role.READ)
    winners = headline(saved, lambda side: label_of(saved, side, _WINNERS_EMS))
    drawn = render_template(
        "records/picture.svg",
        saved=saved,
        headline=winners,
        evening=_evening(saved),
        words=words,
        symbols=_symbols(),
        label_of=label_of,
        text_width=text_width,
    )
    return Response(drawn.translate(_NOT_XML), mimetype="image/svg+xml")


def _evening(saved: SavedGame) -> list[tuple[str, bool]]:
    """The tally of games in lines that fit the picture, and whether each is to stand out."""
    said = match_in_words(saved)
    if not said:
        return []
    score, *rest = said.lines
    return [(line, text is score) for text in (score, *rest) for line in wrapped(text, _LINE_EMS)]


@cache
def _symbols() -> Markup:
    """A picture may fetch nothing, so it carries the drawings that it uses."""
    art = assets()["art.svg"].body.decode()
    return Markup("".join(re.findall(r'<symbol id="(?:mark-\d|spark)".*?</symbol>', art, re.DOTALL)))
