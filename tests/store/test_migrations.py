from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlmodel import SQLModel

from companion.settings import Settings
from companion.store.database.backup import UnusableDatabase
from companion.store.database.connections import Database
from companion.store.database.migrate import FORMATS, MIGRATIONS, migrate
from tests.support.dumps import restored, sheets_in


def test_the_migrations_build_the_tables_that_the_code_uses(database):
    with database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []


def test_the_listed_formats_are_the_migrations_newest_first():
    assert tuple(script.revision for script in ScriptDirectory(MIGRATIONS).walk_revisions()) == FORMATS


def test_a_database_of_an_unknown_format_is_refused(database):
    with database.engine.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(UnusableDatabase, match="newer release"):
        migrate(database)


def test_a_database_of_format_0002_opens_whole(tmp_path):
    """Never rewrite the dump: it stands for the databases that people already have."""
    sheets = sheets_in(Path(__file__).with_name("format-0002.sql"), tmp_path)
    assert [(sheet["sides"], sheet["totals"], sheet["winners"], sheet["version"]) for sheet in sheets] == [
        ([["Anna", "Carla"], ["Bruno", "Dario"]], [5, 5], [1], 7),
        ([["Elisa"], ["Anna"], ["Bruno"], ["Niccolò"]], [7, 0, 35, 35], [], 10),
    ]


def test_an_upgrade_works_out_the_places_of_stored_games_again(tmp_path):
    with restored(Path(__file__).with_name("format-0002.sql"), tmp_path) as connection:
        connection.execute("UPDATE games SET summary = json_set(summary, '$.sides[0].place', 9, '$.sides[1].place', 8)")
        with closing(Database(Settings(tmp_path).database)) as database:
            migrate(database)
        places = "SELECT json_extract(summary, '$.sides[0].place', '$.sides[1].place') FROM games ORDER BY started_at"
        assert connection.execute(places).fetchall() == [("[2,1]",), ("[2,1]",)]
