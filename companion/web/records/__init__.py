"""The record book's pages: past games, statistics, players, and a game's result."""

from companion.web.records import api, chart, games, players, result, stats, way_back, words
from companion.web.records.blueprint import bp

#: Importing a module of views declares its routes on the blueprint.
__all__ = ["api", "bp", "chart", "games", "players", "result", "stats", "way_back", "words"]

bp.add_app_template_global(chart.chart_of)
bp.add_app_template_global(way_back.history_url)
bp.add_app_template_global(words.chart_in_words)
