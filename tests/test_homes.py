"""Each game lives in its own folders, and shared code does not ask which game it is."""

import re

from companion.rules.games import GAMES
from companion.settings import ROOT

MAY_NAME_A_GAME = {
    "companion/rules/games.py",
    "companion/web/games/__init__.py",
    # The label under the icon on a phone's home screen.
    "companion/web/home/offline.py",
}


def names_a_game(text):
    """By its title, however it is spaced, or by its name in an import, a path or a comparison."""
    titles = (re.escape(game.title).replace(r"\ ", r"[\s_]*") for game in GAMES.values())
    in_code = (rf"(?:rules|games)[./]{name}\b|(?:game|name) (?:[!=]=|in \() ?.{name}\b|\[.{name}.\]" for name in GAMES)
    return re.search("|".join([*titles, *in_code]), text, re.IGNORECASE) is not None


def shared_files():
    for folder in ("companion", "templates", "static"):
        for path in (ROOT / folder).rglob("*"):
            folders = set(path.relative_to(ROOT).parts)
            if path.is_file() and not folders & {*GAMES, "migrations", "vendor", "__pycache__"}:
                yield path


def test_only_the_lists_of_games_and_the_icon_name_a_game():
    naming = (path for path in shared_files() if names_a_game(path.read_text("utf-8", errors="ignore")))
    assert {path.relative_to(ROOT).as_posix() for path in naming} == MAY_NAME_A_GAME


def test_the_check_sees_each_way_of_naming_a_game():
    for name, game in GAMES.items():
        ways = [f"# {game.title}", f"from companion.rules.{name} import x", f'game == "{name}"', f'GAMES["{name}"]']
        assert all(map(names_a_game, ways))
    assert not names_a_game("session.scalar(query)  # a plain form")
