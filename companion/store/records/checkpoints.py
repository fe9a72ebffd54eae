"""Saved states of the statistics. Ratings depend on the order of games, so a change voids every later one."""

from collections.abc import Sequence

from sqlalchemy import bindparam
from sqlmodel import Session, col, delete, select, update

from companion.store.records.tables import CheckpointRow
from companion.store.tables import CircleRow, GameRow

#: Games between the latest checkpoints. A page goes over fewer than this, unless the past has changed.
SPACING = 8

_FORGET = delete(CheckpointRow).where(
    col(CheckpointRow.circle_id) == bindparam("circle"),
    col(CheckpointRow.game) == bindparam("kind"),
    col(CheckpointRow.started_at) >= bindparam("since"),
)


def worth_keeping(position: int, games: int) -> bool:
    """The gaps double going back, so there are few checkpoints, yet always one not long before any game."""
    age = (games - position) // SPACING
    return position % (SPACING << max(age.bit_length() - 2, 0)) == 0


def latest(session: Session, circle_id: str, game: str) -> CheckpointRow | None:
    query = select(CheckpointRow).where(CheckpointRow.circle_id == circle_id, CheckpointRow.game == game)
    return session.exec(query.order_by(col(CheckpointRow.position).desc()).limit(1)).first()


def forget_since(session: Session, row: GameRow) -> None:
    session.connection().execute(_FORGET, {"circle": row.circle_id, "kind": row.game, "since": row.started_at})


def forget_all(session: Session, circle_id: str) -> None:
    session.exec(delete(CheckpointRow).where(col(CheckpointRow.circle_id) == circle_id))


def keep(session: Session, stamp: str, fresh: Sequence[CheckpointRow]) -> None:
    """Save checkpoints that were worked out without the lock, unless their circle has changed since `stamp`."""
    newest = fresh[-1]
    unchanged = update(CircleRow).where(col(CircleRow.id) == newest.circle_id, col(CircleRow.stamp) == stamp)
    # This takes the circle's lock, as every write does, but leaves its stamp.
    if not session.exec(unchanged.values(stamp=stamp)).rowcount:
        return
    mine = (col(CheckpointRow.circle_id) == newest.circle_id, col(CheckpointRow.game) == newest.game)
    saved = session.exec(select(CheckpointRow.position).where(*mine)).all()
    if spare := [position for position in saved if not worth_keeping(position, newest.position)]:
        session.exec(delete(CheckpointRow).where(*mine, col(CheckpointRow.position).in_(spare)))
    session.add_all(each for each in fresh if each.position not in saved)
