"""Times history and statistics in a long-lived circle, beside the page of an ordinary sheet.

    python -m benchmarks.records [GAMES ...]

Whole requests go through the app in this process, on an SQLite file of simulated games. The cases take turns,
so that a busy machine slows all of them alike.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from statistics import mean, median

from sqlmodel import col, select

from benchmarks.tables import heading, row
from companion.actions.change_game import make_change
from companion.actions.whole_game import delete_game, restore_game
from companion.demo import fill_with_demo
from companion.rules.games import SCALA40
from companion.rules.sheet.changes import Change, End, Redo, Undo
from companion.rules.sheet.entries import Points
from companion.settings import Settings
from companion.store.circles.circles import create_circle
from companion.store.database.connections import Database
from companion.store.database.tables import GameRow, now
from companion.store.games import edits
from companion.store.games.loading import SavedGame
from companion.store.games.writing import start_game
from companion.store.records.roster import roster
from companion.store.records.statistics import catch_up
from companion.web import create_app

TURNS = 48
SLOW_TURNS = 3


class LargeCircle:
    """A circle of some size in a database of its own, and a phone that holds its link."""

    def __init__(self, folder: Path, games: int) -> None:
        app = create_app(Settings.from_environment(folder, {"COMPANION_RATE_LIMIT": "off"}))
        self.database: Database = app.extensions["database"]
        with self.database.writing() as session:
            link = create_circle(session)
        self.id = link.circle_id
        fill_with_demo(self.database, self.id, games)
        catch_up(self.database, self.id)
        self.client = app.test_client()
        self.client.set_cookie("companion_keys", link.key)
        with self.database.reading() as session:
            self.player = next(iter(roster(session, self.id).current))
            oldest_first = select(GameRow.id).where(GameRow.game == SCALA40.name).order_by(col(GameRow.started_at))
            self.past = session.exec(oldest_first).all()
        self.on_show, self.going, self.last = self.start(), self.start(), self.start()

    def start(self) -> SavedGame:
        """Start a game of four players, and play three rounds."""
        table = [["Ada"], ["Marco"], ["Lucia"], ["Beppe"]]
        with self.database.writing() as session:
            game = start_game(session, self.id, SCALA40, table, SCALA40.rules(limit=9999))
        for _ in range(3):
            game = self.add_round(game)
        return game

    def add_round(self, game: SavedGame) -> SavedGame:
        points = Points(dict(zip(game.sheet.side_ids, (0, 12, 31, 7), strict=True)))
        return make_change(self.database, game, edits.add_round(game.sheet.next_number, lambda *_: points))[0]

    def change(self, game: SavedGame, change: Change) -> SavedGame:
        return make_change(self.database, game, edits.just(change))[0]

    def play_a_round(self) -> None:
        self.going = self.add_round(self.going)

    def finish_a_game(self) -> None:
        self.last = self.change(self.start(), End())

    def reopen_and_finish(self) -> None:
        self.change(self.change(self.last, Undo()), Redo())

    def disturb(self, position: int) -> None:
        """Delete and restore one past game, which voids the statistics from that game on."""
        delete_game(self.database, self.id, self.past[position])
        restore_game(self.database, self.id, self.past[position])

    def milliseconds(self, path: str) -> float:
        began = time.perf_counter()
        answer = self.client.get(path, headers={"Accept-Encoding": "gzip"})
        took = time.perf_counter() - began
        if answer.status_code != 200:
            raise SystemExit(f"{path} answered {answer.status}")
        return 1000 * took


@dataclass
class Case:
    title: str
    path: str
    #: Done before each request, and not timed.
    before: Callable[[], None] = lambda: None
    turns: int = TURNS
    times: list[float] = field(default_factory=list)


def cases(circle: LargeCircle) -> list[Case]:
    games, stats = f"/circles/{circle.id}/games", f"/circles/{circle.id}/stats"
    scala, since = f"{stats}?game=scala40", (now() - timedelta(days=1500)).date()
    return [
        Case("Sheet of a game in progress", f"/games/{circle.on_show.id}"),
        Case("History", games),
        Case("History, last page", f"{games}?page=99999"),
        Case("History of one player", f"{games}?player={circle.player}"),
        Case("History by game, player and date", f"{games}?game=scopa&player={circle.player}&since={since}"),
        Case("History, first request after a round", games, circle.play_a_round),
        Case("Statistics of Scopa", f"{stats}?game=scopa"),
        Case("Statistics of Scala 40", scala),
        Case("Statistics of one player", f"{stats}/{circle.player}?game=scopa"),
        Case("Statistics, first request after a round", scala, circle.play_a_round),
        Case("Statistics, first request after a finished game", scala, circle.finish_a_game),
        Case("Statistics, first request after changing the last game", scala, circle.reopen_and_finish),
        Case("Statistics, first request after changing the oldest game", scala, lambda: circle.disturb(0), SLOW_TURNS),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("games", nargs="*", type=int, default=[2000, 20000], help="the size of each circle")
    sizes = parser.parse_args().games
    with tempfile.TemporaryDirectory() as folder:
        circles = [LargeCircle(Path(folder, str(at)), size) for at, size in enumerate(sizes)]
        measured = [cases(circle) for circle in circles]
        for turn in range(-1, TURNS):
            for circle, its_cases in zip(circles, measured, strict=True):
                for case in (case for case in its_cases if turn < case.turns):
                    case.before()
                    took = circle.milliseconds(case.path)
                    # The turn before the first compiles the templates.
                    case.times += [took] if turn >= 0 else []
        for circle in circles:
            circle.database.close()
    report(sizes, measured)


def report(sizes: list[int], measured: list[list[Case]]) -> None:
    heading("Request", *(title for size in sizes for title in (f"{size:,} games", "sheets")))
    sheets = [median(its_cases[0].times) for its_cases in measured]
    for same_case in zip(*measured, strict=True):
        cells = []
        for case, sheet in zip(same_case, sheets, strict=True):
            cells += [f"{median(case.times):.1f} ({mean(case.times):.1f})", f"{median(case.times) / sheet:.1f}"]
        row(same_case[0].title, *cells)


if __name__ == "__main__":
    main()
