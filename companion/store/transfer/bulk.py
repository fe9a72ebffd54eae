"""Writing many whole games without keeping the tables that are playing from saving a round."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlmodel import Session, insert

from companion.rules.sheet import Sheet
from companion.store.codec import Body
from companion.store.ids import new_id
from companion.store.summary import write_summary
from companion.store.tables import ChangeRow, GameRow

#: A transaction ends once it holds this many changes, which is some tens of milliseconds of writing.
_BATCH = 400


@dataclass(frozen=True)
class WholeGame:
    """A checked game, ready to be written."""

    id: str
    origin: str
    series_id: str
    sheet: Sheet
    #: The stored form of each change, and when it was made.
    bodies: Sequence[Body]
    times: Sequence[datetime]
    simulated: bool = False
    deleted_at: datetime | None = None


def batches(games: Iterable[WholeGame]) -> Iterator[list[WholeGame]]:
    """Give this a generator: making the next batch is then the pause in which other writers get the lock."""
    batch: list[WholeGame] = []
    changes = 0
    for game in games:
        batch.append(game)
        changes += len(game.bodies)
        if changes >= _BATCH:
            yield batch
            batch, changes = [], 0
    if batch:
        yield batch


def add_games(session: Session, circle_id: str, games: Sequence[WholeGame]) -> None:
    """The circle must be locked."""
    for game in games:
        row = GameRow(
            id=game.id,
            circle_id=circle_id,
            origin=game.origin,
            series_id=game.series_id,
            game=game.sheet.game.name,
            version=game.sheet.version,
            started_at=game.times[0],
            updated_at=game.times[-1],
            deleted_at=game.deleted_at,
            simulated=game.simulated,
        )
        write_summary(session, row, game.sheet)
    session.flush()
    if games:
        session.connection().execute(insert(ChangeRow), [each for game in games for each in _changes(game.id, game, 0)])


def continue_game(session: Session, row: GameRow, game: WholeGame) -> None:
    """Append the changes that `game` has beyond the stored ones. The circle must be locked."""
    session.connection().execute(insert(ChangeRow), _changes(row.id, game, row.version))
    row.version, row.stamp, row.updated_at = game.sheet.version, new_id(), game.times[-1]
    write_summary(session, row, game.sheet)


def _changes(game_id: str, game: WholeGame, after: int) -> list[dict[str, Any]]:
    return [
        {"game_id": game_id, "version": at + 1, "token": new_id(), "at": game.times[at], "body": game.bodies[at]}
        for at in range(after, len(game.bodies))
    ]
