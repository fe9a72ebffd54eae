"""Shows a game's result as text or a picture to send to a chat, or as a page to print. None holds a link."""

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

#: The room in the picture for the winners' names, and for a line of the tally.
_WINNERS_EMS = 20
_LINE_EMS = 27
#: A name may hold these two characters, but XML forbids them.
_NOT_XML = {0xFFFE: "\ufffd", 0xFFFF: "\ufffd"}


@bp.get("/games/<game_id>/result")
def result(game_id: str) -> str:
    """The result page, with the text to copy, the picture and the printout."""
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
    """The result as an SVG picture that stands on its own."""
    saved, _ = open_game(game_id, Role.READ)
    winners = headline(saved, lambda side: label_of(saved, side, _WINNERS_EMS))
    drawn = render_template(
        "records/picture.svg",
        saved=saved,
        headline=winners,
        evening=_tally_lines(saved),
        words=words,
        symbols=_symbols(),
        label_of=label_of,
        text_width=text_width,
    )
    return Response(drawn.translate(_NOT_XML), mimetype="image/svg+xml")


def _tally_lines(saved: SavedGame) -> list[tuple[str, bool]]:
    """Wrap the tally of games into lines that fit the picture. Each comes with whether it is part of the score."""
    said = match_in_words(saved)
    if not said:
        return []
    return [(line, at == 0) for at, text in enumerate(said.lines) for line in wrapped(text, _LINE_EMS)]


@cache
def _symbols() -> Markup:
    """Copy the symbols that the picture uses out of the site's art, since an SVG image may fetch nothing."""
    art = assets()["art.svg"].body.decode()
    return Markup("".join(re.findall(r'<symbol id="(?:mark-\d|spark)".*?</symbol>', art, re.DOTALL)))
