"""Renaming and removing a circle's players, and merging two names for one person."""

from enum import StrEnum, auto
from itertools import count

from sqlalchemy import ColumnElement
from sqlmodel import Session, and_, col, delete, select, update
from sqlmodel.sql.expression import SelectOfScalar

from companion.actions.merge_rosters import Arrivals, bring_roster_into_line
from companion.rules.problems import Conflict, Impossible
from companion.rules.tournament.problems import TournamentProblem
from companion.store.circles.identities import with_number
from companion.store.circles.log import CircleChangeKind, log_change
from companion.store.circles.players import check_visible, clean_name, confirm_namesakes, find_player, name_key
from companion.store.database.connections import Database
from companion.store.database.derived_tables import AppearanceRow
from companion.store.database.ids import WELL_FORMED, new_id
from companion.store.database.tables import GameRow, PlayerRow, TournamentRow
from companion.store.games.merging import refresh_stale_games
from companion.store.games.seated_together import games_beyond_appearances, games_with_two_of, stored_seatings
from companion.store.games.summary import forget_all
from companion.store.log.planning import plan_and_write
from companion.store.log.stamps import restamp_games_where
from companion.store.problems import NotFound
from companion.store.records.removed import has_games, removed_players
from companion.store.records.roster import roster
from companion.store.tournaments.entrants import entered_together
from companion.store.tournaments.loading import stored_tournaments
from companion.store.tournaments.merging import bring_into_line


class RosterProblem(StrEnum):
    NAME_TAKEN = auto()  # text, player_id
    RENAMED_SINCE = auto()  # text
    MERGE_WITH_SELF = auto()
    MERGED_SINCE = auto()
    HAS_GAMES = auto()  # text
    PLAYED_TOGETHER = auto()  # first, second, game_id, started_at, deleted


def rename_player(database: Database, circle_id: str, player_id: str, text: str, drawn: str | None = None) -> str:
    """Rename a player in every game, and return the name as stored. `drawn` is the old name that the person saw."""

    def is_due(session: Session) -> bool:
        player, name = _player(session, circle_id, player_id), clean_name(text)
        if name_key(name) != player.name_key:
            check_visible(name)
        if drawn is not None and player.name not in (drawn, name):
            raise Conflict(RosterProblem.RENAMED_SINCE, "name", text=player.name)
        if (other := _namesake(session, player, name)) and other.id not in removed_players(session, circle_id):
            raise Conflict(RosterProblem.NAME_TAKEN, "name", text=other.name, player_id=other.id)
        return name != player.name

    def write(session: Session, _is_due: bool) -> None:
        player, name = _player(session, circle_id, player_id), clean_name(text)
        if other := _namesake(session, player, name):
            _give_up_name(session, other)
        _name(session, player, name)

    plan_and_write(database, circle_id, is_due, write)
    renumber(database, circle_id)
    return clean_name(text)


def respell_player(session: Session, circle_id: str, player_id: str, name: str) -> None:
    """Give a player another spelling of the same name, which nobody else can have. The circle must be locked."""
    _name(session, _player(session, circle_id, player_id), name)


def _namesake(session: Session, player: PlayerRow, name: str) -> PlayerRow | None:
    other = find_player(session, player.circle_id, name, "name")
    return other if other and other.id != player.id else None


def _name(session: Session, player: PlayerRow, name: str) -> None:
    confirm_namesakes(session, player.circle_id, [player.id])
    log_change(session, player.circle_id, CircleChangeKind.PLAYER_NAME, player.id, name=name)
    player.name, player.name_key, player.own_name = name, name_key(name), None
    _restamp_games(session, player)


def _give_up_name(session: Session, removed: PlayerRow) -> None:
    """Free a removed player's name by adding a number. The player stays, since another copy may have their games."""
    taken = set(session.exec(select(PlayerRow.name_key).where(PlayerRow.circle_id == removed.circle_id)))
    tries = (with_number(removed.name, number) for number in count(2))
    _name(session, removed, next(name for name in tries if name_key(name) not in taken))
    session.flush()


def remove_player(database: Database, circle_id: str, player_id: str) -> str:
    """Take a player with no games off the list, and return the player's name."""

    def is_due(session: Session) -> bool:
        player = _player(session, circle_id, player_id)
        if player.id in removed_players(session, circle_id):
            return False
        if has_games(session, circle_id, player.id):
            raise Conflict(RosterProblem.HAS_GAMES, "player", text=player.name)
        if player.id != player_id:
            raise Conflict(RosterProblem.MERGED_SINCE, "player")
        return True

    def write(session: Session, _is_due: bool) -> None:
        log_change(session, circle_id, CircleChangeKind.REMOVAL, player_id)

    plan_and_write(database, circle_id, is_due, write)
    with database.reading() as session:
        return _player(session, circle_id, player_id).name


def merge_players(database: Database, circle_id: str, player_id: str, into_id: str) -> str:
    """Make every game of one player a game of another. Returns the name that stays, which is the other's."""
    plan_and_write(
        database,
        circle_id,
        lambda session: _is_merge_due(session, circle_id, player_id, into_id),
        lambda session, _is_due: _merge(session, circle_id, player_id, into_id),
    )
    renumber(database, circle_id)
    with database.reading() as session:
        return _player(session, circle_id, into_id).name


