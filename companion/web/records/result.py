"""Shows a game's result as text or a picture to send to a chat, or as a page to print. None holds a link."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from flask import Response, render_template
from markupsafe import Markup

from companion.rules.table import SideId
from companion.store.circles.links import Role
from companion.store.games.loading import SavedGame
from companion.web.records import words
from companion.web.records.blueprint import bp
from companion.web.records.labels import label_of, wrapped
from companion.web.records.printout import lay_out_rounds
from companion.web.shared.access import open_game
from companion.web.shared.assets import assets
from companion.web.shared.wording.formats import signed
from companion.web.shared.wording.names import short_sides, side_names, text_width
from companion.web.sheet.headline import headline
from companion.web.sheet.match import match_in_words

#: The room in the picture for the winners' names, and for a line of the tally.
_WINNERS_EMS = 20
_LINE_EMS = 27
#: A row of places, in the picture's units: its room for a name and a total, and its type.
_ROW_WIDTH, _DIGIT_WIDTH = 307, 14
_NAME_FONT, _SMALLEST_FULL_NAME, _FATE_FONT = 17, 13, 11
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
        ranking=_ranking(saved),
        text_width=text_width,
    )
    return Response(drawn.translate(_NOT_XML), mimetype="image/svg+xml")


class _Ranking(NamedTuple):
    """How the picture's list of places is set. Every row has the same type, so that no winner looks smaller."""

    names: Mapping[SideId, str]
    name_font: int
    totals_width: int


def _ranking(saved: SavedGame) -> _Ranking:
    """Give the totals the width that the longest needs, and the names the rest: all in full, or else all in short."""
    totals_width = _DIGIT_WIDTH * (max(len(signed(total)) for total in saved.sheet.totals.values()) + 1)

    def font_for(names: Mapping[SideId, str]) -> int:
        rooms = {side: _ROW_WIDTH - totals_width - _FATE_FONT * text_width(words.fate(saved, side)) for side in names}
        return min(_NAME_FONT, *(int(rooms[side] / (text_width(name) or 1)) for side, name in names.items()))

    names = side_names(saved)
    if font_for(names) < _SMALLEST_FULL_NAME:
        names = {side: short.text for side, short in short_sides(saved).items()}
    return _Ranking(names, font_for(names), totals_width)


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
