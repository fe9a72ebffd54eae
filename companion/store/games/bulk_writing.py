"""Writes many whole games in short transactions, so that tables which are playing can save rounds in between."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session

from companion.rules.sheet.sheet import Sheet
from companion.store.games.writing import new_game_row, store_changes
from companion.store.log.change_ids import derived_ids
from companion.store.log.versions import Body, LogVersion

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
    """Group games into transactions. Pass a generator, so that other writers get the lock while a batch is made."""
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
    """Store new games. The circle must be locked."""
    for game in games:
        row = new_game_row(circle_id, game.id, game.origin, game.series_id, game.sheet.game.name, game.simulated)
        row.started_at = game.times[0]
        # Derived ids let two copies that each took in the same paper sheet merge it as one game.
        version = LogVersion(derived_ids(game.origin, game.bodies, game.times), game.bodies, game.times)
        store_changes(session, row, game.sheet, version)
