"""The blueprint that these pages share, and what their templates may call."""

from flask import Blueprint

from companion.store.saved import SavedGame
from companion.web.pages.records.chart import Chart, lay_out
from companion.web.wording.records import chart_in_words

blueprint = Blueprint("records", __name__)
blueprint.add_app_template_global(chart_in_words)


@blueprint.app_template_global()
def chart_of(saved: SavedGame) -> Chart:
    return lay_out(saved.sheet, {side.id: saved.players_of(side) for side in saved.sheet.sides})
