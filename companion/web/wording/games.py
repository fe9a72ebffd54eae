"""The names of the games and of Scopa's points, which are the same in every language."""

_GAMES = {"scopa": "Scopa", "scala40": "Scala 40"}


def game_title(name: str) -> str:
    return _GAMES[name]


def point_title(point: str) -> str:
    return point.replace("_", " ").capitalize()
