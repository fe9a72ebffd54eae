"""The limit on the versions of one game or tournament, counting those that earlier imports and syncs have brought."""

import json
from collections.abc import Sequence

from companion.rules.problems import Impossible
from companion.store.copies.log import CircleChange, read_log
from companion.store.copies.versions import MOST_VERSIONS, Version, merge_versions
from companion.store.database import Database
from companion.transfer.archive.unpacking import Archive
from companion.transfer.limits import LARGEST_PART
from companion.transfer.problems import ExportProblem


class VersionLimit:
    """Only a server has it. A phone takes whatever its server holds, and `companion import` takes any file."""

    def __init__(self, database: Database, circle_id: str, archive: Archive) -> None:
        self._database, self._circle_id = database, circle_id
        self._applies = database.room is not None and not archive.trusted
        self._filed_log: dict[str, list[CircleChange]] = {}
        for change in archive.log or () if self._applies else ():
            self._filed_log.setdefault(change.subject, []).append(change)

    def check(self, origin: str, held: Sequence[Version], filed: Sequence[Version], path: str, name: str) -> None:
        """Refuse versions that would pass the limit. What is past it already may stay, and be played on.

        `path` is the place in the file, and `name` what a person knows the game or the tournament by.
        """
        if not self._applies or _is_within(merge_versions([*held, *filed], ()), held):
            return
        # Some of them may have been discarded, here or in the other copy.
        with self._database.reading() as session:
            log = read_log(session, self._circle_id, subjects=[origin])
        merged = merge_versions([*held, *filed], sorted([*log, *self._filed_log.get(origin, ())]))
        if len(merged) > max(MOST_VERSIONS, len(held)):
            raise Impossible(ExportProblem.TOO_MANY_VERSIONS, path, text=name, count=len(merged), most=MOST_VERSIONS)
        if not _is_within(merged, held):
            raise Impossible(ExportProblem.VERSIONS_TOO_LARGE, path, text=name, megabytes=LARGEST_PART // 10**6)


def _is_within(merged: Sequence[Version], held: Sequence[Version]) -> bool:
    if len(merged) > max(MOST_VERSIONS, len(held)):
        return False
    return len(merged) == 1 or (size := _size(merged)) <= LARGEST_PART or size <= _size(held)


def _size(versions: Sequence[Version]) -> int:
    return sum(len(json.dumps([version.change_ids, version.bodies])) for version in versions)
