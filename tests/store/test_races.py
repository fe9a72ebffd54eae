"""Two server processes on one database, and a server that is killed while it writes."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from threading import Barrier, Semaphore

import pytest
import requests

from tests.support.processes import Server

TABLE = {"game": "scala40", "sides": [["Anna"], ["Bruno"]], "rules": {"limit": None}}


@pytest.fixture
def serve(tmp_path, database_url):
    return lambda: Server(tmp_path / "served", database_url=database_url)


def new_circle(server):
    return server.call("", "POST", "circles").json()["key"]


def add_round(server, key, game, number, token, points=1):
    body = {"token": token, "number": number, "entry": {"points": [points, 0]}}
    return server.call(key, "POST", f"games/{game}/rounds", body)


def at_once(calls):
    start = Barrier(len(calls))
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(lambda call: (start.wait(), call())[1], calls))


def test_two_processes_that_start_together_share_one_database_and_never_double_or_lose_a_change(serve):
    first, second = serve(), serve()
    with first, second:
        key, servers = new_circle(first), [first, second] * 4

        started = at_once([lambda each=each: each.call(key, "POST", "games", TABLE) for each in servers])
        assert [answer.status_code for answer in started] == [201] * 8
        assert len(first.call(key, "GET", "export").json()["players"]) == 2
        game, kept = started[0].json()["id"], []

        for number in range(1, 11):
            rivals = at_once(
                [
                    lambda at=at, each=each, n=number: add_round(each, key, game, n, f"{n}-{at}", points=at)
                    for at, each in enumerate(servers)
                ]
            )
            assert Counter(answer.status_code for answer in rivals) == {201: 1, 409: 7}
            kept += [at for at, answer in enumerate(rivals) if answer.ok]

        retries = at_once([lambda each=each: add_round(each, key, game, 11, "same") for each in servers])
        assert Counter(answer.status_code for answer in retries) == {201: 1, 200: 7}
        undos = at_once([lambda s=each: s.call(key, "POST", f"games/{game}/undo", {"version": 12}) for each in servers])
        assert Counter(answer.status_code for answer in undos) == {200: 1, 409: 7}

        for each in (first, second):
            assert [played["points"][0] for played in each.call(key, "GET", f"games/{game}").json()["rounds"]] == kept
        first.call(key, "POST", f"games/{game}/end", {"version": 13})
        rematches = at_once([lambda each=each: each.call(key, "POST", f"games/{game}/rematch") for each in servers])
        assert len({answer.json()["id"] for answer in rematches}) == 1


def test_every_confirmed_round_is_there_after_the_server_is_killed_in_mid_write(serve):
    def keep_saving(server, game):
        with suppress(requests.RequestException):
            for number in count(confirmed[game] + 1):
                # The first of these may be the one that was cut off, sent again as a phone would.
                assert add_round(server, key, game, number, f"round-{number}", points=number).ok
                confirmed[game] = number
                saved.release()

    with serve() as server:
        key = new_circle(server)
        confirmed = {server.call(key, "POST", "games", TABLE).json()["id"]: 0 for _ in range(4)}
    for kill_after in (7, 19, 31, None):
        saved = Semaphore(0)
        with ThreadPoolExecutor(4) as pool, serve() as server:
            for game, count_confirmed in confirmed.items():
                rounds = [each["points"][0] for each in server.call(key, "GET", f"games/{game}").json()["rounds"]]
                assert rounds in (list(range(1, count_confirmed + more)) for more in (1, 2))
            tables = [pool.submit(keep_saving, server, game) for game in confirmed if kill_after]
            assert all(saved.acquire(timeout=60) for _ in range(kill_after or 0))
        for table in tables:
            table.result()
    assert sum(confirmed.values()) >= 7 + 19 + 31
