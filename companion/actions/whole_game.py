"""What is done to a game as a whole: deleting it, bringing it back, moving its day, and choosing among its versions.

Each is an entry in the circle's log, and not a change to the game.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, tzinfo

from sqlmodel import Session

from companion.rules.problems import Conflict
from companion.rules.tournament.problems import TournamentProblem
from companion.store.circles.log import CircleChange, CircleChangeKind, add_to_log, new_entry
from companion.store.database.connections import Database
from companion.store.database.ids import new_id
from companion.store.games.loading import SavedGame, game_row, latest_game
from companion.store.games.merging import GamePlan, plan_games, write_games
from companion.store.games.rematches import plan_rematches, write_rematches
from companion.store.log.planning import plan_and_write
from companion.store.log.stamps import check_stamps
from companion.store.log.storage import GAME_LOG, StoredGame
from companion.store.log.versions import SHOWN_AT_ONCE, VersionProblem
from companion.store.problems import NotFound
from companion.store.tournaments.left_out import tournament_that_drew
from companion.store.tournaments.settling import Settling, plan_for_result


@dataclass(frozen=True)
class _EntryPlan:
    stamp: str
    entry: CircleChange
    game: GamePlan
    settling: Settling | None


def log_about_game(
    database: Database, circle_id: str, game_id: str, entry_for: Callable[[Session, StoredGame], CircleChange | None]
) -> None:
    """Add an entry about a game to the circle's log, and apply it to the game, its series and its tournament.

    `entry_for` is given the game, deleted or not. It refuses, or gives the entry, or gives None if none is needed.
    """

    def plan(session: Session) -> _EntryPlan | None:
        held = GAME_LOG.in_circle(session, circle_id, game_id)
        if (entry := entry_for(session, held)) is None:
            return None
        [game] = plan_games(session, circle_id, [held.row.origin], logging=[entry])
        tournament = held.row.tournament_id
        settling = None
        if tournament and game.sheet:
            settling = plan_for_result(session, tournament, game_id, game.sheet, is_chosen=not game.merged.contested)
        return _EntryPlan(held.row.stamp, entry, game, settling)

    def write(session: Session, planned: _EntryPlan | None) -> None:
        assert planned
        check_stamps(session, {game_id: planned.stamp})
        if planned.settling:
            planned.settling.check(session)
        add_to_log(session.connection(), circle_id, [planned.entry])
        write_games(session, circle_id, [planned.game])
        if planned.settling:
            planned.settling.write(session)
        elif drew_it := tournament_that_drew(session, game_row(session, game_id)):
            # It may be asking about this game.
            drew_it.stamp = new_id()
        write_rematches(session, plan_rematches(session, circle_id, planned.game.game.series_id))

    plan_and_write(database, circle_id, plan, write)


def choose_version(database: Database, circle_id: str, game_id: str, chosen: str, seen: Sequence[str]) -> None:
    """Make one version of a game count. `chosen` and `seen` are tips, as the person was shown them."""

    def choice(session: Session, game: StoredGame) -> CircleChange | None:
        if game.row.deleted_at:
            raise NotFound
        tips = [version.tip for version in game.versions[:SHOWN_AT_ONCE]]
        counts_already = chosen in game.counted.change_ids
        # The version that counts may have been played on since. That matters only to someone who is setting it aside.
        if chosen not in seen or not (counts_already or chosen in tips) or not set(tips[counts_already:]) <= set(seen):
            raise Conflict(VersionProblem.VERSIONS_CHANGED, "version")
        if counts_already and not game.row.contested:
            return None
        # The choice also settles the versions that the page only counts, or they would be asked about for ever.
        every = sorted(version.tip for version in game.versions)
        return new_entry(session, circle_id, CircleChangeKind.CHOICE, game.row.origin, chosen=chosen, seen=every)

    log_about_game(database, circle_id, game_id, choice)


def delete_game(database: Database, circle_id: str, game_id: str) -> None:
    """Take a game out of the lists and statistics, and shut its page. Nothing of it is lost."""

    def deletion(session: Session, game: StoredGame) -> CircleChange | None:
        if game.row.tournament_id:
            raise Conflict(TournamentProblem.GAME_COUNTS)
        if game.row.deleted_at:
            return None
        seen = sorted(version.tip for version in game.versions)
        return new_entry(session, circle_id, CircleChangeKind.DELETION, game.row.origin, seen=seen)

    log_about_game(database, circle_id, game_id, deletion)


def restore_game(database: Database, circle_id: str, game_id: str) -> None:
    """Bring a deleted game back."""

    def restoration(session: Session, game: StoredGame) -> CircleChange | None:
        if not game.row.deleted_at:
            return None
        return new_entry(session, circle_id, CircleChangeKind.RESTORATION, game.row.origin)

    log_about_game(database, circle_id, game_id, restoration)


def redate_game(database: Database, circle_id: str, game_id: str, started_at: datetime) -> None:
    """Move a game in the history and the statistics. Its changes keep their times."""

    def dating(session: Session, game: StoredGame) -> CircleChange | None:
        if game.row.started_at == started_at:
            return None
        moment = started_at.astimezone(UTC).isoformat()
        return new_entry(session, circle_id, CircleChangeKind.DATE, game.row.origin, started_at=moment)

    log_about_game(database, circle_id, game_id, dating)


def move_to_day(database: Database, game: SavedGame, day: date, zone: tzinfo) -> SavedGame:
    """Move a game to another day, keeping its time of day, and return the game."""
    began = game.started_at.astimezone(zone)
    if began.date() != day:
        redate_game(database, game.circle_id, game.id, datetime.combine(day, began.time(), zone))
    return latest_game(database, game)
