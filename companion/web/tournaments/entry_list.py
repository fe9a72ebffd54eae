"""Reads a list of entrants as it is pasted from a chat or a spreadsheet.

The reading involves guesses, so the page shows it to the organiser before it is used.
"""

import re
from collections import Counter
from enum import StrEnum, auto
from typing import NamedTuple

from companion.rules.problems import Impossible
from companion.web.shared.languages import N_
from companion.web.shared.wording.problems import word_problems

#: Chat apps put these around the numbers of a list.
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff]")
_BULLET = re.compile(r"^\s*(?:[(#]?\d{1,3} *[.)°ºª:\t–—-][\s.)–—-]*|#\d{1,3}\s+|[-–—•*]\s*)")
_BARE_NUMBER = re.compile(r"^\s*\d{1,3}\s+")
#: An "e" in capitals is somebody's initial.
_BETWEEN_PARTNERS = re.compile(r"[&+/,;\t]|\s(?:e|ed|and|[-–—])\s")
#: These are found within one name too, so they part partners only in a list where every line has one.
_BETWEEN_PARTNERS_THROUGHOUT = re.compile(r"\s(?:E|ED|con)\s|[-–—]")
_IN_BRACKETS = re.compile(r"([^(]+)\(([^()]+)\)\s*")


class ListReading(StrEnum):
    """What several names on one line mean, which only the organiser knows."""

    PARTNERS = auto()
    #: Such as "Rossi, Mario".
    ONE_PLAYER = auto()
    TEAM_FIRST = auto()


class ListProblem(StrEnum):
    """Why a list was refused. Each comment names the refusal's facts."""

    LINE_UNLIKE_THE_REST = auto()  # line, text, count, usual
    LINE_WITHOUT_PLAYERS = auto()  # line, text


word_problems(
    {
        ListProblem.LINE_UNLIKE_THE_REST: N_(
            "Names on line %(line)s (“%(text)s”): %(count)s. The other entrants have %(usual)s each."
        ),
        ListProblem.LINE_WITHOUT_PLAYERS: N_("Line %(line)s (“%(text)s”) names no player."),
    }
)


class Listed(NamedTuple):
    """One entrant as the list gives it. `team` may be empty."""

    players: list[str]
    team: str


def read_list(text: str, reading: ListReading = ListReading.PARTNERS) -> list[Listed]:
    """Read one entrant from each line, such as `I Lupi: Rossi & Esposito`.

    The most common number of names on a line is how many play together, and a line with another number is refused.
    """
    typed = dict(enumerate(_INVISIBLE.sub("", text).splitlines(), start=1))
    entrants = {number: _read_line(line) for number, line in _without_numbering(typed).items()}
    if reading is ListReading.ONE_PLAYER:
        entrants = {number: _as_one_player(each) for number, each in entrants.items()}
    elif reading is ListReading.TEAM_FIRST:
        entrants = {number: _with_team_first(each) for number, each in entrants.items()}
    else:
        entrants = _parted_throughout(entrants)
    sizes = Counter(len(each.players) for each in entrants.values())
    usual = max(sizes, key=lambda size: sizes[size], default=1)
    for number, entrant in entrants.items():
        if not entrant.players or len(entrant.players) != usual:
            code = ListProblem.LINE_UNLIKE_THE_REST if entrant.players else ListProblem.LINE_WITHOUT_PLAYERS
            raise Impossible(
                code, "entrants", line=number, text=typed[number].strip(), count=len(entrant.players), usual=usual
            )
    return list(entrants.values())


def _without_numbering(lines: dict[int, str]) -> dict[int, str]:
    """Strip bullets and numbers, and drop blank lines and numbers that nobody has signed up for.

    A bare number, as in “4 Assi”, is part of the name unless every line is numbered.
    """
    filled = {number: line for number, line in lines.items() if line.strip()}
    all_numbered = len(filled) > 1 and all(line.lstrip()[0].isdigit() for line in filled.values())
    bare = {
        number: (_BARE_NUMBER if all_numbered and not _BULLET.match(line) else _BULLET).sub("", line)
        for number, line in filled.items()
    }
    return {number: line for number, line in bare.items() if line.strip()}


def _read_line(line: str) -> Listed:
    """Split a line into partners, with the team's name from `Team: A & B` or `Team (A & B)`."""
    team, _colon, names = line.rpartition(":")
    if not team and (parts := _IN_BRACKETS.fullmatch(names)) and _BETWEEN_PARTNERS.search(parts[2]):
        team, names = parts.groups()
    cells = [cell.strip() for cell in _BETWEEN_PARTNERS.split(names) if cell.strip()]
    # Beside a name, a cell with no letter is a phone number or a fee.
    return Listed([cell for cell in cells if any(map(str.isalpha, cell))] or cells, team.strip())


def _as_one_player(entrant: Listed) -> Listed:
    return Listed([" ".join(entrant.players)], entrant.team) if entrant.players else entrant


def _with_team_first(entrant: Listed) -> Listed:
    return entrant if entrant.team or not entrant.players else Listed(entrant.players[1:], entrant.players[0])


def _parted_throughout(entrants: dict[int, Listed]) -> dict[int, Listed]:
    """Split every line at a mark that can also be part of a name, such as a hyphen, if every line has one."""
    if len(entrants) < 2 or any(len(each.players) != 1 for each in entrants.values()):
        return entrants
    parted = {
        number: Listed([name.strip() for name in _BETWEEN_PARTNERS_THROUGHOUT.split(each.players[0])], each.team)
        for number, each in entrants.items()
    }
    return parted if all(len(each.players) > 1 and all(each.players) for each in parted.values()) else entrants
