"""Saved states of the statistics, so that a page need only go over the games since the last one.

Ratings depend on the order of games, so changing a game voids every checkpoint after it.
"""

from collections.abc import Sequence

from sqlmodel import Session, col, delete, select

from companion.store.circles.locking import lock_for_cache
from companion.store.database.derived_tables import CheckpointRow
from companion.store.games.kinds import GameKind

#: Games between the latest checkpoints. A page goes over fewer than this, unless the past has changed.
SPACING = 8
#: A league with more pairs of opponents takes over 100 kB, and only its latest checkpoint is kept.
SMALL_LEAGUE = 2000


def worth_keeping(position: int, games: int) -> bool:
    """Whether to keep the checkpoint made after `position` games, now that `games` have been played.

    The gaps double going back, so there are few checkpoints, yet always one not long before any game.
    """
    age = (games - position) // SPACING
    return position % (SPACING << max(age.bit_length() - 2, 0)) == 0


def latest(session: Session, circle_id: str, kind: GameKind) -> CheckpointRow | None:
    """The circle's last checkpoint for this kind of game."""
    query = select(CheckpointRow).where(CheckpointRow.circle_id == circle_id, CheckpointRow.game == kind.key)
    return session.exec(query.order_by(col(CheckpointRow.position).desc()).limit(1)).first()


def keep(session: Session, stamp: str, fresh: Sequence[CheckpointRow], alone: bool = False) -> None:
    """Save new checkpoints and thin out the old ones, unless the circle has changed since it had `stamp`.

    With `alone`, only the newest checkpoint stays.
    """
    newest = fresh[-1]
    if not lock_for_cache(session, newest.circle_id, stamp):
        return
    mine = (col(CheckpointRow.circle_id) == newest.circle_id, col(CheckpointRow.game) == newest.game)
    saved = session.exec(select(CheckpointRow.position).where(*mine)).all()

    def stays(position: int) -> bool:
        return position == newest.position if alone else worth_keeping(position, newest.position)

    if spare := [position for position in saved if not stays(position)]:
        session.exec(delete(CheckpointRow).where(*mine, col(CheckpointRow.position).in_(spare)))
    session.add_all(each for each in fresh if each.position not in saved)
