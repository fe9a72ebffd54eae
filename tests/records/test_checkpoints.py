"""What is kept for speed must never show."""

import random
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from sqlalchemy import event, text
from sqlalchemy.exc import OperationalError
from sqlmodel import delete, select

from companion.actions.deleted_circles import delete_circle, deleted_circles, restore_circle
from companion.actions.players import merge_players
from companion.actions.rebuild import rebuild_summaries
from companion.actions.whole_game import delete_game, restore_game
from companion.rules.sheet.changes import Undo
from companion.store.database.connections import Database
from companion.store.database.derived_tables import AppearanceRow, CheckpointRow
from companion.store.database.migrate import migrate
from companion.store.database.tables import CircleRow, GameRow
from companion.store.records import checkpoints, statistics
from companion.store.records.league import League
from tests.support.dumps import count_rows

NAMES = ["Ada", "Beppe", "Lucia", "Marco", "Nonna"]


def from_scratch(family):
    """The league, with nothing from any checkpoint."""
    with family.database.reading() as session:
        rows = session.exec(select(GameRow).order_by(GameRow.started_at, GameRow.origin)).all()
        merged = statistics.roster(session, family.id).merged
    league = League()
    for row in rows:
        if row.finished and not row.deleted_at:
            league.add(row.summary, row.simulated, merged)
    return league


@pytest.fixture
def often(monkeypatch):
    monkeypatch.setattr(checkpoints, "SPACING", 2)


@pytest.mark.parametrize("seed", range(3))
def test_whatever_happens_the_statistics_are_those_of_a_fresh_count(family, often, seed):
    dice, games, deleted = random.Random(seed), [], []
    for step in range(70):
        action = dice.choice(["play"] * 4 + ["old", "correct", "undo", "delete", "restore"]) if games else "play"
        if action in ("play", "old"):
            # Games typed in from paper land in the past, often at the very same moment as another.
            at = dice.choice(games).started_at - timedelta(dice.randrange(2)) if action == "old" else None
            games.append(family.play("scopa", " ".join(dice.sample(NAMES, 2)), dice.sample(range(15), 2), at=at))
        elif action == "restore" and deleted:
            games.append(deleted.pop())
            family.do(restore_game, games[-1].id)
        elif action == "delete":
            deleted.append(games.pop(dice.randrange(len(games))))
            family.do(delete_game, deleted[-1].id)
        elif (game := family.load(dice.choice(games))).sheet.rounds:
            family.change(game, Undo()) if action == "undo" else family.correct(game, 1, dice.sample(range(15), 2))
        if step == 50:
            family.play("scopa", "Adda Zio", [11, 3], at=family.clock - timedelta(30))
            family.statistics("scopa")
            family.do(merge_players, family.players["Adda"], family.players["Ada"])
        assert family.statistics("scopa").league == from_scratch(family)
    assert count_rows(family.database, CheckpointRow) > 3


def test_checkpoints_are_few_and_never_far_before_a_game():
    kept = set()
    for games in range(checkpoints.SPACING, 20_001, checkpoints.SPACING):
        kept = {position for position in {*kept, games} if checkpoints.worth_keeping(position, games)}
    assert len(kept) < 30
    for changed in range(1, 20_001, 7):
        resumed_from = max((position for position in kept if position < changed), default=0)
        assert 20_000 - resumed_from <= 2 * (20_000 - changed) + 2 * checkpoints.SPACING


def test_a_page_goes_over_only_the_games_since_the_last_checkpoint(family, monkeypatch):
    for _ in range(2 * checkpoints.SPACING + 1):
        family.play("scopa", "Ada Marco", [11, 4])
    family.statistics("scopa")
    family.play("scopa", "Ada Marco", [11, 4])
    added = []
    monkeypatch.setattr(League, "add", lambda *arguments: added.append(arguments))
    family.statistics("scopa")
    assert len(added) == 2


def test_a_checkpoint_is_dropped_if_the_past_changed_while_it_was_worked_out(family, often, monkeypatch):
    first, _ = (family.play("scopa", "Ada Marco", [11, 4]) for _ in range(2))
    read = statistics._read_league

    def overtaken(*arguments):
        found = read(*arguments)
        family.do(delete_game, first.id)
        return found

    with monkeypatch.context() as patch:
        patch.setattr(statistics, "_read_league", overtaken)
        family.statistics("scopa")
    assert family.records("scopa")["Ada"].played == 1


