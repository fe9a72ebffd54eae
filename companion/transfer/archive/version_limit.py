"""Limits the versions of one game or tournament, counting those that earlier imports and syncs have brought."""

import json
from collections.abc import Sequence

from companion.rules.problems import Impossible
from companion.store.database.connections import Database
from companion.store.log.versions import MOST_VERSIONS, LogVersion, merge_versions
from companion.transfer.archive.unpacking import Archive
from companion.transfer.limits import LARGEST_PART
from companion.transfer.problems import ExportProblem


class VersionLimit:
    """A server's limit on versions. A phone takes whatever its server holds, and `companion import` takes any file."""

    def __init__(self, database: Database, archive: Archive) -> None:
        self._applies = database.room is not None and not archive.trusted

    def check(self, held: Sequence[LogVersion], filed: Sequence[LogVersion], path: str, name: str) -> None:
        """Refuse versions that would pass the limit. Those that are stored past it already may come in again.

        `path` is the place in the file, and `name` what a person knows the game or the tournament by.
        """
        if not self._applies or len(merged := merge_versions([*held, *filed], ())) == 1:
            return
        if len(merged) > max(MOST_VERSIONS, len(held)):
            raise Impossible(ExportProblem.TOO_MANY_VERSIONS, path, text=name, count=len(merged), most=MOST_VERSIONS)
        if _size(merged) > max(LARGEST_PART, _size(held)):
            raise Impossible(ExportProblem.VERSIONS_TOO_LARGE, path, text=name, megabytes=LARGEST_PART // 10**6)


def _size(versions: Sequence[LogVersion]) -> int:
    return sum(len(json.dumps([version.change_ids, version.bodies])) for version in versions)
