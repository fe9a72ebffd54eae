"""Remembers in a cookie how this phone enters each game's rounds, so that the next form opens the same way."""

from companion.rules.sheet.sheet import Sheet
from companion.web.shared.cookies import read_cookie, write_cookie
from companion.web.shared.games.parts import parts_of


def usual_mode(sheet: Sheet) -> str:
    """Return the mode in which this phone's next round opens, or "" for the game's first mode."""
    mode = read_cookie(_cookie(sheet))
    return "" if mode in parts_of(sheet.game.name).form.passing_modes else mode


def remember_mode(sheet: Sheet, mode: str) -> None:
    """Have this phone's next rounds of the same game open in `mode`."""
    if read_cookie(_cookie(sheet)) != mode:
        write_cookie(_cookie(sheet), mode)


def _cookie(sheet: Sheet) -> str:
    return f"{sheet.game.name}_mode"
