"""Times single requests, one at a time. The requests take turns, so that a busy moment slows all of them alike."""

import json
from collections import defaultdict
from collections.abc import Iterator
from statistics import median

from benchmarks.speed.games import Club, round_form
from benchmarks.speed.phone import Answer, Phone
from companion.store.database.ids import new_id
from companion.store.games.loading import SavedGame

BARE, BAREST = "Bare route, SQLModel", "Bare route, sqlite3"
POLL = "Idle poll"
FOLLOWER = "Idle poll of a tournament"
SHEET = "Page of a 20-round sheet"
SAVE, SAVE_LONG = "Saving round 20 and drawing the sheet", "Saving round 200 and drawing the sheet"
_REPEATS = 10


class Requests:
    """The requests that are timed against one server, and their times so far."""

    def __init__(self, club: Club, port: int) -> None:
        self.club, self.phone = club, Phone(port, club.new_circle())
        self.scala40, self.scopa = club.scala40(20), club.scopa()
        self.event = club.tournament(128)
        self.follower = Phone(port, self.event.key)
        self.follower.cookies += f"; companion_player={self.event.players[0]}"
        self._times: dict[str, list[float]] = defaultdict(list)

    def medians(self) -> dict[str, float]:
        return {name: median(times) for name, times in self._times.items()}

    def take_turn(self) -> None:
        """Time each read ten times and each save once."""
        timed = [each for _ in range(_REPEATS) for each in self._reads()]
        timed += [(SAVE, 200, self._save(self.club.scala40(19))), (SAVE_LONG, 200, self._save(self.club.scala40(199)))]
        for name, status, answer in timed:
            if answer.status != status:
                raise SystemExit(f"{name}: answered {answer.status}")
            self._times[name].append(answer.milliseconds)

    def _reads(self) -> Iterator[tuple[str, int, Answer]]:
        """Send each read, and yield its name, the status expected and the answer."""
        phone, game, scopa = self.phone, self.scala40, f"/games/{self.scopa.id}/preview"
        yield BARE, 200, phone.ask(f"/bare/sqlmodel/{game.id}")
        yield BAREST, 200, phone.ask(f"/bare/sqlite3/{game.id}")
        poll = f"/games/{game.id}/live?stamp={game.stamp}&shape=0123456789"
        phone.ask(poll)
        yield POLL, 204, phone.ask(poll)
        live = f"/tournaments/{self.event.id}/live?part=standings&stamp="
        changed = self.follower.ask(live)
        yield "Standings of 128 pairs, already drawn for another phone", 200, changed
        live += changed.find(r'data-stamp="(\w+)"')
        self.follower.ask(live)
        yield FOLLOWER, 204, self.follower.ask(live)
        phone.ask("/health")
        yield "Preview of Scala 40", 200, phone.post(f"/games/{game.id}/preview", round_form(game))
        one = self.scopa.sheet.side_ids[0]
        won = {f"won-{point}": one for point in ("carte", "denari", "settebello", "primiera")}
        yield "Preview of Scopa from the winners", 200, phone.post(scopa, {"mode": "winners", **won})
        pile = ["7d", "6d", "Kd", "2d", "7h", "Ah", "3h", "Qh", "5s", "4s", "Js", "Ks", "6c", "2c", "3c", "Jc", "Qc"]
        yield "Preview of Scopa from a pile", 200, phone.post(scopa, {"mode": "pile", "whose": one, "pile": pile})
        meld = json.dumps({"cards": ["8h", "JK", "JK", "Jh"]})
        yield "Ruling on a meld, API", 200, phone.ask("/api/v1/scala40/meld", meld)
        capture = json.dumps({"played": "7d", "table": ["7c", "4h", "3s", "Kc"], "taken": ["4h", "3s"]})
        yield "Ruling on a capture, API", 200, phone.ask("/api/v1/scopa/play", capture)
        yield "Ruling on a meld, screen", 200, phone.ask("/referee?game=scala40&ask=meld&cards=8h.JK.JK&tap=Jh")
        screen = "/referee?game=scopa&ask=play&played=7d&table=7c.4h.3s.Kc&taken=4h&at=taken.0&tap=3s"
        yield "Ruling on a capture, screen", 200, phone.ask(screen)
        yield SHEET, 200, phone.ask(f"/games/{game.id}")

    def _save(self, game: SavedGame) -> Answer:
        shape = self.phone.ask(f"/games/{game.id}").find(r'data-shape="(\w+)"')
        form = {**round_form(game), "token": new_id(), "number": game.sheet.next_number}
        return self.phone.post(f"/games/{game.id}?shape={shape}", form)
