"""Merges a tournament with another copy's versions of it, applies the circle's log, and settles its games."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlmodel import Session

from companion.rules.tournament.changes import Change
from companion.rules.tournament.tournament import Tournament
from companion.store.circles.log import CircleChange, add_to_log, read_log
from companion.store.database.connections import Database
from companion.store.database.ids import local_id, new_id
from companion.store.database.tables import TournamentRow
from companion.store.games.bulk_reading import untouched_games
from companion.store.log.planning import plan_and_write
from companion.store.log.storage import TOURNAMENT_LOG, StoredTournament
from companion.store.log.versions import LogVersion, MergedLog, merge_copies
from companion.store.tournaments.claiming import link_games
from companion.store.tournaments.left_out import with_later_play
from companion.store.tournaments.settling import Settling, plan_settling, restamp_latest_games
from companion.store.tournaments.writing import extended


@dataclass(frozen=True)
class TournamentPlan:
    """How a tournament's changes are to stand after a merge."""

    origin: str
    #: None for a tournament that is new here.
    held: StoredTournament | None
    merged: MergedLog


@dataclass(frozen=True)
class Merging:
    """One write that adds entries to the circle's log, and brings a tournament and its games into line with them."""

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
    """Plan how a tournament and its games are to stand once `logging` is added to the circle's log.

    `gains` are then appended to the version that counts, which reads as `before` without them.
    """
    plan = plan_tournament(session, row.circle_id, row.origin, logging=logging)
    counted, *rivals = plan.merged.versions
    counted = extended(counted, gains, token)
    merged = replace(plan.merged, versions=[counted, *rivals])
    # Untouched games do not travel, so they have not heard of a swap or a substitute in another copy.
    untouched = untouched_games(session, row.circle_id)
    settling = plan_settling(session, row, counted, before=before, reseat=untouched, deleted=bool(merged.deleted_at))
    saved = replace(settling.saved, needs_a_version=merged.contested)
    # A sync sends games ahead of their tournament, so a sheet may show a swap that has yet to arrive.
    is_whole = saved.misseated <= {game.id for game, _sheet in settling.reseated}
    settling = replace(settling, saved=saved, is_whole=is_whole)
    return Merging(logging, replace(plan, merged=merged), settling)


def write_merging(session: Session, plan: Merging | None) -> None:
    """Store what `plan_merging` planned, or raise `Overtaken`. The circle must be locked."""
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
    """Settle a tournament after its changes, its games, its players or the log about it have come from another copy."""
    plan_and_write(
        database,
        circle_id,
        lambda session: plan_merging(session, session.get_one(TournamentRow, tournament_id)),
        write_merging,
    )


def held_tournament(session: Session, circle_id: str, origin: str) -> StoredTournament | None:
    """Read the circle's tournament of this origin, deleted or not."""
    return TOURNAMENT_LOG.by_origin(session, circle_id, [origin]).get(origin)


def plan_tournament(
    session: Session,
    circle_id: str,
    origin: str,
    arriving: Sequence[LogVersion] = (),
    logging: Sequence[CircleChange] = (),
) -> TournamentPlan:
    """Merge a tournament's versions with the `arriving` ones. `logging` is about to be added to the circle's log."""
    held = held_tournament(session, circle_id, origin)
    log = [*read_log(session, circle_id, subjects=[origin]), *logging]
    # Two copies can make the very same draw at different times, and must then agree on one of them.
    merged = merge_copies([*(held.versions if held else ()), *arriving], log, earliest_times=True)
    return TournamentPlan(origin, held, with_later_play(session, held.row, merged, log) if held else merged)


def write_tournament(session: Session, circle_id: str, plan: TournamentPlan) -> TournamentRow:
    """Store the planned versions, and leave the tournament stale until its games have been settled."""
    counted = plan.merged.versions[0]
    if plan.held:
        row = session.get_one(TournamentRow, plan.held.row.id)
    else:
        name = counted.bodies[0]["setup"]["name"]
        row = TournamentRow(id=local_id(circle_id, plan.origin), circle_id=circle_id, origin=plan.origin, name=name)
    row.started_at, row.stamp, row.stale = counted.times[0], new_id(), True
    TOURNAMENT_LOG.store_merged(session, row, plan.held, plan.merged)
    return row
