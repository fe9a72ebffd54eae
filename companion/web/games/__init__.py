"""What each game supplies to the pages and the API, in a package named as the game is in `rules.games.GAMES`.

Importing a game's package registers its parts with the features that show them.
"""

from companion.web.games import plain, scala40, scopa

__all__ = ["API_ROUTES", "plain", "scala40", "scopa"]

API_ROUTES = [*scopa.API_ROUTES, *scala40.API_ROUTES]
