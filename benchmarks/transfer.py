"""Times the export, import and erasing of a large circle while another table keeps saving.

Run: python -m benchmarks.transfer [GAMES]
"""

import sys
import tempfile
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from threading import Event, Thread

from benchmarks.tables import heading, row
from companion.actions.change_game import make_change
from companion.actions.deleted_circles import erase_circle
from companion.demo import fill_with_demo
from companion.rules.games import SCALA40
from companion.rules.sheet.entries import Points
from companion.settings import Settings
from companion.store.circles.circles import create_circle
from companion.store.database.connections import Database
from companion.store.database.migrate import migrate
from companion.store.games import edits
from companion.store.games.writing import start_game
from companion.transfer.archive.export import export_circle
from companion.transfer.archive.importing import ExportImport
from companion.transfer.archive.unpacking import open_archive


def new_circle(database: Database) -> str:
    with database.writing() as session:
        return create_circle(session).circle_id


def keep_saving(database: Database, circle_id: str, stop: Event, waits: list[float]) -> None:
    """Save ten rounds a second until `stop` is set, adding each save's seconds to `waits`."""
    rules = SCALA40.rules.read({"limit": None})
    while not stop.is_set():
        with database.writing() as session:
            saved = start_game(session, circle_id, SCALA40, [["Anna"], ["Bruno"]], rules)
        for number in range(1, 21):
            add = edits.add_round(number, lambda _sheet, playing: Points(dict.fromkeys(playing, 1)))
            began = time.perf_counter()
            make_change(database, saved, add)
            waits.append(time.perf_counter() - began)
            if stop.wait(0.1):
                return


def measure(label: str, database: Database, work: Callable[[], object]) -> None:
    """Do `work` while a table in another circle saves, and print its row."""
    stop, waits = Event(), list[float]()
    table = Thread(target=keep_saving, args=(database, new_circle(database), stop, waits))
    table.start()
    began = time.perf_counter()
    try:
        work()
    finally:
        took = time.perf_counter() - began
        stop.set()
        table.join()
    row(label, f"{took:.1f}", f"{1000 * max(waits):.0f}")


def main(games: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        database = Database(Settings(Path(folder)).database)
        migrate(database)
        source, target = new_circle(database), new_circle(database)
        fill_with_demo(database, source, games)
        pieces: list[bytes] = []
        heading("Work", "Seconds", "Worst save meanwhile, ms")
        measure("Export", database, lambda: pieces.extend(export_circle(database, source)))
        file = b"".join(pieces)
        moments: list[float] = []

        def bring_in() -> None:
            moments[:] = [time.perf_counter()]
            moments.extend(time.perf_counter() for _ in ExportImport(database, target, open_archive(file)).run())
            moments.append(time.perf_counter())

        measure("Import", database, bring_in)
        silence = max(after - before for before, after in pairwise(moments))
        measure("The same import again", database, bring_in)
        measure("Erasing the circle", database, lambda: erase_circle(database, target))
        print(f"\nThe {games:,} games are {len(file) / 10**6:.1f} MB.", end=" ")
        print(f"The import reported progress at least every {silence:.1f} s.")
        database.close()


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
