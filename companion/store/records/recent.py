"""What a phone has played lately, for the home page and the new-game form."""

from collections.abc import Sequence

from sqlmodel import Session, and_, col, or_, select

from companion.rules.table import interleave
from companion.store.circles.links import Link, Role
from companion.store.circles.players import current_players
from companion.store.database.tables import GameRow, TournamentRow
from companion.store.games.loading import SavedGame, load_game

_GAMES_FOR_NAMES = 30
_LATEST = select(GameRow).where(col(GameRow.deleted_at).is_(None)).order_by(col(GameRow.started_at).desc())


def recent_games(session: Session, links: Sequence[Link], *, finished: bool | None, most: int) -> list[SavedGame]:
    """The latest games that these links open.

    A circle's link leaves out the games of its tournaments, which would crowd out the rest.
    """
    links = [link for link in links if not link.suspended]
    if not links:
        return []
    opened = (
        and_(GameRow.circle_id == link.circle_id, col(GameRow.tournament_id).is_(None))
        if link.role is Role.CIRCLE
        else and_(GameRow.circle_id == link.circle_id, GameRow.series_id == link.series_id)
        for link in links
    )
    query = _LATEST.where(or_(*opened)).limit(most)
    if finished is not None:
        query = query.where(GameRow.finished == finished)
    return [load_game(session, row) for row in session.exec(query).all()]


def running_tournaments(session: Session, links: Sequence[Link], most: int) -> list[tuple[TournamentRow, Link]]:
    """The unfinished tournaments that these links open, each with the link to open it by.

    That is the circle's link if it is held, and otherwise the tournament's link that was opened last.
    """
    by_circle = {link.circle_id: link for link in links if link.role is Role.CIRCLE}
    own = {link.tournament_id: link for link in reversed(links) if link.tournament_id}
    if not (by_circle or own):
        return []
    query = select(TournamentRow).where(
        or_(col(TournamentRow.circle_id).in_(by_circle), col(TournamentRow.id).in_(own)),
        col(TournamentRow.deleted_at).is_(None),
        ~col(TournamentRow.finished),
    )
    rows = session.exec(query.order_by(col(TournamentRow.updated_at).desc()).limit(most))
    return [(row, by_circle.get(row.circle_id) or own[row.id]) for row in rows]


def recent_names(session: Session, circle_id: str) -> list[str]:
    """The names to offer for a new game: the latest game's players first, in order of play to keep its pairs."""
    rows = session.exec(_LATEST.where(GameRow.circle_id == circle_id).limit(_GAMES_FOR_NAMES)).all()
    ids = [player for row in rows for player in interleave([side["players"] for side in row.summary["sides"]])]
    players = current_players(session, circle_id, set(ids))
    return list(dict.fromkeys(players[player].name for player in ids))
