"""The upgrade that gave games and tournaments one log. Never rewrite the `rivals` files: release 1.1.0 wrote them.

They hold one circle. Its tournament and one of its games each have two rival versions, one game was typed in from
paper, and two rematches have followed a correction to the game before them.
"""

from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
from sqlalchemy import MetaData, create_engine, insert, select

from companion.settings import Settings
from companion.store.circles.links import find_links
from companion.store.database.connections import Database
from companion.store.database.migrate import migrate
from companion.web import create_app
from tests.support.clients import Circle
from tests.support.dumps import restored
from tests.tournaments import anyhow
from tests.tournaments.club import events_in
from tests.transfer.copies import listed
from tests.transfer.games import export, take_in

RELEASED_EXPORT = Path(__file__).with_name("rivals-2.json").read_bytes()


def copy_to_postgres(file, url):
    source, tables = create_engine(f"sqlite:///{file}"), MetaData()
    tables.reflect(source, only=lambda name, _: name != "alembic_version")
    with closing(Database(url)) as target:
        migrate(target, "0008")
        with source.connect() as old, target.engine.begin() as new:
            for table in tables.sorted_tables:
                for row in old.execute(select(table)):
                    values = [each.replace(tzinfo=UTC) if isinstance(each, datetime) else each for each in row]
                    new.execute(insert(table).values(values))
    source.dispose()


@pytest.fixture
def upgraded(request, tmp_path, database_url):
    with restored(Path(__file__).with_name("rivals-0008.sql"), tmp_path) as connection:
        [(key,)] = connection.execute("SELECT key FROM links WHERE role = 'circle'")
    if url := database_url and request.getfixturevalue("postgres").new_database():
        copy_to_postgres(tmp_path / "companion.db", url)
    circle = Circle(create_app(Settings(tmp_path, url)))
    with closing(circle.database):
        with circle.database.reading() as session:
            circle.key, circle.id = key, find_links(session, [key])[0].circle_id
        yield circle


def games_of(circle, name):
    """Oldest first."""
    return [game["id"] for game in reversed(listed(circle)) if [name] in game["sides"]]


def test_the_export_is_the_same_to_the_byte(upgraded):
    assert export(upgraded) == RELEASED_EXPORT


def test_the_released_export_comes_in_and_goes_out_the_same(circle):
    take_in(circle, RELEASED_EXPORT)
    assert export(circle) == RELEASED_EXPORT
    assert circle.saved(*games_of(circle, "Ada")).from_paper


def test_a_tournament_keeps_its_games_and_its_rival_versions(upgraded):
    [event] = events_in(upgraded)
    assert (event.saved.other_versions, event.saved.contested, len(event.tables[0]["games"])) == (2, True, 2)
    anyhow.choose(event, 1)
    event.finish(event.tables[0], winner=max(event.tables[0]["entrants"]))
    assert (event.saved.other_versions, event.saved.contested, len(event.tables[0]["games"])) == (2, False, 3)


def test_a_game_from_paper_is_still_known(upgraded):
    assert [upgraded.saved(games_of(upgraded, name)[0]).from_paper for name in ("Ada", "Zio")] == [True, False]


@pytest.mark.parametrize(("player", "target"), [("Pina", 21), ("Gina", 16)])
def test_a_rematch_goes_on_following_its_game_unless_somebody_has_changed_it(upgraded, player, target):
    game, rematch = games_of(upgraded, player)
    upgraded.change(game, "PUT", "rules", rules={"target": 21})
    assert upgraded.sheet(rematch)["rules"]["target"] == target
