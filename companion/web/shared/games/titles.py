"""Names the games, and the app after them."""

from companion.rules.games import GAMES
from companion.rules.house import HouseRules
from companion.rules.sheet.sheet import Sheet
from companion.web.shared.games.parts import parts_of
from companion.web.shared.languages import _
from companion.web.shared.wording.cards import listed


def game_title(name: str, own_title: str | None = None) -> str:
    """The translated title of a game, unless the players gave it `own_title`."""
    title = parts_of(name).title
    return own_title or (_(title) if title else GAMES[name].title)


def sheet_title(sheet: Sheet) -> str:
    """What the players of this sheet call their game."""
    return played_title(sheet.game.name, sheet.rules, sheet.own_title)


def played_title(name: str, rules: HouseRules, own_title: str | None = None) -> str:
    """What a table with these house rules calls its game."""
    return game_title(name, own_title or parts_of(name).variant(rules))


def featured_games() -> list[str]:
    """The games that the app is named after, each of which gets a tile on Home."""
    return [name for name in GAMES if parts_of(name).cover]


def app_title() -> str:
    """The name of the app, which lists its featured games."""
    return listed(map(game_title, featured_games()))
