"""A club night. Every phone polls as the page does; at each table one previews and saves, far faster than people."""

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
    seconds: float
    #: Counted from when each request was due, so a stall also counts against those that it held up.
    times: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: list[str] = field(default_factory=list)
    lost: int = 0

    def play(self, club: Club, port: int) -> None:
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
        """Whoever else is in the room. Each is called, in a thread of its own, with the time when the night begins."""
        return []

    def _probe(self, phone: Phone, game: SavedGame, began: float) -> None:
        for tick in range(int(self.seconds * 5)):
            self.wait(due := began + tick / 5)
            self.note(BARE, due, phone.ask(f"/bare/sqlmodel/{game.id}"))

    def _sit(self, phone: Phone, game: SavedGame, seat: int, began: float, phase: float) -> list[str]:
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
        self.times[kind].append(1000 * (time.perf_counter() - due))
        if answer.status not in (200, 204):
            self.errors.append(f"{kind}: {answer.status}")
