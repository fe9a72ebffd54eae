"""What a server does unasked: backups, erasing deleted circles, and keeping its files private."""

import os
import shutil
import sqlite3
import sys
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from sqlmodel import update

from companion.cli import main
from companion.hosting.automatic_backups import automatic_backups
from companion.settings import Settings
from companion.store.database.tables import CircleRow, now
from companion.web import create_app
from tests.support.clients import Circle
from tests.support.dumps import restored, rows_in
from tests.support.processes import Server

FORMAT_0008 = Path(__file__).parent.parent / "store/format-0008.sql"


class House:
    """An app's housekeeper, under a clock that the test moves."""

    def __init__(self, app, folder, monkeypatch):
        self.keeper, self.file = app.extensions["housekeeper"], folder / "companion.db"
        self.time = datetime(2030, 3, 1, 20, tzinfo=UTC)
        for module in ("companion.store.database.backup", "companion.hosting.automatic_backups"):
            monkeypatch.setattr(f"{module}.now", lambda: self.time)

    def visit(self, *, is_first=False, **later):
        """Gives the day and hour of each backup that is then kept."""
        self.time += timedelta(**later)
        self.keeper.visit(is_first=is_first)
        return [backup.name[4:11] for backup in automatic_backups(self.file)]


@pytest.fixture
def house(app, tmp_path, monkeypatch):
    return House(app, tmp_path / "data", monkeypatch)


def games_in(backup):
    with closing(sqlite3.connect(backup)) as connection:
        return connection.execute("SELECT count(*) FROM games").fetchone()[0]


def first_backup(folder):
    for _ in range(600):
        if backups := automatic_backups(folder / "companion.db"):
            return backups[0]
        time.sleep(0.1)
    raise AssertionError("No backup was made.")


@pytest.mark.sqlite
def test_a_backup_is_made_at_the_start_and_then_daily_if_something_has_changed(house, circle):
    assert house.visit(is_first=True) == []
    game = circle.start("scopa", "Anna", "Bruno")
    assert house.visit(hours=1) == ["0301-21"]
    assert house.visit(is_first=True, hours=1) == ["0301-21"]
    assert house.visit(days=2) == ["0301-21"]
    circle.play(game, points=[3, 1])
    assert house.visit(hours=1) == ["0301-21", "0303-23"]
    circle.start("scopa", "Anna", "Carla")
    assert house.visit(hours=23) == ["0301-21", "0303-23"]
    assert house.visit(hours=1) == ["0301-21", "0303-23", "0304-23"]
    assert [games_in(backup) for backup in automatic_backups(house.file)] == [1, 1, 2]


@pytest.mark.sqlite
def test_five_days_are_kept_however_often_the_server_restarts_and_nobody_elses_file_is_removed(house, circle):
    (folder := house.file.parent / "backups").mkdir()
    others = [folder / name for name in ("20200101-100000-backup.db", "my-automatic.db")]
    for file in others:
        file.touch()
    for later in [{"days": 1}] * 7 + [{"hours": 1}] * 3:
        circle.start("scopa", "Anna", "Bruno")
        kept = house.visit(is_first=True, **later)
    assert kept == ["0304-20", "0305-20", "0306-20", "0307-20", "0308-20", "0308-23"]
    assert all(file.exists() for file in others)


@pytest.mark.sqlite
def test_a_damaged_backup_is_followed_by_another(house, circle):
    circle.start("scopa", "Anna", "Bruno")
    house.visit(is_first=True)
    automatic_backups(house.file)[0].write_text("not a database")
    assert house.visit(days=1) == ["0301-20", "0302-20"]


@pytest.mark.sqlite
def test_a_backup_does_not_take_the_last_room_on_the_disk(house, circle, monkeypatch, caplog):
    circle.start("scopa", "Anna", "Bruno")
    with monkeypatch.context() as nearly_full:
        nearly_full.setattr(shutil, "disk_usage", lambda _path: SimpleNamespace(free=50_000_000, total=10**10))
        assert house.visit(is_first=True) == []
    assert "no room for a backup" in caplog.text
    assert house.visit(hours=1) == ["0301-21"]


def test_a_circle_deleted_over_thirty_days_ago_is_erased(app, circle, database):
    circle.start("scopa", "Anna", "Bruno")
    circle.call("DELETE", "circle")
    with database.writing() as session:
        session.exec(update(CircleRow).values(deleted_at=now() - timedelta(days=31)))
    app.extensions["housekeeper"].visit(is_first=False)
    assert {table for table, count in rows_in(database).items() if count} == {"alembic_version"}


def test_the_server_makes_a_backup_before_anyone_visits_and_it_can_be_restored(tmp_path):
    with restored(FORMAT_0008, tmp_path):
        games = games_in(tmp_path / "companion.db")
    with Server(tmp_path):
        backup = first_backup(tmp_path)
    elsewhere = tmp_path / "elsewhere"
    assert CliRunner().invoke(main, ["restore", str(backup), "--data-dir", str(elsewhere)]).exit_code == 0
    assert games_in(elsewhere / "companion.db") == games > 0


def test_under_another_wsgi_server_the_first_request_starts_the_backups(tmp_path):
    with restored(FORMAT_0008, tmp_path):
        app = create_app(Settings(tmp_path))
    with closing(app.extensions["database"]):
        assert app.test_client().get("/health").status_code == 200
        assert games_in(first_backup(tmp_path)) > 0


@pytest.mark.skipif(sys.platform == "win32", reason="has no such permissions")
@pytest.mark.parametrize("was_used", [False, True])
def test_in_a_folder_that_others_can_read_no_file_with_a_key_is_readable(tmp_path, was_used):
    def readable():
        files = [file for file in tmp_path.rglob("*") if file.is_file()]
        assert {"companion.db", "companion.db-wal", "secret_key"} <= {file.name for file in files}
        return [file.name for file in files if file.stat().st_mode & 0o077]

    before = os.umask(0o022)
    try:
        tmp_path.chmod(0o755)
        with closing(sqlite3.connect(tmp_path / "companion.db" if was_used else ":memory:")) as earlier:
            earlier.execute("PRAGMA journal_mode = WAL")
            earlier.executescript(FORMAT_0008.read_text("utf-8"))
            if was_used:
                (tmp_path / "backups").mkdir()
                (tmp_path / "backups/20260101-100000-before-restore.db").touch()
                (tmp_path / "backups/another-program.db").touch()
            app = create_app(Settings(tmp_path))
            app.testing = True
            with closing(app.extensions["database"]):
                Circle(app).start("scopa", "Anna", "Bruno")
                assert readable() == ["another-program.db"] * was_used
    finally:
        os.umask(before)
