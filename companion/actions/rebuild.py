"""Works out again everything that is derived from the games' changes, for `companion rebuild`."""

from collections.abc import Sequence
from functools import partial

from sqlmodel import select

from companion.store.circles.locking import lock_circle
from companion.store.database.connections import Database
from companion.store.database.tables import CircleRow
from companion.store.games.bulk_reading import game_ids, games_in_parts, saved_games
from companion.store.games.loading import game_row
from companion.store.games.summary import discard_summary, forget_all, write_summary
from companion.store.log.planning import retry_if_overtaken
from companion.store.log.stamps import check_stamps


def rebuild_summaries(database: Database) -> int:
    """Write every game's summary again and drop the checkpoints of the statistics. Returns the number of games.

    Deleted circles are included, since they can be brought back. A few games are folded at a time with no lock held,
    so a server that is running goes on saving rounds.
    """
    with database.reading() as session:
        games = {circle_id: game_ids(session, circle_id) for circle_id in session.exec(select(CircleRow.id)).all()}
    for circle_id, ids in games.items():
        for part in games_in_parts(database, ids):
            retry_if_overtaken(partial(_rebuild, database, circle_id, part))
    return sum(map(len, games.values()))


def _rebuild(database: Database, circle_id: str, ids: Sequence[str]) -> None:
    with database.reading() as session:
        planned_at = session.exec(select(CircleRow.plan_stamp).where(CircleRow.id == circle_id)).first()
    games = list(saved_games(database, circle_id, ids))
    # The circle may have been erased since its games were listed.
    if not games:
        return
    with database.writing() as session:
        lock_circle(session, circle_id, planned_at=planned_at, even_if_deleted=True)
        check_stamps(session, {game.id: game.stamp for game in games})
        for game in games:
            row = game_row(session, game.id)
            discard_summary(session, row)
            write_summary(session, row, game.sheet)
        forget_all(session, circle_id)
