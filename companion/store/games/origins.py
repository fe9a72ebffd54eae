"""Makes the origins of games that were typed in from paper or drawn in a tournament, and reads them back.

An export tells these games apart only by their origins, and every copy must work out the same ones, so the formats
never change. An origin is read once, into the columns of its game's row.
"""

import re
from typing import NamedTuple

from companion.store.database.ids import local_id, short_hash

_PAPER = "paper-"
_AT_A_TABLE = re.compile(r"table-([0-9a-f]{14})-([0-9a-f]{14})-(?!0000)([0-9]{4})")


class OriginFacts(NamedTuple):
    """What an origin says of its game. `GameRow` has a column for each field."""

    #: The game was typed in, so its house rules are nobody's choice and only its day is known.
    from_paper: bool = False
    #: For a drawn game, the `origin_key` of the tournament's origin and of the seating's id. They stay set when the
    #: draw no longer counts.
    tournament_key: str | None = None
    seating_key: str | None = None
    #: Counts the games of one table from 1.
    number_at_table: int | None = None


def read_origin(origin: str) -> OriginFacts:
    if found := _AT_A_TABLE.fullmatch(origin):
        return OriginFacts(tournament_key=found[1], seating_key=found[2], number_at_table=int(found[3]))
    return OriginFacts(from_paper=origin.startswith(_PAPER))


def paper_origin(fingerprint: str, number: int) -> str:
    """The origin of a typed-in game. `number` tells apart the games that have the same fingerprint."""
    return f"{_PAPER}{short_hash(fingerprint, 20)}-{number}"


def table_origin(tournament_origin: str, seating_id: str, number: int) -> str:
    """The origin of a game at a tournament's table. `number` counts the games of that table from 1."""
    return f"table-{origin_key(tournament_origin)}-{origin_key(seating_id)}-{number:04}"


def origin_key(text: str) -> str:
    """Shorten a tournament's origin or a seating's id, so that both fit in the origin of a game."""
    return short_hash(text, 14)


def series_at(circle_id: str, tournament_origin: str, seating_id: str) -> str:
    """The series of a tournament's table: the id of its first game, whether that is started here or imported."""
    return local_id(circle_id, table_origin(tournament_origin, seating_id, 1))
