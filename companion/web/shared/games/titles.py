"""The names of the games."""

from companion.rules.games import GAMES
from companion.rules.house import HouseRules
from companion.rules.sheet.sheet import Sheet
from companion.web.shared.games.parts import parts_of
from companion.web.shared.languages import _


def game_title(name: str, own_title: str | None = None) -> str:
    title = parts_of(name).title
    return own_title or (_(title) if title else GAMES[name].title)


def sheet_title(sheet: Sheet) -> str:
    return played_title(sheet.game.name, sheet.rules, sheet.own_title)


def played_title(name: str, rules: HouseRules, own_title: str | None = None) -> str:
    """What a table with these house rules calls its game."""
    return game_title(name, own_title or parts_of(name).variant(rules))


def featured_games() -> list[str]:
    """Those that the app is named after, and that get a tile on the first page."""
    return [name for name in GAMES if parts_of(name).cover]


def app_title() -> str:
    # Joined here because `listed` loads Babel's data for the language, which a first page can do without.
    *others, last = map(game_title, featured_games())
    return _("%(others)s and %(last)s", others=", ".join(others), last=last) if others else last
