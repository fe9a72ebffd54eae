"""Each game on the pages and in the API: a folder for every name in `rules.games.GAMES`."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from companion.rules.games import GAMES, game_of
from companion.rules.house import HouseRules

if TYPE_CHECKING:
    from companion.web.shared.games.parts import GameParts


@cache
def parts_of(game: str) -> "GameParts":
    """Imported by name, so that shared code can ask for a game's parts while those are built on shared code."""
    parts: GameParts = import_module(f"{__name__}.{GAMES[game].name}.parts").PARTS
    return parts


def parts_for(rules: HouseRules | type[HouseRules]) -> "GameParts":
    return parts_of(game_of(rules).name)
