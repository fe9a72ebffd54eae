"""Times the import of paper sheets, from a family's 246 games to files at the limits. Needs Linux.

`python -m benchmarks.paper [WORD]` picks the files with WORD in their names.
"""

import re
import subprocess
import sys
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path
from random import Random

from benchmarks.tables import heading, row
from companion.settings import Settings
from companion.transfer.limits import MOST_GAMES_IN_SHEET, MOST_ROUNDS_IN_HISTORY, MOST_ROUNDS_IN_SHEET
from companion.web import create_app
from tests.support.clients import Circle
from tests.transfer.sheets import WAYS, as_csv, as_workbook, random_games


def _games(count, most_rounds, way="dated above the names"):
    games = random_games(Random(1), count, most_rounds)
    return WAYS[way]([game._replace(day=game.day.replace(2000 + game.day.year % 20, day=13)) for game in games])


def _long_games():
    game = [["A", "B", "C", "D", "E", "F"], *[[0, 9, 8, 7, 6, 5], [5, 0, 1, 2, 3, 4]] * 500, []]
    return as_csv(game * (MOST_ROUNDS_IN_SHEET // 1000)).encode()


def _history(games, rounds):
    """Write the app's own spreadsheet of a history, with three players to a game."""
    header = "Game no.,Date,Game,Players,Total,Place,Won,Simulated,Limit,Joined after round,Joins with"
    sides = [("Ada", 0, 1, 1), ("Bo", 7, 2, 0), ("Cy", 9, 3, 0)]
    rows = [
        [game, date(1960, 1, 1) + timedelta(game), "Scala 40", name, points * rounds, place, won, *[""] * 5]
        + [points] * rounds
        for game in range(1, games + 1)
        for name, points, place, won in sides
    ]
    return as_csv([[*header.split(","), "Re-entered after round", *range(1, rounds + 1)], *rows]).encode()


FILES = {
    "246 games in one long table": lambda: as_csv(_games(246, 17, "dated long table")).encode(),
    "246 games in a workbook": lambda: as_workbook({"Games": _games(246, 17)}),
    "1,000 columns": lambda: as_csv([[f"Name {n}" for n in range(1000)], *[[7] * 1000] * 450]).encode(),
    "1,500 games, the limit": lambda: as_csv(_games(MOST_GAMES_IN_SHEET, 16)).encode(),
    "15 games of 1,000 rounds, the limit": _long_games,
    "Our own history of 100,000 rounds, the limit": lambda: _history(MOST_ROUNDS_IN_HISTORY // 6, 6),
    "100 columns of 4,900 rows": lambda: as_csv(
        [[f"Name {n}" for n in range(100)], *[[7, 0] * 50, [0, 9] * 50] * 2450]
    ).encode(),
    "240 games of 1,000 rounds written across": lambda: as_csv(
        [["Ada", *[0, 7] * 500], ["Bo", *[9, 0] * 500], []] * 240
    ).encode(),
    "A workbook of 14,800 rows": lambda: as_workbook(
        {"Games": [["A", "B", "C", "D", "E", "F"], *[[0, 9, 8, 7, 6, 5], [5, 0, 1, 2, 3, 1]] * 7_400]}
    ),
}


def measure(name, file):
    """Import one file through the API, and print its row."""
    with tempfile.TemporaryDirectory() as folder:
        circle = Circle(create_app(Settings(Path(folder))))
        circle.call("POST", "import?game=scala40", data="Ada,Bo\n0,5\n7,0")
        began = time.process_time()
        answer = circle.call("POST", "import?game=scala40", data=file)
        took = time.process_time() - began
        peak = int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 // 10**6
        outcome = answer.json.get("added") or f"refused, `{answer.json['error']['code']}`"
        row(name, f"{len(file) // 1000:,}", f"{took:.2f}", peak, outcome)


if __name__ == "__main__":
    if sys.argv[1:2] == ["-"]:
        measure(sys.argv[2], sys.stdin.buffer.read())
    else:
        heading("File", "kB", "CPU, s", "Peak, MB", "Games added")
        sys.stdout.flush()
        # Each file gets a process of its own, so that the peak of memory is that file's.
        for name, make in FILES.items():
            if "".join(sys.argv[1:2]) in name:
                subprocess.run([sys.executable, "-m", "benchmarks.paper", "-", name], input=make(), check=True)
