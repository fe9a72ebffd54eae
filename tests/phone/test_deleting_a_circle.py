"""In a phone too, a deleted circle can be brought back for 30 days, and is then erased."""

import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from companion.settings import Settings
from companion.web import create_app
from tests.support.clients import Circle
from tests.support.phone_site import follow, plant

STORED_NAMES = """async () => {
  const done = (request) => new Promise((got) => (request.onsuccess = () => got(request.result)));
  const database = await done(indexedDB.open(`companion:${companion.phone.folder}`));
  const blocks = await done(database.transaction("blocks").objectStore("blocks").getAll());
  database.close();
  const text = await new Blob(blocks).text();
  return ["Ermenegildo", "Filomena"].filter((name) => text.includes(name));
}"""


def test_a_launch_erases_a_circle_deleted_long_ago_and_a_recent_one_comes_back(phone, tmp_path):
    app = create_app(Settings(tmp_path / "data"))
    app.testing = True
    old, recent = Circle(app), Circle(app)
    for circle, name in ((old, "Ermenegildo"), (recent, "Filomena")):
        circle.start("scopa", "Anna", name)
        circle.call("DELETE", "circle")
    app.extensions["database"].close()
    with closing(sqlite3.connect(file := tmp_path / "data/companion.db", isolation_level=None)) as connection:
        connection.execute("UPDATE circles SET deleted_at = datetime('now', '-31 days') WHERE id = ?", [old.id])
        connection.execute("PRAGMA journal_mode = DELETE")
    plant(phone, file.read_bytes(), f"{old.key}.{recent.key}")

    phone.goto("/")
    assert phone.evaluate(STORED_NAMES) == ["Filomena"]
    phone.get_by_role("link", name="Deleted circle").tap()
    phone.get_by_role("button", name="Bring the circle back").tap()
    expect(phone.get_by_text("It is not syncing")).to_be_visible()
    follow(phone, "/")
    expect(phone.locator(".in-play")).to_contain_text("Filomena")
