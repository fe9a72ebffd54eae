"""Reads the games that were drawn at a tournament's tables, as far as the tournament needs to know them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement
from sqlmodel import Session, and_, col, select

from companion.rules.tournament.changes import GameResult
from companion.store.database.tables import GameRow, TournamentRow
from companion.store.games.origins import origin_key


class DrawnGame(NamedTuple):
    """A game that was drawn in some version of a tournament."""

    origin: str
    id: str
    series_id: str
    stamp: str
    #: False for one that is an ordinary game, because its draw is not in force.
    counts: bool
    summary: Mapping[str, Any]
    finished: bool
    seating_key: str
    number_at_table: int
    contested: bool
    deleted: bool

    @property
    def is_scored(self) -> bool:
        """Whether anything stands scored in it, which for a contested game may be in a rival version."""
        return self.finished or self.contested or has_begun(self.summary)


@dataclass(frozen=True)
class TableGame:
    """A game at one of a tournament's tables, as the tournament sees it."""

    id: str
    result: GameResult
    #: For each of its sides in order of play, the place in the table's `entrants`.
    order: tuple[int, ...]
    #: The ids of each side's players, by place.
    players: tuple[frozenset[str], ...] = field(compare=False)
    #: The ids of the sides that its sheet shows as having forfeited.
    forfeits: frozenset[str]
    #: Whether it went on differently in two copies, and nobody has chosen.
    contested: bool


def side_id(place: int) -> str:
    """The id of a side at a tournament's table: its place in the table's `entrants`, however the players then sit."""
    return f"side{place}"


def has_begun(summary: Mapping[str, Any]) -> bool:
    """Whether anything has been scored in the game of this summary."""
    return bool(summary["rounds"] or summary.get("penalties"))


def table_game(game: DrawnGame, today: Callable[[str], str]) -> TableGame:
    """Read a game's summary as a result. An unfinished game says only if it has begun, so a round is no news."""
    ids = [side["id"] for side in game.summary["sides"]]
    order = tuple(sorted(ids).index(each) for each in ids)
    sides = sorted(game.summary["sides"], key=lambda side: side["id"])
    players = tuple(frozenset(map(today, side["players"])) for side in sides)
    if game.finished:
        result = GameResult(tuple(side["place"] for side in sides), tuple(side["total"] for side in sides))
    else:
        result = GameResult((1,) * len(ids), None, finished=False, begun=has_begun(game.summary))
    return TableGame(game.id, result, order, players, frozenset(game.summary.get("forfeits", ())), game.contested)


def drawn_in(row: TournamentRow) -> ColumnElement[bool]:
    """The condition that picks the games which were drawn in any version of the tournament."""
    return and_(GameRow.circle_id == row.circle_id, GameRow.tournament_key == origin_key(row.origin))


def drawn_games(session: Session, row: TournamentRow) -> list[DrawnGame]:
    """The games of every draw that the tournament has had, sorted by origin, which puts each table's in order."""
    query = select(GameRow.origin, GameRow.id, GameRow.series_id, GameRow.stamp).add_columns(
        col(GameRow.tournament_id).is_not(None),
        col(GameRow.summary),
        col(GameRow.finished),
        col(GameRow.seating_key),
        col(GameRow.number_at_table),
        col(GameRow.contested),
        col(GameRow.deleted_at).is_not(None),
    )
    return sorted(DrawnGame(*each) for each in session.connection().execute(query.where(drawn_in(row))))
