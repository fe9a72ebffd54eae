"""Bringing a tournament and its games into line with the circle's log, in one write."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlmodel import Session

from companion.rules.tournament.changes import Change
from companion.rules.tournament.tournament import Tournament
from companion.store.circles.log import CircleChange, add_to_log
from companion.store.copies.tournaments import TournamentPlan, plan_tournament, write_tournament
from companion.store.database.connections import Database
from companion.store.database.tables import TournamentRow
from companion.store.games.stored import untouched_games
from companion.store.log.planning import plan_and_write
from companion.store.tournaments.claiming import link_games
from companion.store.tournaments.codec import extended
from companion.store.tournaments.settling import Settling, plan_settling, restamp_latest_games


@dataclass(frozen=True)
class Merging:
    logging: Sequence[CircleChange]
    tournament: TournamentPlan
    settling: Settling


def plan_merging(
    session: Session,
    row: TournamentRow,
    logging: Sequence[CircleChange] = (),
    *,
    gains: Sequence[Change] = (),
    before: Tournament | None = None,
    token: str | None = None,
) -> Merging:
    """`logging` is to be added to the log. `gains` are then appended to the version that counts, which is `before`."""
    plan = plan_tournament(session, row.circle_id, row.origin, logging=logging)
    counted = extended(plan.versions[0], gains, token)
    # Untouched games do not travel, so they have not heard of a swap or a substitute in another copy.
    untouched = untouched_games(session, row.circle_id)
    settling = plan_settling(session, row, counted, before=before, reseat=untouched, deleted=bool(plan.deleted_at))
    return Merging(logging, replace(plan, versions=[counted, *plan.versions[1:]]), settling)


def write_merging(session: Session, plan: Merging | None) -> None:
    """For `plan_and_write`."""
    assert plan
    circle_id = plan.settling.saved.circle_id
    plan.settling.check(session)
    add_to_log(session.connection(), circle_id, plan.logging)
    row = write_tournament(session, circle_id, plan.tournament)
    restamp_latest_games(session, row, plan.settling)
    plan.settling.write(session)
    link_games(session, row)
    row.stale = False


def bring_into_line(database: Database, circle_id: str, tournament_id: str) -> None:
    """After its changes, its games, its players or the log about it have come from another copy."""
    plan_and_write(
        database,
        circle_id,
        lambda session: plan_merging(session, session.get_one(TournamentRow, tournament_id)),
        write_merging,
    )
