"""Works out what an export would do to a circle's players, before anything is stored."""

from collections.abc import Iterator

from companion.actions.merge_rosters import plan_roster
from companion.store.circles.circles import circle_name
from companion.store.database.connections import Database
from companion.transfer.archive.importing import ExportImport
from companion.transfer.archive.report import note_names
from companion.transfer.archive.unpacking import Archive
from companion.transfer.job import Job, Progress


class ExportPreview(Job):
    """Checks the file as an import does, and stores nothing. `outcome.names` is what would become of the names."""

    def __init__(self, database: Database, circle_id: str, archive: Archive) -> None:
        super().__init__(len(archive.games))
        self._database, self._circle_id, self._archive = database, circle_id, archive

    def run(self) -> Iterator[Progress]:
        checked = yield from ExportImport(self._database, self._circle_id, self._archive).check()
        with self._database.reading() as session:
            roster = plan_roster(session, self._circle_id, checked.with_entrants)
            note_names(self.outcome.names, roster, circle_name(session, self._circle_id))
