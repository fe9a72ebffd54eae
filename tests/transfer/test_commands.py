import re
import sqlite3
from contextlib import closing
from threading import Event, Thread

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.settings import Settings
from companion.store.database.backup import UnusableDatabase
from companion.store.database.connections import Database
from companion.store.database.migrate import FORMATS, migrate
from companion.web import create_app
from tests.support.clients import Circle
from tests.transfer.games import FORMAT_1, export

pytestmark = pytest.mark.sqlite


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def run(folder):
    def run(*words, succeeds=True, env=None):
        environment = {"COMPANION_DATABASE_URL": None, **(env or {})}
        result = CliRunner().invoke(main, [*map(str, words), "--data-dir", str(folder)], env=environment)
        assert not isinstance(result.exception, Exception), result.exception
        assert (result.exit_code == 0) == succeeds, result.output
        return result.output

    return run


def ask(path, query):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(query).fetchall()


def test_a_backup_made_while_rounds_are_saved_is_whole(run, circle, tmp_path):
    game = circle.start("scala40", "Anna", "Bruno", limit=None)
    done = Event()

    def keep_playing():
        while not done.is_set():
            circle.play(game, points=[0, 1])

    circle.play(game, points=[0, 1])
    table = Thread(target=keep_playing)
    table.start()
    try:
        copies = [run("backup", tmp_path).strip() for _ in range(5)]
    finally:
        done.set()
        table.join()
    assert len(set(copies)) == 5
    for copy in copies:
        [(version, changes)] = ask(copy, "SELECT version, (SELECT count(*) FROM changes) FROM games")
        assert version == changes > 1


def test_restore_brings_a_backup_back_and_keeps_what_it_replaces(run, database, circle):
    game = circle.start("scopa", "Anna", "Bruno")
    backup, then = run("backup").strip(), export(circle)
    circle.play(game, points=[3, 1])
    later = export(circle)
    database.close()

    kept = run("restore", backup).split(" is in ")[1].strip()
    assert export(circle) == then
    assert circle.sheet(game)["totals"] == [0, 0]
    database.close()
    run("restore", kept)
    assert export(circle) == later


def test_restore_waits_for_the_server_to_be_stopped(run, circle):
    backup = run("backup").strip()
    game = circle.start("scopa", "Anna", "Bruno")
    assert "Stop the server" in run("restore", backup, succeeds=False)
    assert circle.play(game, points=[3, 1])["totals"] == [3, 1]


@pytest.mark.parametrize("accident", ["deleted", "overwritten", "cut short"])
def test_restore_mends_a_database_that_is_gone_or_ruined(run, database, circle, folder, accident):
    circle.start("scopa", "Anna", "Bruno")
    backup, then, path = run("backup").strip(), export(circle), folder / "companion.db"
    database.close()
    if accident == "deleted":
        path.unlink()
    else:
        path.write_bytes(b"rubbish" * 999 if accident == "overwritten" else path.read_bytes()[:9000])
        assert "companion restore" in run("circles", succeeds=False)
    run("restore", backup)
    assert export(circle) == then


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda path: path.write_bytes(FORMAT_1), "not a database"),
        (lambda path: path.write_bytes(b""), "not a backup of this app"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "could not be restored"),
        (lambda path: ask(path, "DROP TABLE alembic_version"), "not a backup of this app"),
        (lambda path: ask(path, "UPDATE alembic_version SET version_num = '9999'"), "newer release"),
    ],
)
def test_a_bad_backup_replaces_nothing(run, database, circle, folder, tmp_path, spoil, said):
    run("backup", backup := tmp_path / "copy.db")
    spoil(backup)
    database.close()
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert said in run("restore", backup, succeeds=False)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_a_backup_replaces_no_file_and_makes_no_database(run, folder, tmp_path):
    assert "no database" in run("backup", succeeds=False)
    assert not folder.exists()
    run("demo", "--games", 1)
    assert "exists already" in run("backup", folder / "companion.db", succeeds=False)


def test_postgresql_is_sent_to_its_own_tools(run, tmp_path):
    pytest.importorskip("psycopg")
    env = {"COMPANION_DATABASE_URL": "postgresql+psycopg://127.0.0.1/cards"}
    (tmp_path / "copy").touch()
    assert "pg_dump" in run("backup", succeeds=False, env=env)
    assert "pg_restore" in run("restore", tmp_path / "copy", succeeds=False, env=env)


