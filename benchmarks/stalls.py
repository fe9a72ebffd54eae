"""Sends the worst requests that we know while another table keeps saving: `python -m benchmarks.stalls [WORD]`.

One server answers them all, capped at 512 MB and with no rates. WORD picks the cases with that word in their names, and
`Slow` picks those that are otherwise left out. The exit status is 1 if a case misses the target. Needs Linux.
"""

import json
import re
import resource
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from functools import cache, partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import requests

from benchmarks.speed.server import Served, serving
from benchmarks.tables import heading, row, verdict
from companion.rules.games import GAMES
from companion.rules.sheet.changes import AddRound, Change, End, Reseat, Start
from companion.rules.sheet.entries import Points
from companion.rules.sheet.fold import fold
from companion.rules.table import Seat, Side
from companion.settings import Settings
from companion.store.circles.circles import create_circle
from companion.store.circles.links import Link
from companion.store.database.connections import Database
from companion.store.database.ids import new_id
from companion.store.database.tables import PlayerRow, now
from companion.store.games.bulk_writing import WholeGame, add_games
from companion.store.games.shapes import encode
from companion.transfer.limits import MOST_IN_ROSTER, MOST_LISTED

#: The server's memory is capped at this many bytes.
CAP = 512 * 10**6
#: The target: every save of the other table is confirmed within this time.
MOST_MILLISECONDS = 1000
PLAIN = GAMES["plain"]
#: Starts the name of a case that takes minutes, and runs only when it is asked for.
SLOW = "Slow"
#: A quick request is repeated for this long, so that it meets some saves.
LEAST_SECONDS = 0.5
#: Stands for a status when the server closes the connection, as Waitress may while a huge address is still being sent.
HUNG_UP = 599
Request = Callable[[], requests.Response]
#: A name, the statuses that show that the request did what it is meant to, and a function that prepares the request.
Case = tuple[str, set[int], Callable[[], Request]]


class Client:
    """Calls the pages and the API with one key."""

    def __init__(self, port: int, key: str = "") -> None:
        self.address, self.session = f"http://127.0.0.1:{port}", requests.Session()
        self.session.trust_env = False
        self.session.headers["Authorization"] = f"Bearer {key}"
        self.session.cookies["companion_keys"] = key

    def get(self, path: str, **options: Any) -> requests.Response:
        return self.session.get(self.address + path, **options)

    def api(self, method: str, path: str, body: object = None, **options: Any) -> requests.Response:
        return self.session.request(method, f"{self.address}/api/v1/{path}", json=body, **options)

    def form(self, path: str, file: bytes = b"", **fields: str | list[str]) -> Request:
        """Prepare a form's POST. It is encoded beforehand, so that this process is idle while the saves are timed."""
        token = re.findall(r'name="csrf_token" value="([^"]+)"', self.get("/open").text)[0]
        files = {"file": ("export.json", file)} if file else None
        form = requests.Request("POST", self.address + path, data={"csrf_token": token, **fields}, files=files)
        return partial(self.session.send, self.session.prepare_request(form), allow_redirects=False)


def table(players: list[int]) -> Start:
    """Start a plain sheet for the players with these numbers."""
    sides = tuple(Side(f"side{at}", (Seat(f"seat{at}", f"p{player}"),)) for at, player in enumerate(players))
    return Start(PLAIN, sides, PLAIN.rules(), "seat0")


def rounds(start: Start, many: int) -> list[Change]:
    """List the changes of a game with this many rounds."""
    points = Points({side.id: at for at, side in enumerate(start.sides)})
    return [start, *(AddRound(f"round{number}", number, points) for number in range(1, many + 1))]


def stored(database: Database, players: int, games: list[list[Change]], copies: int = 1) -> tuple[Link, list[str]]:
    """Write a new circle with `copies` of each game straight to the store, and return its link and the games' ids."""
    whole = []
    for changes in games:
        bodies = [encode(change, PLAIN) for change in changes]
        game = WholeGame("", "", "", fold(changes), bodies, [now()] * len(bodies))
        whole += [replace(game, id=(name := new_id()), origin=name, series_id=name) for _ in range(copies)]
    with database.writing() as session:
        link = create_circle(session)
        session.add_all(
            PlayerRow(circle_id=link.circle_id, id=f"p{n}", name=f"P{n}", name_key=f"p{n}") for n in range(players)
        )
        add_games(session, link.circle_id, whole)
    return link, [game.id for game in whole]


