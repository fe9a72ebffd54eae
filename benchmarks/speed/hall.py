"""Adds a tournament to the club night: a hall screen, phones that follow the standings, and results coming in."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random

from benchmarks.speed.games import Club, RunningTournament
from benchmarks.speed.night import ROUND_SECONDS, Night
from benchmarks.speed.phone import Phone
from companion.store.database.ids import new_id

ENTRANTS, FOLLOWERS = 128, 200
#: A real table's result comes once in half an hour, so these 64 come some four times as often as they would.
FOLLOW_SECONDS, RESULT_SECONDS = 3, 7


@dataclass
class HallNight(Night):
    def others(self, club: Club, port: int) -> list[Callable[[float], None]]:
        key = club.new_circle()
        event, random = club.tournament(ENTRANTS), Random(41)
        url = f"/tournaments/{event.id}"
        # The rehearsal's round has not compiled a tournament's templates.
        for page in ("/hall", "?part=standings", "/live?part=standings&stamp="):
            Phone(port, event.key).ask(url + page)
        parts = [partial(self._finish_games, Phone(port, key), event)]
        parts.append(partial(self._follow, Phone(port, event.key), "Hall screen", f"{url}/hall?", f"{url}/hall?", 0))
        for at in range(FOLLOWERS):
            phone = Phone(port, event.key)
            phone.cookies += f"; companion_player={event.players[at % ENTRANTS]}"
            pages = f"{url}?part=standings", f"{url}/live?part=standings&"
            parts.append(partial(self._follow, phone, "Follower", *pages, random.random() * ROUND_SECONDS))
        return parts

    def _follow(self, phone: Phone, who: str, page: str, poll: str, arrives: float, began: float) -> None:
        """Open `page`, then poll for changes for the rest of the night."""
        stamp = ""
        for at in range(int(self.seconds / FOLLOW_SECONDS)):
            self.wait(due := began + arrives + at * FOLLOW_SECONDS)
            answer = phone.ask(f"{poll}stamp={stamp}" if at else page)
            self.note(f"{who}, {'idle poll' if answer.status == 204 else 'opened or changed'}", due, answer)
            if answer.status == 200:
                stamp = answer.find(r'data-stamp="(\w+)"')

    def _finish_games(self, phone: Phone, event: RunningTournament, began: float) -> None:
        """Finish the tournament's games one by one. Each result changes every follower's page."""
        for at, game in enumerate(event.playing[: int(self.seconds / RESULT_SECONDS)], start=1):
            self.wait(due := began + at * RESULT_SECONDS)
            points = {f"points-{side}": each for side, each in zip(game.sheet.side_ids, (11, at % 10), strict=True)}
            answer = phone.post(f"/games/{game.id}", {"mode": "points", **points, "token": new_id(), "number": 1})
            self.note("Save that ends a tournament's game", due, answer)
            if answer.status == 200 and not event.has_finished(game):
                self.lost += 1
