"""Writing many whole games without keeping the tables that are playing from saving a round."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlmodel import Session, insert

from companion.rules.sheet.sheet import Sheet
from companion.store.database.ids import new_id
from companion.store.database.tables import ChangeRow, GameRow
from companion.store.games.summary import write_summary
from companion.store.log.change_ids import derived_ids, targets_of
from companion.store.log.versions import Body, Version

#: A transaction ends once it holds this many changes, which is some tens of milliseconds of writing.
BATCH = 400
#: A game's own row and summary take as long to write as this many changes.
GAME_COST = 15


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


def batches(games: Iterable[WholeGame]) -> Iterator[list[WholeGame]]:
    """Give this a generator: making the next batch is then the pause in which other writers get the lock."""
    batch: list[WholeGame] = []
    changes = 0
    for game in games:
        batch.append(game)
        changes += GAME_COST + len(game.bodies)
        if changes >= BATCH:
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
            simulated=game.simulated,
        )
        write_summary(session, row, game.sheet)
    session.flush()
    if rows := [each for game in games for each in change_rows(game.id, _version(game))]:
        session.connection().execute(insert(ChangeRow), rows)


def _version(game: WholeGame) -> Version:
    return Version(derived_ids(game.origin, game.bodies, game.times), game.bodies, game.times)


def change_rows(game_id: str, version: Version, after: int = 0) -> list[dict[str, Any]]:
    ids, tokens = version.change_ids, version.tokens or [new_id() for _ in version.bodies]
    changes = zip(ids, targets_of(version.bodies, ids), tokens, version.times, version.bodies, strict=True)
    return [
        {"game_id": game_id, "version": n, "id": change_id, "target": target, "token": token, "at": at, "body": body}
        for n, (change_id, target, token, at, body) in enumerate(changes, start=1)
        if n > after
    ]