def old_database(folder):
    folder.mkdir()
    with closing(Database(Settings(folder).database)) as database:
        migrate(database, "0001")
    ask(folder / "companion.db", "INSERT INTO circles VALUES ('old', 0, 'stamp', '2024-01-01 00:00:00.000000')")


def test_a_copy_is_made_before_a_migration_and_only_then(run, folder):
    old_database(folder)
    run("circles")
    run("circles")
    [copy] = (folder / "backups").iterdir()
    assert ask(copy, "SELECT version_num, id FROM alembic_version, circles") == [("0001", "old")]
    assert ask(folder / "companion.db", "SELECT version_num FROM alembic_version") == [(FORMATS[0],)]


def test_without_room_for_the_copy_there_is_no_migration(run, folder):
    old_database(folder)
    (folder / "backups").write_text("a file where the folder should be")
    assert "could not be copied" in run("circles", succeeds=False)
    assert ask(folder / "companion.db", "SELECT version_num FROM alembic_version") == [("0001",)]


def test_a_database_from_a_newer_release_is_refused_untouched(folder):
    old_database(folder)
    ask(folder / "companion.db", "UPDATE alembic_version SET version_num = '9999'")
    before = (folder / "companion.db").read_bytes()
    with pytest.raises(UnusableDatabase, match="newer release"):
        create_app(Settings(folder))
    assert (folder / "companion.db").read_bytes() == before


def opened(app, output):
    circle = Circle(app)
    circle.key = re.search(r"/open#(\S+)", output)[1]
    return circle


def test_the_demo_is_a_circle_of_its_own_whose_games_are_marked(run, app, circle):
    games = opened(app, run("demo", "--games", 12)).call("GET", "export").json["games"]
    assert [game["simulated"] for game in games] == [True] * 12
    assert {game["game"] for game in games} == {"scopa", "scala40"}
    assert circle.call("GET", "export").json["games"] == []


def test_circles_are_listed_with_their_links(run, circle):
    game = circle.start("scopa", "Bruno", "Anna")
    watch = circle.key_to("watch", game)
    output = run("circles", "--address", "https://cards.example/")
    assert output.startswith("Anna, Bruno (1 game, last played 20")
    assert f"https://cards.example/open#{circle.key}" in output
    assert watch not in output


def test_an_export_can_be_imported_on_the_server_itself(run, app, tmp_path):
    (file := tmp_path / "export.json").write_bytes(FORMAT_1.replace(b'"limit":111', b'"limit":0'))
    assert "of game 3" in run("import", file, succeeds=False)
    assert "no circles" in run("circles")
    file.write_bytes(FORMAT_1)
    assert len(opened(app, run("import", file)).call("GET", "export").json["games"]) == 4


def test_an_import_that_was_killed_goes_on_in_the_same_circle(run, app, tmp_path, monkeypatch):
    (file := tmp_path / "export.json").write_bytes(FORMAT_1)
    with monkeypatch.context() as killed:
        killed.setattr("companion.transfer.archive.importing.ExportImport._link_rematches", lambda *_: 1 / 0)
        killed.setattr("companion.cli.data.erase_circle", lambda *_: None)
        assert CliRunner().invoke(main, ["import", str(file), "--data-dir", str(tmp_path / "data")]).exit_code
    assert run("circles").count("Niccolò") == 1
    assert len(opened(app, run("import", file)).call("GET", "export").json["games"]) == 4
    assert run("circles").count("Niccolò") == 1


def test_a_deleted_circle_is_listed_with_its_link_and_its_file_makes_another(run, app, tmp_path):
    (file := tmp_path / "export.json").write_bytes(FORMAT_1)
    first = opened(app, run("import", file))
    key = first.key
    first.call("DELETE", "circle")
    assert re.search(rf"deleted, kept until 20.*\n.*/open#{key}", run("circles"))
    keys = [opened(app, run("import", file)).key for _ in range(2)]
    assert keys[0] == keys[1] != key
    assert run("circles").count("Niccolò") == 2


def test_rebuild_mends_the_summaries(run, circle, folder):
    circle.play(circle.start("scopa", "Anna", "Bruno"), points=[11, 0])
    before = ask(folder / "companion.db", "SELECT summary, finished FROM games")
    ask(folder / "companion.db", "UPDATE games SET summary = '{}', finished = 0")
    run("rebuild")
    assert ask(folder / "companion.db", "SELECT summary, finished FROM games") == before
