"""A circle from when D'Angelo and D’Angelo were two players, as a database, an export and a score link.

D'Angelo, D’Angelo and D´Angelo never met. D'Amico played D’Amico, and D'Urso was in a tournament with D’Urso. The team
L'Aquila played L’Aquila, and the plain game was L'Asino eight times and L’Asino once.

Never rewrite the three files: they stand for what people already have.
"""

from contextlib import closing
from pathlib import Path

import pytest

from companion.actions import upgrading
from companion.actions.deleted_circles import delete_circle
from companion.settings import Settings
from companion.store.database.connections import Database
from companion.store.database.migrate import migrate
from companion.store.games.kinds import GameKind, kinds_in
from companion.store.records.history import Filter, past_games
from companion.store.records.statistics import statistics
from companion.web import create_app
from tests.score.test_keeping import circle_of, take
from tests.store.test_one_log import copy_to_postgres
from tests.support.clients import Circle, Visitor
from tests.support.dumps import restored
from tests.transfer.copies import listed, names, reading, swap
from tests.transfer.games import ids_by_name, take_in

HERE = Path(__file__).parent
EXPORT = (HERE / "apostrophes-2.json").read_bytes()
PLAYERS = {"D'Angelo", "D'Amico", "D’Amico (2)", "D'Urso", "D’Urso (2)", "Dell’Orto", "Anna", "Bruno", "Carla", "Dario"}


class OldServer:
    """The folder of a server that has not been started since it was updated."""

    def __init__(self, folder, url):
        folder.mkdir()
        self.settings, self.apps = Settings(folder, database_url=url), []
        with restored(HERE / "apostrophes-0008.sql", folder) as connection:
            [(self.key, self.id)] = connection.execute("SELECT key, circle_id FROM links WHERE role = 'circle'")
        if url:
            copy_to_postgres(folder / "companion.db", url)

    def start(self):
        self.apps.append(create_app(self.settings))
        circle = Circle(self.apps[-1])
        circle.key, circle.id = self.key, self.id
        return circle


@pytest.fixture
def old_server(request, tmp_path, database_url):
    server = OldServer(tmp_path / "old", database_url and request.getfixturevalue("postgres").new_database())
    yield server
    for app in server.apps:
        app.extensions["database"].close()


@pytest.fixture
def upgraded(old_server):
    return old_server.start()


def won_of_played(circle, game, title=""):
    found = statistics(circle.database, circle.id, GameKind.of(game, title))
    return {found.names[player]: (record.won, record.played) for player, record in found.table}


def check_settled(circle):
    """Each spelling finds its player, and D'Angelo has the games of all three."""
    assert won_of_played(circle, "scopa")["D'Angelo"] == (2, 4)
    his = Filter(player=ids_by_name(circle)["D'Angelo"])
    with circle.database.reading() as session:
        assert len(past_games(session, circle.id, his).games) == 4
    game = circle.start("scala40", "D’Angelo", "D’Amico", "D'Amico (2)", "Dell'Orto")
    assert circle.sheet(game)["sides"] == [["D'Angelo"], ["D'Amico"], ["D’Amico (2)"], ["Dell’Orto"]]
    assert set(names(circle)) == PLAYERS


def test_namesakes_become_one_player_unless_they_have_sat_or_been_entered_together(upgraded):
    check_settled(upgraded)


def test_an_upgraded_circle_reads_as_its_old_export_does_once_imported(upgraded, circle):
    take_in(circle, EXPORT)
    assert reading(upgraded) == reading(circle)
    assert won_of_played(upgraded, "scopa") == won_of_played(circle, "scopa")
    check_settled(circle)


def test_importing_its_old_export_changes_nothing_in_an_upgraded_circle(upgraded):
    before = reading(upgraded)
    take_in(upgraded, EXPORT)
    assert reading(upgraded) == before


def test_copies_that_play_on_after_the_upgrade_agree_once_they_swap_exports(upgraded, circle):
    take_in(circle, EXPORT)
    upgraded.start("scopa", "D’Angelo", "Dell'Orto")
    circle.start("scopa", "D`Angelo", "D’Urso")
    swap(upgraded, circle)
    assert reading(upgraded) == reading(circle)
    assert set(names(upgraded)) == PLAYERS


def test_two_spellings_of_a_title_share_their_statistics(upgraded):
    with upgraded.database.reading() as session:
        assert [kind.title for kind in kinds_in(session, upgraded.id) if kind.title] == ["L'Asino"]
    assert won_of_played(upgraded, "plain", "L’Asino") == {"Anna": (8, 9), "Bruno": (1, 9)}


def test_an_upgrade_that_was_cut_short_is_finished_at_the_next_start(old_server, monkeypatch):
    def power_cut(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, closing(Database(old_server.settings.database)) as database:
        patch.setattr(upgrading, "refresh_stale", power_cut)
        with pytest.raises(KeyboardInterrupt):
            upgrading.upgrade(database)
    check_settled(old_server.start())


@pytest.mark.parametrize("through", ["the page", "the API"])
def test_a_circle_that_was_deleted_during_the_upgrade_comes_back_with_one_dangelo(old_server, through):
    with closing(Database(old_server.settings.database)) as database:
        migrate(database, "0012")
        with database.writing() as session:
            delete_circle(session, old_server.id)
    circle = old_server.start()
    if through == "the API":
        circle.call("POST", "circle/restore")
    else:
        Visitor(circle.client.application, circle.key).post(f"/circles/{circle.id}/restore")
    check_settled(circle)


def test_teams_that_differed_by_an_apostrophe_keep_their_names(upgraded):
    (game,) = (each["id"] for each in listed(upgraded) if len(each["sides"][0]) == 2)
    assert upgraded.change(game, "PUT", "seats", order=[1, 0])["teams"] == ["L’Aquila", "L'Aquila"]
    assert set(upgraded.call("POST", f"games/{game}/rematch").json["teams"]) == {"L’Aquila", "L'Aquila"}


def test_the_history_spreadsheet_of_an_upgraded_circle_comes_back_in(upgraded, circle):
    take_in(circle, upgraded.call("GET", "history.csv").data, "?game=scopa")
    assert (len(listed(circle)), set(names(circle))) == (len(listed(upgraded)), PLAYERS)


def test_an_old_score_link_with_both_spellings_at_one_table_is_taken_in(stranger):
    take(stranger, "http://localhost/score#" + (HERE / "apostrophes-link.txt").read_text().strip())
    own = circle_of(stranger)
    sheet = own.sheet(listed(own)[0]["id"])
    assert sheet["sides"] == [["D'Amico", "Carla"], ["D’Amico (2)", "Dario"]]
    assert (sheet["teams"], sheet["totals"]) == (["L'Aquila", "L’Aquila"], [3, 1])
