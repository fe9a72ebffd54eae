"""Bringing a tournament into line with the circle's log, and with the versions that another copy has of it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from sqlmodel import Session, col, delete, insert

from companion.store.circles.log import CircleChange, read_log
from companion.store.database.ids import local_id, new_id
from companion.store.database.tables import TournamentChangeRow, TournamentRow
from companion.store.log.versions import Version, deleted_at, merge_versions, undecided
from companion.store.tournaments.stored import StoredTournament, stored_tournaments


@dataclass(frozen=True)
class TournamentPlan:
    """How a tournament's changes are to stand."""

    origin: str
    held: StoredTournament | None
    #: The one that counts is first.
    versions: Sequence[Version]
    contested: bool
    deleted_at: datetime | None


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
