"""When the database fails, the phone is told "not saved", keeps the round, and saves it once that is possible."""

from contextlib import contextmanager
from itertools import count

import pytest
from playwright.sync_api import expect
from sqlalchemy import event

from companion.store.circles.locking import lock_circle
from tests.support import table
from tests.support.clients import Visitor, text_of


@pytest.fixture(autouse=True)
def _little_patience(monkeypatch):
    monkeypatch.setattr("companion.store.database.connections.LOCK_WAIT_SECONDS", 1)


@pytest.fixture
def game(circle):
    return circle.start("scala40", "Anna", "Bruno", limit=None)


@contextmanager
def locked(circle):
    with circle.database.writing() as session:
        lock_circle(session, circle.id)
        yield


@contextmanager
def full_disk(circle, game):
    """SQLite gives the same error when it may not grow as when the disk is full. Rounds fill what room is left."""

    def stop_growing(connection, _record):
        connection.execute("PRAGMA max_page_count = 1")

    event.listen(circle.database.engine, "connect", stop_growing)
    circle.database.close()
    next(number for number in count() if circle.offer(game, closer=0, hands=[None, 1]).status_code == 503)
    yield
    event.remove(circle.database.engine, "connect", stop_growing)
    circle.database.close()


@contextmanager
def stopped(postgres):
    postgres.stop()
    try:
        yield
    finally:
        postgres.start()


def play_through(outage, cause, phone, circle, game):
    with outage:
        before = circle.sheet(game)["totals"][1]
        table.scala40_round(table.open_sheet(phone, game), "Anna", Bruno="K Q J")
        phone.tap("#save")
        expect(phone.locator("#outbox")).to_contain_text("Not saved yet")
        expect(phone.locator("#outbox")).to_contain_text(cause)
    table.expect_totals(phone, 0, before + 30)


def test_a_locked_database(phone, circle, game):
    play_through(locked(circle), "The database is locked", phone, circle, game)


@pytest.mark.sqlite
def test_a_full_disk(phone, circle, game):
    play_through(full_disk(circle, game), "The disk that keeps the games is full", phone, circle, game)


def test_a_restart_of_postgresql(postgres, phone, circle, game, caplog):
    table.scala40_round(table.open_sheet(phone, game), "Anna", Bruno=30)
    with stopped(postgres):
        phone.tap("#save")
        expect(phone.locator("#outbox")).to_contain_text(
            "Not saved yet: round 1. There is no connection to the saved games"
        )
        assert circle.client.get("/health").status_code == 503
    table.expect_totals(phone, 0, 30)
    assert circle.client.get("/health").json == {"status": "ok"}
    assert "database_unavailable" in caplog.text


def test_a_program_is_told_to_try_again_and_a_plain_form_is_offered_again(app, circle, game):
    owner, sheet = Visitor(app, circle.key, language="it"), f"/games/{game}"
    with locked(circle):
        answer = circle.offer(game, points=[0, 1])
        page = owner.post(
            f"{sheet}/join", {"version": 1, "token": "t", "name": "Ugo"}, headers={"Referer": "http://localhost/"}
        )
    assert (answer.status_code, answer.json["error"]["code"]) == (503, "database_busy")
    assert answer.headers["Retry-After"]
    assert "Il database è bloccato" in text_of(page)
    assert 'name="name" value="Ugo"' in page.text
    assert f'href="{sheet}"' in page.text
    assert circle.offer(game, points=[0, 1]).status_code == 201


def test_an_error_page_leads_back_to_the_game_and_the_log_holds_no_key(app, circle, game, owner, caplog):
    assert f'href="/games/{game}"' in owner.get(f"/games/{game}/rounds/gone").text
    app.testing = False
    with circle.database.engine.begin() as connection:
        connection.exec_driver_sql("ALTER TABLE links RENAME TO mislaid")
    for answer in (
        owner.get(f"/games/{game}/menu"),
        owner.post("/open", {"key": circle.key}),
        circle.call("GET", "export"),
    ):
        assert answer.status_code in (500, 503)
    assert f'href="/games/{game}"' in owner.get(f"/games/{game}/menu").text
    assert "links" in caplog.text
    assert circle.key not in caplog.text
