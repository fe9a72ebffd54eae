"""What a phone has played lately, for the home page and the new-game form."""

from collections.abc import Sequence
from typing import Any

from sqlmodel import Session, and_, col, or_, select

from companion.store.circles import Link, Role
from companion.store.players import current_players
from companion.store.saved import SavedGame, load_game
from companion.store.tables import PAPER, GameRow

_GAMES_FOR_NAMES = 30
_LATEST = select(GameRow).where(col(GameRow.deleted_at).is_(None)).order_by(col(GameRow.started_at).desc())


def recent_games(session: Session, links: Sequence[Link], *, finished: bool | None, most: int) -> list[SavedGame]:
    if not links:
        return []
    opened = (
        GameRow.circle_id == link.circle_id
        if link.role is Role.CIRCLE
        else and_(GameRow.circle_id == link.circle_id, GameRow.series_id == link.series_id)
        for link in links
    )
    query = _LATEST.where(or_(*opened)).limit(most)
    if finished is not None:
        query = query.where(GameRow.finished == finished)
    return [load_game(session, row) for row in session.exec(query).all()]


def recent_names(session: Session, circle_id: str) -> list[str]:
    """The circle's players, those who played last first."""
    rows = session.exec(_LATEST.where(GameRow.circle_id == circle_id).limit(_GAMES_FOR_NAMES)).all()
    ids = [player for row in rows for side in row.summary["sides"] for player in side["players"]]
    players = current_players(session, circle_id, set(ids))
    return list(dict.fromkeys(players[player].name for player in ids))


def last_summary(session: Session, circle_id: str, game: str) -> dict[str, Any] | None:
    """The circle's latest game of a kind. One that was typed in from paper has no rules worth repeating."""
    played = _LATEST.where(GameRow.circle_id == circle_id, GameRow.game == game, ~col(GameRow.origin).startswith(PAPER))
    row = session.exec(played.where(col(GameRow.simulated).is_(False)).limit(1)).first()
    return row.summary if row else None
