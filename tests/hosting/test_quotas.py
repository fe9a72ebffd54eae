"""No circle and no address can fill the disk, and the disk's last room is kept for rounds."""

import json
import shutil
from io import BytesIO
from itertools import count

import pytest
from sqlalchemy import event
from sqlmodel import SQLModel

from companion.demo import fill_with_demo
from companion.hosting import disk, quotas
from companion.settings import MEGABYTE, Settings, UnusableSetting
from companion.store.circles.size import circle_size
from companion.store.database.connections import Database
from companion.transfer.archive.importing import ExportImport
from companion.transfer.archive.unpacking import open_archive
from tests.support.clients import Circle, text_of
from tests.tournaments.club import Event
from tests.tournaments.rivals import file_with_versions
from tests.transfer.copies import listed, rename
from tests.transfer.games import export, take_in

TABLE = {"game": "plain", "sides": [["Anna"], ["Bruno"]]}
one_megabyte = pytest.mark.settings(circle_megabytes=1)
_numbers = count()


def code(answer):
    return answer.status_code, answer.json.get("error", {}).get("code")


def size_of(circle):
    with circle.database.reading() as session:
        return circle_size(session, circle.id)


def open_large(circle):
    entrants = [[f"Maria Grazia Esposito {next(_numbers)}"] for _ in range(128)]
    return circle.call(
        "POST", "tournaments", {"name": "Coppa", "game": "scopa", "format": "knockout", "entrants": entrants}
    )


def open_and_draw(circle):
    if (opened := open_large(circle)).status_code != 201:
        return opened
    return circle.call("POST", f"tournaments/{opened.json['id']}/rounds", {"token": "first", "number": 1})


def until_refused(request, most=60):
    return next(answer for answer in (request() for _ in range(most)) if answer.status_code >= 400)


@pytest.fixture
def low_disk(monkeypatch):
    """Call it to leave the disk just short of its reserve."""
    usage = shutil.disk_usage("/")._replace(free=disk.RESERVE - 10 * MEGABYTE)
    return lambda: monkeypatch.setattr(shutil, "disk_usage", lambda _path: usage)


@one_megabyte
def test_a_circle_filled_by_draws_starts_nothing_but_finishes_its_game_and_others_go_on(
    app, circle, owner, monkeypatch
):
    monkeypatch.setattr(quotas, "FULL_TO_THE_BRIM", 1.5)
    game = circle.start("plain", "Anna", "Bruno")
    refused = until_refused(lambda: open_and_draw(circle))
    assert (code(refused), "may hold 1 MB" in refused.json["error"]["message"]) == ((507, "circle_full"), True)
    assert MEGABYTE <= size_of(circle) < 1.5 * MEGABYTE
    assert (
        code(circle.call("POST", "games", TABLE))
        == code(take_in(circle, export(Circle(app)), status=507))
        == (507, "circle_full")
    )
    assert circle.play(game, points=[3, 1])["totals"] == [3, 1]
    assert Circle(app).call("POST", "games", TABLE).status_code == 201
    assert len(json.loads(export(circle))["games"]) == 1
    assert [circle.call(*each).status_code for each in (("DELETE", "circle"), ("POST", "circle/restore"))] == [200, 200]


def by_sync(circle):
    file = file_with_versions(circle.client.application, versions=5, penalties=20)
    return circle.call("POST", "sync", {"file": json.dumps(file)})


WAYS_TO_GROW = {
    "rounds": lambda circle, game: circle.offer(game, points=[0, 0]),
    "games": lambda circle, _game: circle.call("POST", "games", TABLE),
    "the log": lambda circle, game: circle.call(
        "PUT", f"games/{game}/date", {"date": f"2020-01-{next(_numbers) % 9 + 1:02}"}
    ),
    "players and tournaments": lambda circle, _game: open_large(circle),
    "synced versions": lambda circle, _game: by_sync(circle),
}


@pytest.mark.parametrize("way", WAYS_TO_GROW)
def test_every_way_of_growing_meets_the_quota(circle, database, monkeypatch, way):
    monkeypatch.setattr(quotas, "MEASURE_AFTER", 1000)
    monkeypatch.setattr(database.room, "_quota", 10_000)
    game = circle.start("plain", "Anna", "Bruno")
    assert code(until_refused(lambda: WAYS_TO_GROW[way](circle, game))) == (507, "circle_full")


def test_every_table_that_a_circle_owns_is_measured(circle, database):
    statements = []
    event.listen(
        database.engine, "before_cursor_execute", lambda _connection, _cursor, text, *_: statements.append(text)
    )
    size_of(circle)
    # The two tables of the log are each measured once for games and once for tournaments.
    assert len(statements) == len(SQLModel.metadata.tables.keys() - {"circles"}) + 2