def _is_merge_due(session: Session, circle_id: str, player_id: str, into_id: str) -> bool:
    """Refuse a merge that cannot be made, or return False if it has been made already.

    An empty `into_id` means that nobody was chosen, and is refused as a merge of the player with themselves.
    """
    player, kept = _player(session, circle_id, player_id), _player(session, circle_id, into_id or player_id)
    if player.id == kept.id and into_id not in ("", player_id):
        return False
    # A merge cannot be undone, so it is refused if either player has been merged into a third in the meantime.
    if into_id and (player.id, kept.id) != (player_id, into_id):
        raise Conflict(RosterProblem.MERGED_SINCE, "into")
    check_merge(session, circle_id, player_id, into_id)
    return True


def _merge(session: Session, circle_id: str, player_id: str, into_id: str) -> None:
    player, kept = _player(session, circle_id, player_id), _player(session, circle_id, into_id)
    confirm_namesakes(session, circle_id, [player.id, kept.id])
    log_change(session, circle_id, CircleChangeKind.MERGE, player.id, into=kept.id)
    _restamp_games(session, player)
    _move_appearances(session, player, kept)
    earlier = update(PlayerRow).where(col(PlayerRow.circle_id) == circle_id, col(PlayerRow.merged_into) == player.id)
    session.exec(earlier.values(merged_into=kept.id))
    player.merged_into, player.name_key = kept.id, None
    player.name, player.own_name = player.own_name or player.name, None
    forget_all(session, circle_id)


def renumber(database: Database, circle_id: str) -> None:
    """Take the number off a name such as "Anna (2)" if, after a rename or a merge, the player has no namesake."""
    numbered = select(PlayerRow.id).where(PlayerRow.circle_id == circle_id, col(PlayerRow.own_name).is_not(None))
    with database.reading() as session:
        is_due = session.exec(numbered.limit(1)).first()
    if is_due:
        bring_roster_into_line(database, circle_id, Arrivals())
        refresh_stale(database, circle_id)


def refresh_stale(database: Database, circle_id: str) -> None:
    """Bring into line the games and tournaments that a change to the roster has left stale."""
    for _ in refresh_stale_games(database, circle_id):
        pass
    with database.reading() as session:
        query = select(TournamentRow.id).where(TournamentRow.circle_id == circle_id, TournamentRow.stale)
        stale = session.exec(query).all()
    for tournament_id in stale:
        bring_into_line(database, circle_id, tournament_id)


def check_merge(session: Session, circle_id: str, player_id: str, into_id: str) -> None:
    """Refuse to merge two players who have sat at one table or been entered together, even in a deleted game."""
    player, kept = _player(session, circle_id, player_id), _player(session, circle_id, into_id or player_id)
    if player.id == kept.id:
        raise Impossible(RosterProblem.MERGE_WITH_SELF, "into")
    today = roster(session, circle_id).find
    for each in stored_tournaments(session, circle_id, col(TournamentRow.deleted_at).is_(None)):
        if any({player.id, kept.id} <= set(map(today, entered)) for entered in entered_together(each.versions)):
            raise Conflict(TournamentProblem.BOTH_ENTERED, "into", text=each.row.name)
    shared = {
        *games_with_two_of(session, circle_id, [player.id, kept.id]),
        *games_beyond_appearances(session, circle_id),
    }
    for row, seating in sorted(stored_seatings(session, sorted(shared)), key=lambda each: each[0].started_at)[::-1]:
        if {player.id, kept.id} <= set(map(today, seating)):
            raise Conflict(
                RosterProblem.PLAYED_TOGETHER,
                "into",
                first=player.name,
                second=kept.name,
                game_id=row.id,
                started_at=row.started_at,
                deleted=row.deleted_at is not None,
            )


def _player(session: Session, circle_id: str, player_id: str) -> PlayerRow:
    """The row of the player whom this id stands for after any merges."""
    player = session.get(PlayerRow, (circle_id, player_id)) if WELL_FORMED.fullmatch(player_id) else None
    if player is None:
        raise NotFound
    return _player(session, circle_id, player.merged_into) if player.merged_into else player


def _games_of(player: PlayerRow) -> SelectOfScalar[str]:
    return select(AppearanceRow.game_id).where(
        AppearanceRow.circle_id == player.circle_id, AppearanceRow.player_id == player.id
    )


def _restamp_games(session: Session, player: PlayerRow) -> None:
    """Give the player's games and the circle's tournaments new stamps, since they are cached with their names."""
    restamp_games_where(session, col(GameRow.id).in_(_games_of(player)))
    tournaments = update(TournamentRow).where(col(TournamentRow.circle_id) == player.circle_id)
    session.exec(tournaments.values(stamp=col(TournamentRow.id) + new_id()))


def _move_appearances(session: Session, player: PlayerRow, kept: PlayerRow) -> None:
    game_id, seated = col(AppearanceRow.game_id), col(AppearanceRow.seated)

    def of(who: PlayerRow) -> ColumnElement[bool]:
        return and_(AppearanceRow.circle_id == who.circle_id, AppearanceRow.player_id == who.id)

    # Where a game names both, at most one of them is seated, and that row is the one to keep.
    for spare, other in ((player, kept), (kept, player)):
        session.exec(delete(AppearanceRow).where(of(spare), ~seated, game_id.in_(_games_of(other).correlate(None))))
    session.exec(update(AppearanceRow).where(of(player)).values(player_id=kept.id))
