"""Players who were taken off the circle's list.

A removal erases nothing, and hides a player only while they have no game. Both facts travel, so copies agree whatever
the order of their merges: an old export brings nobody back, and a game from elsewhere never lacks its player.
"""

from sqlmodel import Session, col, func, select

from companion.store.circles.log import CircleChangeKind
from companion.store.circles.players import current_players
from companion.store.database.derived_tables import AppearanceRow
from companion.store.database.tables import CircleChangeRow, GameRow, PlayerRow, TournamentRow
from companion.store.tournaments.entrants import entered_together
from companion.store.tournaments.loading import stored_tournaments


def removed_players(session: Session, circle_id: str) -> set[str]:
    """Namesakes from several copies go together. Somebody who was merged on purpose takes nobody with them."""
    logged = select(CircleChangeRow.id).where(
        CircleChangeRow.circle_id == circle_id,
        CircleChangeRow.subject == PlayerRow.id,
        CircleChangeRow.kind == CircleChangeKind.REMOVAL.value,
    )
    today = func.coalesce(PlayerRow.merged_into, PlayerRow.id)
    query = select(today).where(
        PlayerRow.circle_id == circle_id,
        col(PlayerRow.merged_into).is_(None) | col(PlayerRow.presumed),
        logged.exists(),
    )
    idle = {player for player in session.exec(query).all() if player and not _has_a_seat(session, circle_id, player)}
    return idle and idle - _entrants(session, circle_id)


def has_games(session: Session, circle_id: str, player_id: str) -> bool:
    """Finished or not. A deleted game does not count, nor does one where the seat has gone to another."""
    return _has_a_seat(session, circle_id, player_id) or player_id in _entrants(session, circle_id)


def _entrants(session: Session, circle_id: str) -> set[str]:
    """A tournament that was scored on paper has no games, and counts as one."""
    held = stored_tournaments(session, circle_id, col(TournamentRow.deleted_at).is_(None))
    stored = {player for each in held for entered in entered_together(each.versions) for player in entered}
    return {player.id for player in current_players(session, circle_id, stored).values()} if stored else set()


def _has_a_seat(session: Session, circle_id: str, player_id: str) -> bool:
    theirs = (
        select(AppearanceRow.game_id)
        .join(GameRow)
        .where(AppearanceRow.circle_id == circle_id, AppearanceRow.player_id == player_id, AppearanceRow.seated)
    )
    return session.exec(theirs.where(col(GameRow.deleted_at).is_(None)).limit(1)).first() is not None
