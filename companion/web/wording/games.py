"""The names of the games and of Scopa's points, which are the same in every language."""

from companion.store.transfer.words import GAME_TITLES


def game_title(name: str) -> str:
    return GAME_TITLES[name]


def point_title(point: str) -> str:
    return point.replace("_", " ").capitalize()
