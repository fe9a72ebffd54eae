"""Decides how much one exchange carries, and what goes first."""

from collections.abc import Collection

from sqlmodel import col, select

from companion.store.database.connections import Database
from companion.store.database.tables import GameRow
from companion.store.games.bulk_reading import games_in_parts
from companion.transfer.archive.export import Selection, export_circle
from companion.transfer.sync.holdings import Item, ids_of, subject_of

#: A phone does one thing at a time, so a Save can wait for as long as one batch takes to merge.
MOST_GAMES = 8
MOST_TOURNAMENTS = 1
#: Players and entries of the log.
MOST_OTHERS = 500
#: In bytes. Only a single game or tournament goes in a larger file, since it cannot be split.
LARGEST_BATCH = 500_000
#: Games and tournaments that a phone names at once. With the others, this stays under `MOST_VALUES_IN_OFFER`.
MOST_WANTED = 20_000


def wanted_next(items: Collection[Item]) -> list[Item]:
    """The items to ask for. More games are named than will come, since only the server knows their order."""
    others, played = _others(items), sorted(item for item in items if item.startswith(("game:", "tournament:")))
    return others[:MOST_OTHERS] if len(others) > MOST_OTHERS else others + played[:MOST_WANTED]


def file_of(database: Database, circle_id: str, items: Collection[Item]) -> str:
    """An export of these items, or of as many as one exchange carries."""
    batch = _next_batch(database, circle_id, items)
    while True:
        only = Selection(*(ids_of(kind, batch) for kind in ("game", "log", "player", "tournament")))
        file = b"".join(export_circle(database, circle_id, only))
        if len(file) <= LARGEST_BATCH or len(batch) <= 1:
            return file.decode()
        batch = batch[: len(batch) // 2]


def _others(items: Collection[Item]) -> list[Item]:
    return sorted(item for item in items if item.startswith(("log:", "player:")))


def _next_batch(database: Database, circle_id: str, items: Collection[Item]) -> list[str]:
    """The subjects that go next, in an order in which any first part of them can go alone."""
    # The log and the players go first, so that a game which was deleted long ago does not show meanwhile.
    others = _others(items)
    if len(others) > MOST_OTHERS:
        return others[:MOST_OTHERS]
    wanted = ids_of("game", items)
    # A series takes its id from its first game, so no rematch goes ahead of that.
    order = col(GameRow.series_id) != col(GameRow.id), col(GameRow.started_at).desc()
    with database.reading() as session:
        held = select(GameRow.id, GameRow.origin).where(GameRow.circle_id == circle_id).order_by(*order)
        origins = {game_id: origin for game_id, origin in session.exec(held) if origin in wanted}
    games = [f"game:{origins[each]}" for each in next(games_in_parts(database, list(origins)[:MOST_GAMES]), ())]
    # A tournament that came ahead of its games would start them again.
    if len(games) < len(origins):
        return others + games
    tournaments = sorted({subject_of(item) for item in items if item.startswith("tournament:")})
    return others + games + tournaments[:MOST_TOURNAMENTS]
