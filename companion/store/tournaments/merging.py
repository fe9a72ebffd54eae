"""Bringing a tournament and its games into line with the circle's log, in one write."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from sqlmodel import Session, col, delete, insert

from companion.rules.tournament.changes import Change
from companion.rules.tournament.tournament import Tournament
from companion.store.circles.log import CircleChange, add_to_log, read_log
from companion.store.database.connections import Database
from companion.store.database.ids import local_id, new_id
from companion.store.database.tables import TournamentChangeRow, TournamentRow
from companion.store.games.bulk_reading import untouched_games
from companion.store.log.planning import plan_and_write
from companion.store.log.versions import Version, deleted_at, merge_versions, undecided
from companion.store.tournaments.claiming import link_games
from companion.store.tournaments.entrants import StoredTournament, stored_tournaments
from companion.store.tournaments.settling import Settling, plan_settling, restamp_latest_games
from companion.store.tournaments.shapes import extended


@dataclass(frozen=True)
class TournamentPlan:
    """How a tournament's changes are to stand."""

    origin: str
    held: StoredTournament | None
    #: The one that counts is first.
    versions: Sequence[Version]
    contested: bool
    deleted_at: datetime | None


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


def held_tournament(session: Session, circle_id: str, origin: str) -> StoredTournament | None:
    return next(stored_tournaments(session, circle_id, col(TournamentRow.origin) == origin), None)


def plan_tournament(
    session: Session,
    circle_id: str,
    origin: str,
    arriving: Sequence[Version] = (),
    logging: Sequence[CircleChange] = (),
) -> TournamentPlan:
    """It writes nothing, so it needs no lock. `logging` is about to be added to the log."""
    held = held_tournament(session, circle_id, origin)
    log = [*read_log(session, circle_id, subjects=[origin]), *logging]
    versions = merge_versions(_reconciled([*(held.versions if held else ()), *arriving]), log)
    counted = versions[0]
    # The same things may have been done in both places, and then there is nothing to choose.
    contested = any(each.bodies != counted.bodies[: len(each.bodies)] for each in undecided(versions, log))
    return TournamentPlan(origin, held, versions, contested, deleted_at(versions, log))


def write_tournament(session: Session, circle_id: str, plan: TournamentPlan) -> TournamentRow:
    """It is left stale, until its games have been settled. The circle must be locked, and as it was planned for."""
    counted = plan.versions[0]
    if plan.held:
        row, was = session.get_one(TournamentRow, plan.held.row.id), plan.held.versions[0]
        kept = counted.shared_with(was)
        kept = next((at for at in range(kept) if was.times[at] != counted.times[at]), kept)
        change = TournamentChangeRow
        session.exec(delete(change).where(col(change.tournament_id) == row.id, col(change.version) > kept))
    else:
        name, kept = counted.bodies[0]["setup"]["name"], 0
        row = TournamentRow(id=local_id(circle_id, plan.origin), circle_id=circle_id, origin=plan.origin, name=name)
    row.others, row.contested = [each.as_json() for each in plan.versions[1:]], plan.contested
    row.started_at, row.deleted_at = counted.times[0], plan.deleted_at
    row.stamp, row.stale = new_id(), True
    add_changes(session, row, counted, kept)
    return row


def _reconciled(versions: Sequence[Version]) -> list[Version]:
    """Two copies can make the very same draw, which then has the earlier time. A token seen here stays known."""
    times: dict[str, datetime] = {}
    tokens: dict[str, str] = {}
    for version in versions:
        tokens = dict(zip(version.change_ids, version.tokens, strict=False)) | tokens
        for change_id, at in zip(version.change_ids, version.times, strict=True):
            times[change_id] = min(at.astimezone(UTC), times.get(change_id, at.astimezone(UTC)))
    return [
        replace(
            version,
            bodies=list(version.bodies),
            times=[times[each] for each in version.change_ids],
            tokens=[tokens.get(each) or new_id() for each in version.change_ids],
        )
        for version in versions
    ]


def add_changes(session: Session, row: TournamentRow, counted: Version, stored: int) -> None:
    """Store the changes of the version that counts, but for so many at its start that are stored already."""
    row.version = len(counted.bodies)
    session.add(row)
    session.flush()
    changes = zip(counted.change_ids, counted.tokens, counted.times, counted.bodies, strict=True)
    rows = [
        {"tournament_id": row.id, "version": version, "id": change_id, "token": token, "at": at, "body": body}
        for version, (change_id, token, at, body) in enumerate(changes, start=1)
        if version > stored
    ]
    if rows:
        session.connection().execute(insert(TournamentChangeRow), rows)
