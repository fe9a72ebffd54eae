"""Reads and writes the changes and the rival versions of games and of tournaments. Nothing else writes them."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from sqlalchemy import ColumnElement
from sqlalchemy.orm import InstrumentedAttribute
from sqlmodel import Session, and_, col, delete, insert, select

from companion.store.database.ids import WELL_FORMED, new_id
from companion.store.database.tables import ChangeRow, GameRow, TournamentRow, VersionRow
from companion.store.log.versions import LogVersion, MergedLog
from companion.store.problems import NotFound

Owner = TypeVar("Owner", GameRow, TournamentRow)


@dataclass(frozen=True)
class StoredLog(Generic[Owner]):
    """A game's or a tournament's row, with every version of its changes."""

    row: Owner
    counted: LogVersion
    rivals: Sequence[LogVersion]

    @property
    def versions(self) -> list[LogVersion]:
        return [self.counted, *self.rivals]


StoredGame = StoredLog[GameRow]
StoredTournament = StoredLog[TournamentRow]


class ChangeLog(Generic[Owner]):
    """The log of one kind of owner: `GAME_LOG` or `TOURNAMENT_LOG`. Its writes need the circle to be locked."""

    def __init__(
        self, owners: type[Owner], in_changes: Any, in_versions: Any, rival_order: Callable[[LogVersion], Any]
    ) -> None:
        """The two columns hold the owner's id. Pages and exports list the rivals sorted by `rival_order`."""
        self._owners: type[Owner] = owners
        self._in_changes: InstrumentedAttribute[str] = in_changes
        self._in_versions: InstrumentedAttribute[str] = in_versions
        self._key, self._rival_order = self._in_changes.key, rival_order

    def counted(self, session: Session, row: Owner) -> LogVersion:
        """Read the version that counts, as it was when `row` was read."""
        if version := self._counted(session, {row.id: row.version}).get(row.id):
            return version
        raise NotFound

    def read(self, session: Session, ids: Sequence[str]) -> list[StoredLog[Owner]]:
        """Read every version of each owner, in the order of `ids`. An owner that is gone is left out."""
        rows = {row.id: row for row in session.exec(select(self._owners).where(col(self._owners.id).in_(ids)))}
        counted = self._counted(session, {row.id: row.version for row in rows.values()})
        rivals = defaultdict(list)
        if with_rivals := [row.id for row in rows.values() if row.other_versions]:
            query = select(self._in_versions, VersionRow.changes).where(self._in_versions.in_(with_rivals))
            for owner_id, stored in session.exec(query):
                rivals[owner_id].append(LogVersion.from_json(stored))
        return [
            StoredLog(rows[each], counted[each], sorted(rivals[each], key=self._rival_order))
            for each in ids
            if each in counted
        ]

    def in_circle(self, session: Session, circle_id: str, owner_id: str) -> StoredLog[Owner]:
        """Read one of the circle's games or tournaments, deleted or not. Raises `NotFound` for any other id."""
        found = self.read(session, [owner_id]) if WELL_FORMED.fullmatch(owner_id) else []
        if not found or found[0].row.circle_id != circle_id:
            raise NotFound
        return found[0]

    def _counted(self, session: Session, lengths: dict[str, int]) -> dict[str, LogVersion]:
        columns = ChangeRow.id, ChangeRow.body, ChangeRow.at, ChangeRow.token
        query = select(self._in_changes).add_columns(*map(col, columns)).where(self._in_changes.in_(lengths))
        changes = defaultdict(list)
        for owner_id, *change in session.connection().execute(query.order_by(self._in_changes, col(ChangeRow.version))):
            changes[owner_id].append(change)
        # Cut to the owner's own count, since a change may have landed after the owner's row was read.
        return {each: LogVersion(*zip(*listed[: lengths[each]], strict=True)) for each, listed in changes.items()}

    def by_origin(self, session: Session, circle_id: str, origins: Collection[str]) -> dict[str, StoredLog[Owner]]:
        """Read the circle's owners that have these origins, deleted or not."""
        owners = self._owners
        ids = session.exec(select(owners.id).where(owners.circle_id == circle_id, col(owners.origin).in_(origins)))
        return {each.row.origin: each for each in self.read(session, ids.all())}

    def tips(self, session: Session, circle_id: str, *conditions: ColumnElement[bool]) -> list[tuple[str, str]]:
        """List the owner's origin and the tip for every version in the circle, without reading any version."""
        owners = self._owners
        is_last = and_(self._in_changes == owners.id, ChangeRow.version == owners.version)
        counted = select(owners.origin, ChangeRow.id).join(ChangeRow, is_last)
        rivals = select(owners.origin, VersionRow.tip).join(VersionRow, self._in_versions == owners.id)
        wanted = col(owners.circle_id) == circle_id, *conditions
        return [each for query in (counted, rivals) for each in session.exec(query.where(*wanted))]

    def append(self, session: Session, row: Owner, added: LogVersion) -> None:
        """Store the newest changes of the version that counts. `row.version` must include them already."""
        tokens = added.tokens or [new_id() for _ in added.bodies]
        changes = zip(added.change_ids, added.bodies, added.times, tokens, strict=True)
        rows = [
            {self._key: row.id, "version": version, "id": change_id, "body": body, "at": at, "token": token}
            for version, (change_id, body, at, token) in enumerate(changes, start=row.version - len(added.bodies) + 1)
        ]
        session.add(row)
        session.flush()
        if rows:
            session.connection().execute(insert(ChangeRow), rows)

    def store_merged(self, session: Session, row: Owner, held: StoredLog[Owner] | None, merged: MergedLog) -> None:
        """Replace the `held` versions with the merged ones, and write only what differs."""
        counted, *rivals = merged.versions
        row.version, row.other_versions = len(counted.bodies), len(rivals)
        row.contested, row.deleted_at = merged.contested, merged.deleted_at
        kept = _stored_alike(held.counted, counted) if held else 0
        if held:
            session.exec(delete(ChangeRow).where(self._in_changes == row.id, col(ChangeRow.version) > kept))
        self.append(session, row, counted.after(kept))

        before = {each.tip: each for each in held.rivals} if held else {}
        same = {
            each.tip
            for each in rivals
            if each.tip in before and _stored_alike(before[each.tip], each) == len(each.times)
        }
        if gone := before.keys() - same:
            session.exec(delete(VersionRow).where(self._in_versions == row.id, col(VersionRow.tip).in_(gone)))
        if new := [each for each in rivals if each.tip not in same]:
            rows = [{self._key: row.id, "tip": each.tip, "changes": each.as_json()} for each in new]
            session.connection().execute(insert(VersionRow), rows)


def _stored_alike(stored: LogVersion, merged: LogVersion) -> int:
    """How many changes at the start of both versions have the same ids and the same times."""
    shared = merged.shared_with(stored)
    return next((at for at in range(shared) if stored.times[at] != merged.times[at]), shared)


GAME_LOG = ChangeLog(GameRow, ChangeRow.game_id, VersionRow.game_id, rival_order=lambda rival: rival.tip)
TOURNAMENT_LOG = ChangeLog(
    TournamentRow,
    ChangeRow.tournament_id,
    VersionRow.tournament_id,
    rival_order=lambda rival: (-len(rival.bodies), rival.tip),
)