def test_statistics_can_be_read_when_nothing_can_be_written(family, often, monkeypatch):
    for _ in range(2):
        family.play("scopa", "Ada Marco", [11, 4])

    def full(*_):
        raise OperationalError("INSERT", None, Exception("database or disk is full"))

    monkeypatch.setattr(checkpoints, "keep", full)
    assert family.records("scopa")["Ada"].won == 2


def test_a_round_in_mid_game_touches_no_table_of_the_record_book(family):
    game = family.play("scopa", "Ada Marco", end=False)
    statements = []
    event.listen(family.database.engine, "before_cursor_execute", lambda _c, _k, sql, *_: statements.append(sql))
    family.add_round(game, [3, 1])
    assert any("changes" in sql for sql in statements)
    assert not [sql for sql in statements if "checkpoints" in sql or "appearances" in sql]


def test_everything_goes_with_its_circle(family, often):
    for _ in range(2):
        family.play("scopa", "Ada Marco", [11, 4])
    family.statistics("scopa")
    assert (count_rows(family.database, AppearanceRow), count_rows(family.database, CheckpointRow)) == (4, 1)
    with family.database.writing() as session:
        session.exec(delete(CircleRow))
    assert (count_rows(family.database, AppearanceRow), count_rows(family.database, CheckpointRow)) == (0, 0)


def test_rebuilding_restores_summaries_from_the_changes(family):
    family.play("scala40", "Ada Marco", {"closer": 0, "hands": [None, 130]})
    family.play("scala40", "Adda Marco", [0, 20])
    family.do(merge_players, family.players["Adda"], family.players["Ada"])
    before = family.records("scala40")
    with family.database.writing() as session:
        session.connection().execute(text("UPDATE games SET summary = '{}', finished = false"))
    assert rebuild_summaries(family.database) == 2
    assert family.records("scala40") == before
    assert len(family.listed(player=family.players["Ada"])) == 2


def test_rebuilding_mends_a_deleted_circle_since_it_can_be_brought_back(circle):
    circle.play(circle.start("scopa", "Anna", "Bruno"), points=[11, 1])
    before = circle.call("GET", "games").json
    with circle.database.writing() as session:
        session.connection().execute(text("UPDATE games SET summary = '{}', finished = false"))
        delete_circle(session, circle.id)
    assert rebuild_summaries(circle.database) == 1
    with circle.database.writing() as session:
        restore_circle(session, *deleted_circles(session, [circle.key]))
    assert circle.call("GET", "games").json == before


def test_rebuilding_takes_a_circle_of_teams_with_no_players(circle):
    body = {"game": "scopa", "sides": [["", ""], ["", ""]], "teams": ["Noi", "Loro"]}
    assert circle.call("POST", "games", body).status_code == 201
    assert rebuild_summaries(circle.database) == 1


def test_games_from_the_first_format_enter_the_record_book(tmp_path, new_family):
    played, database = (Database(f"sqlite:///{tmp_path / name}") for name in ("new.db", "old.db"))
    migrate(database, "0001")
    migrate(played)
    family = new_family(played)
    game = family.play("scala40", "Ada Marco", {"closer": 0, "hands": [None, 130]})
    played.close()
    with closing(sqlite3.connect(tmp_path / "old.db")) as old, old:
        old.execute("ATTACH ? AS new", [str(tmp_path / "new.db")])
        for table in ("circles", "players", "games", "changes"):
            columns = ", ".join(column[1] for column in old.execute(f"PRAGMA main.table_info({table})"))
            old.execute(f"INSERT INTO main.{table} SELECT {columns} FROM new.{table}")
        old.execute("UPDATE main.games SET summary = '{}', finished = 0")
    family.database = database
    migrate(database)
    assert family.records("scala40")["Ada"].tallies["closed"].total == 1
    assert family.listed(player=family.players["Marco"]) == [game.id]
    database.close()


def test_a_large_league_keeps_one_checkpoint_and_counts_on_the_pairs_that_it_has(family, often, monkeypatch):
    monkeypatch.setattr(checkpoints, "SMALL_LEAGUE", 1)
    monkeypatch.setattr("companion.store.records.league.MOST_PAIRS", 2)
    for _ in range(2):
        for table in ("Ada Marco", "Ada Ugo") * 4:
            family.play("scopa", table, [11, 4])
        ada = family.records("scopa")["Ada"]
    assert (ada.played, [met.ahead for met in ada.against.values()]) == (16, [8])
    with family.database.engine.connect() as connection:
        assert connection.exec_driver_sql("SELECT position FROM checkpoints").scalars().all() == [16]
