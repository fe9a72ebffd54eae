"""Times the draws of a large Swiss, with the games that they start: `python -m benchmarks.draw`."""

import random
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.tables import heading, row
from companion.settings import Settings
from companion.store.database.ids import new_id
from companion.web import create_app

ENTRANTS, ROUNDS = 128, 7


def main() -> None:
    with TemporaryDirectory() as folder:
        app = create_app(Settings(Path(folder), rate_limit=False))
        client, lots = app.test_client(), random.Random(1)
        headers = {"Authorization": f"Bearer {client.post('/api/v1/circles').get_json()['key']}"}

        def post(path: str, **body: object) -> tuple[Any, float]:
            """Return the answer and its CPU time in ms, which a busy machine does not stretch."""
            started = time.process_time()
            answer = client.post(f"/api/v1/{path}", json=body, headers=headers)
            if answer.status_code != 201:
                raise SystemExit(f"{path}: {answer.text}")
            return answer.get_json(), 1000 * (time.process_time() - started)

        def save(game: str, number: int, points: list[int]) -> float:
            return post(f"games/{game}/rounds", token=new_id(), number=number, entry={"points": points})[1]

        entrants = [[f"Player {each}"] for each in range(ENTRANTS)]
        made = post("tournaments", name="Open", game="scopa", entrants=entrants, format="swiss", rounds=ROUNDS)[0]
        heading(f"Round, {ENTRANTS} entrants", "Draw, ms", "Ordinary save, ms", "Draw in saves", "Game's last save, ms")
        for number in range(1, ROUNDS + 1):
            drawn, cost = post(f"tournaments/{made['id']}/rounds", token=new_id(), number=number)
            games = [table["games"][0] for table in drawn["rounds"][-1]["tables"]]
            plain = post("games", game="scopa", sides=[["Ada"], ["Marco"]], rules={"target": 99})[0]["id"]
            usual = median(save(plain, each, [2, 1]) for each in range(1, 21))
            last = median(save(game, 1, lots.sample([11, lots.randrange(10)], 2)) for game in games)
            row(number, f"{cost:.0f}", f"{usual:.1f}", f"{cost / usual:.0f}", f"{last:.1f}")


if __name__ == "__main__":
    main()
