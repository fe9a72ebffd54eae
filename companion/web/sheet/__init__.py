"""A game in play: its pages, forms, API routes and words."""

from companion.web.sheet import api, headline, marks, match, problem_words
from companion.web.sheet.blueprint import bp
from companion.web.sheet.forms import house
from companion.web.sheet.pages import board, changes, corrections, latecomers, new_game, penalties, rounds, sharing

#: Importing a module of views declares its routes on the blueprint.
__all__ = [
    "api",
    "board",
    "bp",
    "changes",
    "corrections",
    "headline",
    "house",
    "latecomers",
    "marks",
    "match",
    "new_game",
    "penalties",
    "problem_words",
    "rounds",
    "sharing",
]

bp.add_app_template_global(headline.headline)
bp.add_app_template_global(match.match_in_words)
bp.add_app_template_global(house.fields_of)
