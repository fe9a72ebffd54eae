"""Files that vanish, disks that turn read-only, clocks that go back. macOS and Windows are only imitated."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import timedelta
from pathlib import PurePosixPath, PureWindowsPath
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner
from sqlalchemy import event

from companion.cli import main
from companion.cli.network import likeliest_first
from companion.hosting.backup import back_up
from companion.settings import ROOT, Settings
from companion.store.database.backup import UnusableDatabase, file_of, uri_of
from companion.store.database.connections import Database
from companion.store.database.migrate import migrate
from companion.store.database.partial_copies import draft_in
from companion.store.database.tables import now
from companion.web import create_app
from tests.support.processes import environment

posix = pytest.mark.skipif(os.name != "posix", reason="Windows does not let an open file go")


@pytest.fixture
def game(circle):
    return circle.start("scopa", "Anna", "Bruno")


def first_round(circle, game):
    return circle.call("POST", f"games/{game}/rounds", {"token": "t", "number": 1, "entry": {"points": [3, 1]}})


def rows_in(path, table):
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        return connection.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


MISHAPS = {
    "deleted": lambda path, _backup: path.unlink(),
    "folder deleted": lambda path, _backup: shutil.rmtree(path.parent),
    "replaced": lambda path, backup: backup.replace(path),
    "copied over": lambda path, backup: shutil.copyfile(backup, path),
    "emptied": lambda path, _backup: path.write_bytes(b""),
}


@posix
@pytest.mark.sqlite
@pytest.mark.parametrize("mishap", MISHAPS)
def test_no_round_is_confirmed_once_the_file_is_not_the_one_that_was_opened(circle, game, tmp_path, mishap, caplog):
    path = file_of(circle.database)
    MISHAPS[mishap](path, back_up(circle.database, tmp_path / "backup.db"))
    for _ in range(3):
        assert first_round(circle, game).json["error"]["code"] == "database_unavailable"
        assert circle.client.get("/health").status_code == 503
    assert "has been deleted or replaced" in caplog.text
    assert path.exists() == ("deleted" not in mishap)


def run_sql(path, statements):
    """Leaves everything in the file itself."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript(f"{statements}; PRAGMA wal_checkpoint(TRUNCATE)")


@posix
@pytest.mark.sqlite
def test_a_larger_database_copied_over_the_file_is_noticed(circle, game, tmp_path):
    with closing(Database(f"sqlite:///{tmp_path / 'other.db'}")) as other:
        migrate(other)
    run_sql(tmp_path / "other.db", "CREATE TABLE big AS SELECT zeroblob(999999); PRAGMA user_version = 999")
    shutil.copyfile(tmp_path / "other.db", file_of(circle.database))
    assert first_round(circle, game).status_code == 503


@posix
@pytest.mark.sqlite
def test_an_earlier_copy_of_the_same_size_copied_over_the_file_is_noticed(circle, game, tmp_path):
    path = file_of(circle.database)
    run_sql(path, "")
    earlier = shutil.copy(path, tmp_path / "earlier.db")
    assert first_round(circle, game).status_code == 201
    run_sql(path, "")
    assert (circle.client.get("/health").status_code, path.stat().st_size) == (200, earlier.stat().st_size)
    shutil.copyfile(earlier, path)
    assert circle.client.get("/health").status_code == 503


@posix
@pytest.mark.sqlite
def test_two_processes_and_their_checkpoints_are_no_mishap(circle, game):
    path = file_of(circle.database)
    other = create_app(Settings(path.parent))
    with closing(other.extensions["database"]):
        for step in range(6):
            circle.play(game, points=[1, 0])
            if step % 2:
                run_sql(path, "")
            assert other.test_client().post("/api/v1/circles").status_code == 201


@posix
@pytest.mark.sqlite
def test_a_file_that_goes_in_the_middle_of_a_save_is_noticed(circle, game):
    event.listen(circle.database.engine, "commit", lambda _connection: file_of(circle.database).unlink())
    assert first_round(circle, game).status_code == 503


@posix
@pytest.mark.sqlite
def test_a_file_that_was_moved_away_has_every_game_and_works_again_when_put_back(circle, game, tmp_path):
    path = file_of(circle.database)
    away = path.rename(tmp_path / "away.db")
    assert first_round(circle, game).status_code == 503
    assert rows_in(shutil.copy(away, tmp_path / "look.db"), "games") == 1
    away.rename(path)
    assert first_round(circle, game).status_code == 201


@pytest.mark.sqlite
def test_a_vacuum_is_no_mishap(circle, game):
    with closing(sqlite3.connect(file_of(circle.database), isolation_level=None)) as other:
        for statements in ("CREATE TABLE big AS SELECT zeroblob(999999);", "DROP TABLE big;", "VACUUM;"):
            other.executescript(f"{statements} PRAGMA wal_checkpoint(TRUNCATE)")
            assert circle.client.get("/health").status_code == 200