def test_a_save_neither_measures_its_circle_nor_looks_at_the_disk(circle, monkeypatch):
    game, looked = circle.start("plain", "Anna", "Bruno"), []
    monkeypatch.setattr(quotas, "circle_size", lambda *_: looked.append("circle"))
    monkeypatch.setattr(quotas, "is_nearly_full", lambda *_: looked.append("disk"))
    for _ in range(20):
        circle.play(game, points=[0, 0])
    assert looked == []


@one_megabyte
def test_a_file_that_cannot_fit_is_refused_unread_but_the_command_takes_it(app, circle, owner):
    away = Circle(app)
    Event(away, 4).draw()
    file = export(away) + b" " * MEGABYTE
    page = owner.post(f"/circles/{circle.id}/data/import", {"file": (BytesIO(file), "club.json")})
    assert (page.status_code, "no room for this in the circle" in text_of(page)) == (507, True)
    assert (code(take_in(circle, file, status=507)), listed(circle)) == ((507, "circle_full"), [])
    of_the_command = Database(circle.database.engine.url)
    fill_with_demo(of_the_command, away.id, 250)
    ExportImport(of_the_command, circle.id, open_archive(export(away), trusted=True)).finish()
    of_the_command.close()
    assert (size_of(circle) > MEGABYTE, export(circle)) == (True, export(away))


def test_an_import_that_runs_out_of_room_says_so_and_goes_on_later(app, circle, owner, database, monkeypatch):
    away = Circle(app)
    fill_with_demo(database, away.id, 80)
    file = export(away)
    with monkeypatch.context() as patch:
        patch.setattr(quotas, "MEASURE_AFTER", 1000)
        patch.setattr(database.room, "_quota", len(file) + 10_000)
        page = text_of(owner.post(f"/circles/{circle.id}/data/import", {"file": (BytesIO(file), "club.json")}))
    assert ("no room for this in the circle" in page, "Import the file again" in page) == (True, True)
    assert 0 < len(listed(circle)) < 80
    take_in(circle, file)
    assert export(circle) == file


def test_on_a_nearly_full_disk_only_scoring_goes_on(app, circle, stranger, low_disk):
    table = Event(circle, 4, best_of=3).draw()
    away = Circle(app)
    away.play(away.start("scopa", "Ugo", "Ida"), points=[3, 1])
    low_disk()
    refused = [
        app.test_client().post("/api/v1/circles"),
        take_in(circle, export(away), status=507),
        circle.call("POST", "import?game=scopa", data="Anna,Bruno\n1,2"),
        open_large(circle),
    ]
    assert [code(each) for each in refused] == [(507, "disk_nearly_full")] * 4
    assert "nearly out of storage" in text_of(stranger.post("/first-tournament"))
    table.finish_round().draw()
    circle.play(circle.start("plain", "Anna", "Bruno"), points=[3, 1])
    rename(circle, "Anna", "Annina")
    # So do the rounds of a tied phone.
    assert circle.call("POST", "sync", {"file": export(away).decode()}).status_code == 200


@pytest.mark.settings(database_megabytes=1)
def test_a_database_that_has_reached_the_size_it_is_allowed_counts_as_a_full_disk(app):
    answer = app.test_client().post("/api/v1/circles")
    # An empty PostgreSQL database is larger than that already.
    if answer.status_code == 201:
        circle = Circle(app)
        answer = until_refused(lambda: open_and_draw(circle))
    assert code(answer) == (507, "disk_nearly_full")


def test_this_machines_disk_says_nothing_about_a_database_elsewhere(tmp_path, database, low_disk):
    low_disk()
    with database.reading() as session:
        urls = ("postgresql://cards.example.org/cards", "postgresql:///cards")
        assert [disk.is_nearly_full(session, Settings(tmp_path, url)) for url in urls] == [False, True]


def test_one_address_has_one_allowance_for_all_its_circles_and_its_rounds_have_another(app, circle, monkeypatch):
    monkeypatch.setattr("throttled.utils.now_mono_f", lambda: 1000.0)
    monkeypatch.setattr(quotas, "BULK_A_DAY", 400_000)
    app.extensions["limiter"]._counters.clear()
    game, others = circle.start("plain", "Anna", "Bruno"), iter([Circle(app) for _ in range(5)])
    refused = until_refused(lambda: open_and_draw(next(others)))
    assert (code(refused), int(refused.headers["Retry-After"]) > 0) == ((429, "too_many_requests"), True)
    assert circle.play(game, points=[3, 1])["totals"] == [3, 1]
    circle.client.environ_base["REMOTE_ADDR"] = "127.0.0.2"
    assert open_and_draw(circle).status_code == 201


def test_the_sizes_are_settings():
    given = {"COMPANION_CIRCLE_MEGABYTES": "2000", "COMPANION_DATABASE_MEGABYTES": "9000"}
    settings = Settings.from_environment(environ=given)
    assert (settings.circle_megabytes, settings.database_megabytes) == (2000, 9000)
    with pytest.raises(UnusableSetting, match="COMPANION_CIRCLE_MEGABYTES"):
        Settings.from_environment(environ={"COMPANION_CIRCLE_MEGABYTES": "2 GB"})
