"""Times single requests, a club night, and a club night beside a tournament. Needs Linux.

The exit status is 1 if a night misses a target.
"""

import argparse
import os
import platform
import sys
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks.speed import hall, night
from benchmarks.speed.games import Club
from benchmarks.speed.server import serving
from benchmarks.speed.single import BARE, BAREST, POLL, SAVE, SHEET, Requests
from benchmarks.tables import heading, row, verdict

#: The club night's targets: the p99 of each kind of request, and the server's peak memory.
MOST_MILLISECONDS, MOST_MEGABYTES = 100, 160


def single_requests(folder: Path, turns: int, games: int) -> None:
    """Time each request on an empty database and on a crowded one, in turns, and print both tables."""
    empty, crowded = Club.at(folder / "empty"), Club.at(folder / "crowded")
    crowded.crowd(games)
    with serving(folder / "empty") as one, serving(folder / "crowded") as other:
        both = Requests(empty, one.port), Requests(crowded, other.port)
        for _ in range(turns):
            for each in both:
                each.take_turn()
    few, many = (each.medians() for each in both)
    heading("Request", "Median, ms", "In bare routes", "In sqlite3 routes")
    for name, took in few.items():
        row(name, f"{took:.2f}", f"{took / few[BARE]:.2f}", f"{took / few[BAREST]:.2f}")
    heading(f"Among {games:,} games", "Median, ms", "Against an empty database")
    for name in (BARE, POLL, SHEET, SAVE):
        row(name, f"{many[name]:.2f}", f"{many[name] / few[name]:.2f}")


def club_night(folder: Path, played: night.Night, also: str = "") -> bool:
    """Play a night against a fresh server, print its table, and return whether it met every target."""
    club = Club.at(folder)
    with serving(folder) as server:
        first_sheet = played.rehearse(club, server.port)
        cpu_before = server.cpu_seconds()
        played.play(club, server.port)
        memory, cpu = server.peak_megabytes(), server.cpu_seconds() - cpu_before
    title = f"{night.TABLES} tables of {night.PHONES} phones{also}, {played.seconds:g} s"
    heading(title, "Requests", "Median, ms", "p99, ms", f"Target, {MOST_MILLISECONDS} ms")
    met = {}
    for kind, times in sorted(played.times.items()):
        p99 = quantiles(times, n=100, method="inclusive")[-1] if times[1:] else times[0]
        if kind != BARE:
            met[kind] = p99 <= MOST_MILLISECONDS
        row(kind, len(times), f"{median(times):.1f}", f"{p99:.1f}", verdict(met[kind]) if kind in met else "")
    print(f"\nErrors: {len(played.errors)}. Lost rounds: {played.lost}.", *played.errors[:5], end=" ")
    print(f"Peak memory: {memory:.0f} MB (target {MOST_MEGABYTES}, {verdict(memory <= MOST_MEGABYTES)}).")
    print(f"The server used {cpu:.0f} s of CPU. The first sheet after its start took {first_sheet:.0f} ms.")
    return all(met.values()) and memory <= MOST_MEGABYTES and not played.errors and not played.lost


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("--turns", type=int, default=60, help="of the single requests; 0 leaves them out")
    parser.add_argument("--games", type=int, default=100_000, help="in the crowded database")
    parser.add_argument("--seconds", type=float, default=120, help="of the club night; 0 leaves it out")
    parser.add_argument("--hall", type=float, default=120, help="seconds of the night with a tournament; 0 for none")
    asked = parser.parse_args()
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    results = []
    with TemporaryDirectory() as scratch:
        if asked.turns:
            single_requests(Path(scratch), asked.turns, asked.games)
        if asked.seconds:
            results.append(club_night(Path(scratch, "night"), night.Night(asked.seconds)))
        if asked.hall:
            also = f", a hall screen and {hall.FOLLOWERS} followers of {hall.ENTRANTS} pairs"
            results.append(club_night(Path(scratch, "hall"), hall.HallNight(asked.hall), also))
    sys.exit(not all(results))