def cases(database: Database, port: int) -> Iterator[Case]:
    """Yield the cases of very large inputs and very large circles."""
    stranger, six = Client(port), table([0, 1, 2, 3, 4, 5])

    def in_circle(players: int, games: list[list[Change]], copies: int = 1) -> tuple[Client, str, list[str]]:
        link, ids = stored(database, players, games, copies)
        return Client(port, link.key), f"/circles/{link.circle_id}", ids

    def four_at_once(path: str) -> Request:
        return lambda: list(ThreadPoolExecutor(4).map(lambda _: Client(port).get(path), range(4)))[-1]

    meld, too_long = "/referee?game=scala40&ask=meld&cards=", {414, 431, HUNG_UP}
    yield "Referee: 120,000 cards, four at once, refused", too_long, lambda: four_at_once(meld + "x." * 120_000)
    yield "Referee: the longest address let in", {200, 422}, lambda: partial(stranger.get, meld + "x." * 4000)
    hand = {"hand": ["7h", "3h", "4h", "5h", "6h", "JK", "8h", "Ah", "10h", "Jh", "JK", "JK", "Kh", "JK"]}
    yield "Solver: a hand with four jokers", {200}, lambda: partial(stranger.api, "POST", "scala40/best", hand)

    def accents() -> Request:
        body = json.dumps({"game": "scopa", "sides": [["a" + "\u0301\u0316" * 15_000], ["b"]]}, ensure_ascii=False)
        return partial(in_circle(0, [])[0].api, "POST", "games", data=body.encode())

    yield "A name of 30,000 accents, refused", {422}, accents

    def junk(where: str, item: bytes) -> Request:
        start = b'{"format":1,"games":[],"players":[' if where == "players" else b'{"format":1,"players":[],"games":['
        return stranger.form("/import", start + item * (49_000_000 // len(item)) + b"0]}")

    yield "Import: 49 MB of small lists as players, refused", {422}, partial(junk, "players", b'["ab"], ')
    yield "Import: 49 MB of numbers as games, refused", {422}, partial(junk, "games", b"0.5,")

    def bad_game() -> Request:
        game = b'{"game":"plain","changes":[' + b"0," * 399_000 + b"0]}"
        return stranger.form("/import", b'{"format":1,"players":[],"games":[' + b",".join([game] * 50) + b"]}")

    yield "Import: 50 games of 399,000 faults, refused", {422}, bad_game

    def offer(body: bytes) -> Request:
        return partial(in_circle(0, [])[0].api, "POST", "sync", data=body)

    yield (
        "Sync: 9 MB of small lists as wanted items, refused",
        {413},
        lambda: offer(b'{"want":[' + b'["ab"],' * 1_300_000 + b"0]}"),
    )

    def most_listed() -> Request:
        players = [{"id": f"p{at}", "name": f"P{at}"} for at in range(MOST_LISTED["players"])]
        log = [
            {"id": f"c{at}", "clock": at, "kind": "player_name", "subject": f"p{at % len(players)}", "name": f"Q{at}"}
            for at in range(MOST_IN_ROSTER - len(players))
        ]
        export = json.dumps({"format": 2, "games": [], "players": players, "log": log})
        return partial(in_circle(0, [])[0].api, "POST", "import", data=export.encode())

    yield f"{SLOW}: importing the most players and log entries", {201}, most_listed

    def wide_sheet() -> Request:
        rows = [",".join(f"P{n}" for n in range(1000)), *[",".join(["1"] * 1000)] * 2000]
        return partial(in_circle(0, [])[0].api, "POST", "import?game=scopa", data="\n".join(rows).encode())

    yield "Import: a sheet of 1,000 columns, refused", {422}, wide_sheet

    def merge() -> Request:
        seatings = [Reseat(table([0, 2 + number % 2]).sides) for number in range(300)]
        phone, circle, _ = in_circle(4, [[*rounds(table([0, 1]), 300), *seatings]])
        return phone.form(f"{circle}/players/p2/merge?into=p3")

    yield "Merging two players of a game with 300 rounds and 300 reseats", {303}, merge

    def correction() -> Request:
        phone, _, (game,) = in_circle(6, [rounds(six, 1000)])
        versions, entry = count(1001), {"points": [1, 2, 3, 4, 5, 6]}
        return lambda: phone.api("PUT", f"games/{game}/rounds/1", {"version": next(versions), "entry": entry})

    yield "Correcting the first of 1,000 rounds", {200}, correction

    @cache
    def long_games() -> tuple[Client, str, list[str]]:
        return in_circle(6, [rounds(six, 1000)], copies=110)

    def open_all() -> Request:
        phone, _, games = long_games()
        return lambda: [phone.get(f"/games/{game}/menu") for game in games][-1]

    yield "Opening 110 games of 1,000 rounds", {200}, open_all
    yield "Exporting 110 games of 1,000 rounds", {200}, lambda: partial(long_games()[0].api, "GET", "export")
    yield (
        "Deleting a circle with 110 games of 1,000 rounds",
        {200},
        lambda: partial(long_games()[0].api, "DELETE", "circle"),
    )

    @cache
    def crowd() -> tuple[Client, str, list[str]]:
        tables = [table([(game + seat**3) % 3000 for seat in range(6)]) for game in range(3000)]
        return in_circle(3000, [[*rounds(each, 1), End()] for each in tables])

    yield "Statistics: 3,000 players and games", {200}, lambda: partial(crowd()[0].get, f"{crowd()[1]}/stats")
    yield (
        "Import: 3,000 players and games",
        {200},
        lambda: stranger.form("/import", crowd()[0].api("GET", "export").content),
    )

    def largest() -> Request:
        export = in_circle(6, [[*rounds(six, 12), End()]], copies=100)[0].api("GET", "export").json()
        game, many = export["games"][0], 49_000_000 // len(json.dumps(export["games"][0]))
        export["games"] = [game | {"id": f"g{number}", "series": f"g{number}"} for number in range(many)]
        return partial(in_circle(0, [])[0].api, "POST", "import", data=json.dumps(export).encode())

    yield f"{SLOW}: importing 49 MB by the API", {201}, largest


def cases_of_versions(database: Database, port: int) -> Iterator[Case]:
    """Yield the cases of games and tournaments with many rival versions. Each request starts in a new circle."""

    def new_circle() -> tuple[Client, str]:
        link, _ = stored(database, 0, [])
        return Client(port, link.key), f"/circles/{link.circle_id}"

    def drawn(phone: Client, entrants: int) -> requests.Response:
        names = [[f"P{number}"] for number in range(entrants)]
        opening = {"name": "Coppa", "game": "scopa", "format": "knockout", "entrants": names}
        opened = phone.api("POST", "tournaments", opening).json()["id"]
        return phone.api("POST", f"tournaments/{opened}/rounds", {"token": "first", "number": 1})

    def choice(penalties: int) -> Request:
        drawn(source := new_circle()[0], 4)
        export = source.api("GET", "export").json()
        start, tips = export["tournaments"][0]["changes"], [f"v{version}-{penalties}" for version in range(20)]
        penalty = {"at": start[0]["at"], "kind": "penalty", "entrant": 0, "points": "1"}
        first, *others = (
            [*start, *(penalty | {"id": (name := f"v{version}-{n}"), "reason": name} for n in range(1, penalties + 1))]
            for version in range(20)
        )
        export["tournaments"][0] |= {"changes": first, "versions": others}
        file = json.dumps(export).encode()

        def request() -> requests.Response:
            phone, circle = new_circle()
            page = (
                f"{circle}/tournaments/{phone.api('POST', 'import', data=file).json()['tournaments'][0]['id']}/versions"
            )
            phone.get(page).raise_for_status()
            return phone.form(page, chosen=tips[1], seen=tips, token=new_id())()

        return request

    yield "Versions: a tournament with 20 of 40 penalties, imported and one chosen", {303}, partial(choice, 40)
    yield "Versions: a tournament with 20 of 1,000 penalties, likewise", {303}, partial(choice, 1000)

    def versions_of_a_game(versions: int, length: int) -> Request:
        link, _ = stored(database, 2, [rounds(table([0, 1]), length)])
        export = Client(port, link.key).api("GET", "export").json()
        start, *played = export["games"][0]["changes"]
        first, *others = (
            [start, *(each | {"id": f"v{version}-{n}"} for n, each in enumerate(played))] for version in range(versions)
        )
        export["games"][0] |= {"changes": first, "versions": others}
        file = json.dumps(export).encode()

        def request() -> requests.Response:
            imported = (phone := new_circle()[0]).api("POST", "import", data=file)
            return phone.get(f"/games/{imported.json()['games'][0]['id']}/versions") if imported.ok else imported

        return request

    yield "Versions: a game with 3,000 of one round, refused", {422}, partial(versions_of_a_game, 3000, 1)
    yield "Versions: a game with 20 of 800 rounds, imported and shown", {200}, partial(versions_of_a_game, 20, 800)

    def largest_tournament() -> requests.Response:
        path = f"tournaments/{drawn(phone := new_circle()[0], 256).json()['id']}"
        phone.api("DELETE", path)
        return phone.api("POST", f"{path}/restore")

    yield "A knock-out of 256, drawn, deleted and restored", {200}, lambda: largest_tournament


def saves(port: int) -> Iterator[tuple[float, bool]]:
    """Save rounds for ever at a table in another circle, yielding each save's ms and whether it was confirmed."""
    phone = Client(port, Client(port).api("POST", "circles").json()["key"])
    while True:
        game = phone.api("POST", "games", {"game": "plain", "sides": [["Anna"], ["Bruno"]]}).json()["id"]
        for number in range(1, 31):
            time.sleep(0.02)
            body, began = {"token": new_id(), "number": number, "entry": {"points": [1, 2]}}, time.perf_counter()
            is_confirmed = phone.api("POST", f"games/{game}/rounds", body).status_code == 201
            yield 1000 * (time.perf_counter() - began), is_confirmed


def repeated(request: Request) -> list[int]:
    """Send the request until `LEAST_SECONDS` have passed, and return the statuses."""
    end, statuses = time.monotonic() + LEAST_SECONDS, []
    while not statuses or time.monotonic() < end:
        try:
            statuses.append(request().status_code)
        except requests.ConnectionError:
            statuses.append(HUNG_UP)
    return statuses


def measure(server: Served, saving: Iterator[tuple[float, bool]], case: Case) -> bool:
    """Run one case while the other table saves, print its row, and return whether it met the target."""
    name, expected, prepare = case
    request = prepare()
    # This resets the process's peak memory.
    Path(f"/proc/{server.pid}/clear_refs").write_text("5")
    with ThreadPoolExecutor(1) as other:
        began, running = time.monotonic(), other.submit(repeated, request)
        meanwhile = [next(saving)]
        while not running.done():
            meanwhile.append(next(saving))
    first, *repeats = running.result()
    seconds = (time.monotonic() - began) / (1 + len(repeats))
    # A repeat may rightly be refused, as a second deletion is, but it must not fail.
    errors = [first] if first not in expected else []
    errors += [status for status in repeats if status >= 500 and status not in expected]
    errors += ["save" for _, is_confirmed in meanwhile if not is_confirmed]
    worst = max(took for took, _ in meanwhile)
    is_met = not errors and worst <= MOST_MILLISECONDS
    told = f"{len(errors)} ({errors[0]})" if errors else 0
    row(name, f"{seconds:.2f}", f"{server.peak_megabytes():.0f}", told, f"{worst:.0f}", verdict(is_met))
    return is_met


def main(word: str = "") -> bool:
    with TemporaryDirectory() as folder, serving(Path(folder), rates=False) as server:
        resource.prlimit(server.pid, resource.RLIMIT_DATA, (CAP, CAP))
        saving = saves(server.port)
        # The first save loads what saving needs, which is no fault of the first case.
        next(saving)
        heading("Request", "Seconds", "Peak, MB", "Errors", "Worst save meanwhile, ms", "Target")
        with closing(Database(Settings(Path(folder)).database)) as database:
            every = [*cases(database, server.port), *cases_of_versions(database, server.port)]
            chosen = (case for case in every if word in case[0] and (word or SLOW not in case[0]))
            results = [measure(server, saving, case) for case in chosen]
    return all(results)


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:2]))
