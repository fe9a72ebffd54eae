"""Adding an entry about one game to the circle's log, with all that follows from it for that game."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sqlmodel import Session

from companion.store.circles.log import CircleChange, add_to_log
from companion.store.copies.games import GamePlan, plan_games, plan_rematches, write_rematches, write_rows
from companion.store.database.connections import Database
from companion.store.database.ids import WELL_FORMED
from companion.store.games.stamps import check_stamps
from companion.store.games.stored import StoredGame, stored_games
from companion.store.log.planning import plan_and_write
from companion.store.problems import NotFound

if TYPE_CHECKING:
    from companion.store.tournaments.settling import Settling


@dataclass(frozen=True)
class _Plan:
    stamp: str
    entry: CircleChange
    game: GamePlan
    settling: "Settling | None"


def log_about_game(
    database: Database, circle_id: str, game_id: str, entry_for: Callable[[Session, StoredGame], CircleChange | None]
) -> None:
    """`entry_for` is given the game, deleted or not. It refuses, or gives the entry, or None if there is no need."""

    def plan(session: Session) -> _Plan | None:
        held = next(iter(stored_games(session, [game_id])), None) if WELL_FORMED.fullmatch(game_id) else None
        if held is None or held.row.circle_id != circle_id:
            raise NotFound
        if (entry := entry_for(session, held)) is None:
            return None
        [game] = plan_games(session, circle_id, [held.row.origin], logging=[entry])
        if not (held.row.tournament_id and game.sheet):
            return _Plan(held.row.stamp, entry, game, None)
        # A family's game never needs the tournaments' modules loaded.
        from companion.store.tournaments.settling import plan_for_result

        return _Plan(held.row.stamp, entry, game, plan_for_result(session, held.row.tournament_id, game_id, game.sheet))

    def write(session: Session, planned: _Plan | None) -> None:
        assert planned
        check_stamps(session, {game_id: planned.stamp})
        if planned.settling:
            planned.settling.check(session)
        add_to_log(session.connection(), circle_id, [planned.entry])
        write_rows(session, circle_id, [planned.game])
        if planned.settling:
            planned.settling.write(session)
        write_rematches(session, plan_rematches(session, circle_id, planned.game.game.series_id))

    plan_and_write(database, circle_id, plan, write)
