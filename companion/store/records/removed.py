"""Works out which players are off the circle's list.

Removing a player only adds an entry to the circle's log, and the entry hides the player only while they have no game.
Copies therefore agree whatever the order of their merges: an old export brings nobody back, and a game from another
copy never lacks its player.
"""

from sqlmodel import Session, col, func, select

from companion.store.circles.log import CircleChangeKind
from companion.store.circles.players import current_players
from companion.store.database.derived_tables import AppearanceRow
from companion.store.database.tables import CircleChangeRow, GameRow, PlayerRow, TournamentRow
from companion.store.tournaments.entrants import entered_together
from companion.store.tournaments.loading import stored_tournaments


def removed_players(session: Session, circle_id: str) -> set[str]:
    """The ids of the players who have been removed and have no game or tournament.

    Namesakes that an import took for one person are all hidden when any of them is removed. If a removed player was
    merged into another on purpose, that other player stays on the list.
    """
    logged = select(CircleChangeRow.id).where(
        CircleChangeRow.circle_id == circle_id,
        CircleChangeRow.subject == PlayerRow.id,
        CircleChangeRow.kind == CircleChangeKind.REMOVAL.value,
    )
    current_id = func.coalesce(PlayerRow.merged_into, PlayerRow.id)
    query = select(current_id).where(
        PlayerRow.circle_id == circle_id,
        col(PlayerRow.merged_into).is_(None) | col(PlayerRow.presumed),
        logged.exists(),
    )
    idle = {player for player in session.exec(query).all() if player and not _has_a_seat(session, circle_id, player)}
    # Reading the tournaments is slow, and most circles have removed nobody.
    return idle - _entrants(session, circle_id) if idle else set()


def has_games(session: Session, circle_id: str, player_id: str) -> bool:
    """Whether the player has a seat in a game, finished or not, or has been entered in a tournament.

    Deleted games and tournaments do not count, nor does a game in which the seat has gone to another player.
    """
    return _has_a_seat(session, circle_id, player_id) or player_id in _entrants(session, circle_id)


def _entrants(session: Session, circle_id: str) -> set[str]:
    """The ids of everyone entered in the circle's tournaments. One that was scored on paper has no games to ask."""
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
