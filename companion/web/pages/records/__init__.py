"""The record book's pages: past games, statistics, players, and a game's result."""

from companion.web.pages.records import games, players, result, stats
from companion.web.pages.records.routes import blueprint

__all__ = ["blueprint", "games", "players", "result", "stats"]
