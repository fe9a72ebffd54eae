"""Works out again everything that is derived from the games' changes, for `companion rebuild`."""

from collections.abc import Sequence
from functools import partial

from sqlmodel import Session, col, select

from companion.store.database.connections import Database
from companion.store.database.tables import CircleRow
from companion.store.games.bulk_reading import game_ids, games_in_parts, saved_games
from companion.store.games.loading import SavedGame, game_row
from companion.store.games.summary import discard_summary, forget_all, write_summary
from companion.store.log.planning import plan_and_write
from companion.store.log.stamps import check_stamps


def rebuild_summaries(database: Database) -> int:
    """Write every game's summary again and drop the checkpoints of the statistics. Returns the number of games.

    A few games are folded at a time with no lock held, so a server that is running goes on saving rounds.
    """
    with database.reading() as session:
        circles = session.exec(select(CircleRow.id).where(col(CircleRow.deleted_at).is_(None))).all()
        games = {circle_id: game_ids(session, circle_id) for circle_id in circles}
    for circle_id, ids in games.items():
        for part in games_in_parts(database, ids):
            plan_and_write(database, circle_id, partial(_fold, database, circle_id, part), _write)
    return sum(map(len, games.values()))


def _fold(database: Database, circle_id: str, ids: Sequence[str], _session: Session) -> list[SavedGame]:
    return list(saved_games(database, circle_id, ids))


def _write(session: Session, games: list[SavedGame]) -> None:
    check_stamps(session, {game.id: game.stamp for game in games})
    for game in games:
        row = game_row(session, game.id)
        discard_summary(session, row)
        write_summary(session, row, game.sheet)
    forget_all(session, games[0].circle_id)
