"""The origins of the games at a tournament's tables. Every copy works out the same ones, so they never change."""

from companion.store.database.ids import local_id, short_hash


def prefix_of(tournament_origin: str) -> str:
    """Starts the origin of every game that was drawn in any version of it."""
    return f"table-{_short(tournament_origin)}-"


def prefix_in(game_origin: str) -> str:
    return game_origin[: len(prefix_of(""))]


def game_origin(tournament_origin: str, seating_id: str, number: int) -> str:
    """`number` counts the games of one table from 1."""
    return f"{prefix_of(tournament_origin)}{_short(seating_id)}-{number:04}"


def table_in(game_origin: str) -> str:
    """What the origins of one table's games have in common."""
    return game_origin[:-4]


def number_in(game_origin: str) -> int:
    """0 for an origin that `game_origin` did not give."""
    digits = game_origin[-4:]
    return int(digits) if digits.isdecimal() else 0


def series_at(circle_id: str, tournament_origin: str, seating_id: str) -> str:
    """The id of the table's first game, whether it is started here or imported."""
    return local_id(circle_id, game_origin(tournament_origin, seating_id, 1))


def _short(text: str) -> str:
    return short_hash(text, 14)