def test_saving_goes_on_after_a_read_only_spell(circle, game):
    """Connections that were opened during one stay read-only, which a setting imitates."""

    def read_only(connection, _record):
        is_sqlite = circle.database.is_sqlite
        connection.execute("PRAGMA query_only = ON" if is_sqlite else "SET default_transaction_read_only = on")
        connection.commit()

    event.listen(circle.database.engine, "connect", read_only)
    circle.database.close()
    assert circle.client.get("/health").status_code == 503
    assert first_round(circle, game).status_code == 503
    assert circle.sheet(game)["rounds"] == []
    event.remove(circle.database.engine, "connect", read_only)
    assert circle.client.get("/health").status_code == 200
    assert first_round(circle, game).status_code == 201


@pytest.mark.sqlite
@pytest.mark.parametrize("next_comes", ["backup", "start"])
def test_the_draft_of_a_killed_backup_is_cleared_and_one_being_written_is_not(database, next_comes):
    folder = file_of(database).parent / "backups"
    folder.mkdir()
    dies = "import os, sys, pathlib, companion.store.database.partial_copies as d\n"
    dies += "with d.draft_in(pathlib.Path(sys.argv[1])): os._exit(9)"
    with draft_in(folder) as living:
        subprocess.run([sys.executable, "-c", dies, folder], cwd=ROOT, check=False)
        assert len(list(folder.glob(".draft-*"))) == 2
        if next_comes == "backup":
            back_up(database)
        else:
            create_app(Settings(folder.parent)).extensions["database"].close()
        assert list(folder.glob(".draft-*")) == [living.parent]
    assert not list(folder.glob(".draft-*"))


def test_a_rematch_follows_its_game_though_the_clock_was_set_back(circle, game, monkeypatch):
    circle.play(game, points=[3, 1])
    monkeypatch.setattr("companion.store.games.writing.now", lambda: now() - timedelta(hours=1))
    circle.change(game, "POST", "end")
    again = circle.call("POST", f"games/{game}/rematch").json["id"]
    times = [*circle.saved(game).times, *circle.saved(again).times]
    assert times == sorted(set(times))


@pytest.mark.sqlite
def test_sqlite_is_asked_to_flush_the_drive_on_macos(database):
    with database.engine.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


def test_the_wifi_of_a_mac_comes_before_the_network_of_its_virtual_machines():
    assert likeliest_first([("bridge100", "192.168.64.1"), ("en0", "10.0.0.5")]) == ["10.0.0.5", "192.168.64.1"]


@pytest.mark.parametrize(
    ("path", "read_as"),
    [
        (PureWindowsPath(r"\\nas\carte\a b.db"), "//nas/carte/a%20b.db"),
        (PureWindowsPath(r"C:\Carte\a.db"), "/C:/Carte/a.db"),
        (PurePosixPath("/carte/50% #1?.db"), "/carte/50%25%20%231%3F.db"),
    ],
)
def test_a_path_reaches_sqlite_without_a_host(path, read_as):
    assert urlsplit(uri_of(path))[:3] == ("file", "", read_as)


def test_the_printed_pg_restore_works_on_an_empty_database_and_on_a_full_one(postgres, circle, game, tmp_path):
    source, target = circle.database.engine.url.set(drivername="postgresql"), postgres.new_database()
    postgres.run("pg_dump", "-Fc", "-f", "dump", str(source))
    (tmp_path / "dump").touch()
    said = CliRunner().invoke(
        main, ["restore", str(tmp_path / "dump")], env=environment(data_dir=tmp_path, database_url=target)
    )
    command = said.output.partition("run: ")[2].replace("DATABASE", target).replace("FILE", "dump").split()
    for _ in range(2):
        postgres.run(*command)
    with closing(Database(target)) as restored, restored.engine.connect() as connection:
        assert connection.exec_driver_sql("SELECT id FROM games").scalars().all() == [game]


def test_a_database_that_is_not_in_utf8_is_refused_with_the_command_of_the_recipe(postgres):
    there = ["-h", "127.0.0.1", "-p", str(postgres.port), "-U", "companion"]
    address = f"postgresql://companion@127.0.0.1:{postgres.port}"
    postgres.run("createdb", *there, "--encoding", "SQL_ASCII", "--template", "template0", "ascii")
    with closing(Database(f"{address}/ascii")) as database, pytest.raises(UnusableDatabase, match="SQL_ASCII") as said:
        migrate(database)
    command = str(said.value).partition("with: ")[2].replace("USER", "companion")
    assert command.replace("DATABASE", "companion") in (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    postgres.run("createdb", *there, *command.replace("DATABASE", "unicode").split()[1:])
    with closing(Database(f"{address}/unicode")) as database:
        migrate(database)
