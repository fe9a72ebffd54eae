"""Plays a club night: every phone polls as the page does, and one at each table previews and saves rounds."""

import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from random import Random

from benchmarks.speed.games import Club, round_form
from benchmarks.speed.phone import Answer, Phone
from benchmarks.speed.single import BARE
from companion.store.database.ids import new_id
from companion.store.games.loading import SavedGame, game_row, load_game

TABLES, PHONES = 50, 4
POLL_SECONDS, ROUND_SECONDS, PREVIEWS = 2, 10, 5


@dataclass
class Night:
    """The load of one night, and what was measured during it."""

    seconds: float
    #: In ms from when each request was due, so that a stall also counts against the requests that it held up.
    times: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: list[str] = field(default_factory=list)
    lost: int = 0

    def rehearse(self, club: Club, port: int) -> float:
        """Play one untimed round, so that the server has compiled its templates. Return the first sheet's ms."""
        phone, game = Phone(port, club.new_circle()), club.scala40(0)
        url, form = f"/games/{game.id}", {**round_form(game), "token": new_id(), "number": 1}
        first_sheet = phone.ask(url)
        shape = first_sheet.find(r'data-shape="(\w+)"')
        phone.post(f"{url}/preview", form)
        phone.post(f"{url}?shape={shape}", form)
        phone.ask(f"{url}/live?stamp={game.stamp}&shape={shape}")
        return first_sheet.milliseconds

    def play(self, club: Club, port: int) -> None:
        """Run each phone in a thread of its own, then check that every confirmed round is in the database."""
        tables = [(club.new_circle(), club.scala40(0)) for _ in range(TABLES)]
        seats = [(Phone(port, key), game, seat) for key, game in tables for seat in range(PHONES)]
        others = self.others(club, port)
        began, random = time.perf_counter() + 1, Random(40)
        with ThreadPoolExecutor(len(seats) + len(others) + 1) as pool:
            meanwhile = [pool.submit(each, began) for each in others]
            pool.submit(self._probe, Phone(port, tables[0][0]), tables[0][1], began)
            saved = [pool.submit(self._sit, *each, began, random.random()) for each in seats]
        for each in meanwhile:
            each.result()
        for (_, game, _), tokens in zip(seats, saved, strict=True):
            with club.database.reading() as session:
                self.lost += len(set(tokens.result()) - set(load_game(session, game_row(session, game.id)).tokens))

    def others(self, club: Club, port: int) -> list[Callable[[float], None]]:
        """Return any further load, as functions that each run in a thread and are given the night's start time."""
        return []

    def _probe(self, phone: Phone, game: SavedGame, began: float) -> None:
        """Ask for the bare route five times a second, to show how much of a delay is the server's own."""
        for tick in range(int(self.seconds * 5)):
            self.wait(due := began + tick / 5)
            self.note(BARE, due, phone.ask(f"/bare/sqlmodel/{game.id}"))

    def _sit(self, phone: Phone, game: SavedGame, seat: int, began: float, phase: float) -> list[str]:
        """Act as one phone for the whole night, and return the tokens of the rounds that it saw confirmed."""
        arrives = phase * ROUND_SECONDS
        plan = [
            ("Poll" if at else "Open", arrives + at * POLL_SECONDS) for at in range(int(self.seconds / POLL_SECONDS))
        ]
        for at in range(int(self.seconds / ROUND_SECONDS) if seat == 0 else 0):
            first_tap = arrives + 1 + at * ROUND_SECONDS
            plan += [("Preview" if tap < PREVIEWS else "Save", first_tap + tap * 0.4) for tap in range(PREVIEWS + 1)]
        url, stamp, shape, tokens = f"/games/{game.id}", "", "", []
        for kind, offset in sorted(plan, key=lambda step: step[1]):
            self.wait(due := began + offset)
            form = {**round_form(game), "token": new_id(), "number": len(tokens) + 1}
            if kind in ("Open", "Poll"):
                answer = phone.ask(url if kind == "Open" else f"{url}/live?stamp={stamp}&shape={shape}")
            else:
                answer = phone.post(f"{url}/preview" if kind == "Preview" else f"{url}?shape={shape}", form)
            self.note(kind, due, answer)
            if answer.status == 200 and kind != "Preview":
                stamp, shape = answer.find(r'data-stamp="(\w+)"'), shape or answer.find(r'data-shape="(\w+)"')
                tokens += [form["token"]] if kind == "Save" else []
        return tokens

    def wait(self, due: float) -> None:
        time.sleep(max(0, due - time.perf_counter()))

    def note(self, kind: str, due: float, answer: Answer) -> None:
        """Record how long after its due time a request was answered, and any error."""
        self.times[kind].append(1000 * (time.perf_counter() - due))
        if answer.status not in (200, 204):
            self.errors.append(f"{kind}: {answer.status}")
