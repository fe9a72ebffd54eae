"""Compares a circle's size, as the quota counts it, with its export and its file: `python -m benchmarks.storage`."""

import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.tables import heading, row
from companion.demo import fill_with_demo
from companion.settings import MEGABYTE, Settings
from companion.store.circles.circles import create_circle
from companion.store.circles.size import circle_size
from companion.store.database.connections import Database
from companion.store.database.migrate import migrate
from companion.transfer.archive.export import export_circle

GAMES = 400


def main(folder: Path) -> None:
    settings = Settings(folder)
    with closing(Database(settings.database)) as database:
        migrate(database)
        with database.writing() as session:
            circle_id = create_circle(session).circle_id
        fill_with_demo(database, circle_id, GAMES)
        exported = sum(map(len, export_circle(database, circle_id)))
        with database.reading() as session:
            began = time.process_time()
            counted = circle_size(session, circle_id)
            took = time.process_time() - began
    sizes = (f"{size / MEGABYTE:.1f}" for size in (exported, counted, (folder / "companion.db").stat().st_size))
    fitting = round(GAMES * settings.circle_megabytes * MEGABYTE / counted, -3)
    heading("Games", "Export, MB", "Counted, MB", "SQLite file, MB", "Counting, ms of CPU", "Games that fit the quota")
    row(GAMES, *sizes, f"{1000 * took:.0f}", f"{fitting:,.0f}")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
