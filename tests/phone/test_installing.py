"""The first visit, and updates."""

import json
import shutil
import sqlite3
from pathlib import Path

import pytest
from playwright.sync_api import expect

from companion.store.database.migrate import FORMATS
from tests.phone.test_launching import KEPT
from tests.support import table
from tests.support.browser import HOST, Phones, flaws, serving
from tests.support.phone_site import (
    FOLDER,
    LAUNCH,
    PhoneCircle,
    fetch,
    follow,
    in_folder,
    plant,
    release,
    started,
)

RELEASED = Path(__file__).parent.parent / "store/format-0002.sql"


def looks_for_an_update(page):
    page.evaluate("dispatchEvent(new Event('online'))")


def test_a_sent_verdict_fetches_the_app_into_a_new_phone_and_goes_on_where_it_was_cut_short(phone, phones, host):
    def parts():
        return [path for path in host.asked if "/parts/" in path]

    follow(phone, "/referee")
    phone.get_by_role("button", name="More questions").tap()
    phone.get_by_role("button", name="May I take the discard?").tap()
    table.tap_cards(phone, "8h 8c 8d Qs 2c verdict")
    expect(phone.get_by_role("img", name="hidden card")).to_have_count(2)
    link = phone.locator("[data-send]").get_attribute("data-send")
    assert link.startswith(f"{host.address}#/referee?")
    phone.close()

    host.start()
    host.refuses = lambda path: "/parts/" in path and len(parts()) > 20
    page = phones.open(language="it")
    page.goto(link)
    expect(page.get_by_role("alert")).to_contain_text("Il download si è fermato")
    assert 0 < page.get_by_role("progressbar").evaluate("bar => bar.value") < 1
    assert flaws(page) == []
    page.goto("about:blank")
    fetched = set(parts()[:15])
    host.asked.clear()
    host.refuses = lambda path: False
    elsewhere = []
    page.context.on("request", lambda request: request.url.startswith(host.address) or elsewhere.append(request.url))
    page.goto(link)
    expect(page.locator("#toast")).to_contain_text("funziona anche senza campo", timeout=LAUNCH)
    expect(page.locator(".ruling h2")).to_have_text("Si può prendere", timeout=LAUNCH)
    assert "donna di picche" not in page.content()
    assert not fetched & set(parts())
    assert elsewhere == []
    assert all(path.startswith(FOLDER) for path in host.asked)


def test_a_damaged_part_is_not_kept(phones, host):
    next((host.folder / "parts").iterdir()).write_bytes(b"<h1>Sign in to the hotel's Wi-Fi</h1>")
    page = phones.open()
    page.goto(host.address)
    expect(page.get_by_role("alert")).to_contain_text("The download has stopped", timeout=LAUNCH)


@pytest.mark.parametrize(
    ("lack", "said"),
    [
        ("delete window.WebAssembly", "This browser cannot run the app"),
        ("delete Navigator.prototype.serviceWorker", "This browser cannot run the app"),
        ("caches.open = () => Promise.reject(new DOMException('', 'SecurityError'))", "does not let the site store"),
        ("Cache.prototype.put = () => Promise.reject(new DOMException('', 'QuotaExceededError'))", "no room"),
        (None, "starts with https://"),
    ],
)
def test_a_browser_that_cannot_keep_the_app_says_why(phones, host, lack, said):
    page = phones.open()
    page.add_init_script(lack or "")
    page.goto(host.address if lack else host.address.replace("127.0.0.1", HOST))
    expect(page.get_by_role("alert")).to_contain_text(said)


def test_an_update_waits_for_the_round_and_for_other_tabs_and_arrives_whole(phone, circle, host):
    game = circle.start("scopa", "Anna", "Bruno")
    follow(phone, f"/games/{game}")
    table.scopa_winners(phone, "Anna", "Bruno")
    release(host, phone_js=b"\nwindow.isNew = true;", phone_css=b"\n")
    host.asked.clear()
    host.refuses = lambda path: "/parts/" in path and sum("/parts/" in each for each in host.asked) > 1
    with phone.expect_event("requestfailed", lambda request: "/parts/" in request.url, timeout=LAUNCH):
        phone.launch(host.address)
    expect(phone.get_by_role("button", name="Update now")).to_be_hidden()

    host.refuses = lambda path: False
    looks_for_an_update(phone)
    expect(phone.get_by_role("button", name="Update now")).to_be_visible()
    assert len({path for path in host.asked if "/parts/" in path}) == 2
    host.stop()
    table.open_sheet(phone, game)
    assert not phone.evaluate("window.isNew")
    table.choose(phone, "Settebello", "Anna")
    table.choose(phone, "Primiera", "Anna")
    phone.tap("#save")
    expect(phone.locator(".ledger a")).to_have_count(1)

    other = in_folder(phone.context.new_page(), host.address)
    other.goto("/")
    other.get_by_role("button", name="Update now").tap()
    expect(other.locator("#toast")).to_contain_text("other tabs")
    other.close()
    phone.launch(phone.url)
    expect(phone.locator("#toast")).to_have_text("The app is up to date.", timeout=LAUNCH)
    assert phone.evaluate("window.isNew")
    table.expect_totals(phone, 3, 1)


def test_what_is_kept_for_a_deleted_game_holds_no_update_back_and_outlasts_it(phone, circle, host):
    game = circle.start("scopa", "Anna", "Bruno")
    follow(phone, f"/games/{game}")
    table.scopa_winners(phone, "Anna", "Bruno")
    follow(phone, "/")
    assert circle.call("DELETE", f"games/{game}").status_code == 200
    kept = f"companion.kept.read('{FOLDER}games/{game}')"
    draft = phone.evaluate(kept)["draft"]
    release(host, phone_js=b"\nwindow.isNew = true;")
    phone.goto("/")
    expect(phone.get_by_role("button", name="Update now")).to_be_visible()
    phone.launch(host.address)
    expect(phone.locator("#toast")).to_have_text("The app is up to date.", timeout=LAUNCH)
    assert phone.evaluate("window.isNew")
    assert phone.evaluate(kept)["draft"] == draft


def test_a_new_service_worker_that_arrives_while_the_app_is_busy_does_not_hang_the_next_launch(phone, host):
    with (host.folder / "service.js").open("a") as script:
        script.write("// A later release.\n")
    host.start()
    keep_busy = """async () => {
      const updated = (await navigator.serviceWorker.getRegistration()).update();
      for (let count = 0; count < 200; count++) {
        await fetch(`${companion.phone.site}health`);
        await new Promise((next) => setTimeout(next, 2));
      }
      await updated;
    }"""
    phone.evaluate(keep_busy)
    phone.goto("/rules")
    assert phone.evaluate("navigator.serviceWorker.getRegistration().then(({ waiting }) => Boolean(waiting))")


def test_an_update_that_cannot_start_gives_way_to_the_build_before_it(phone, circle, host):
    game = circle.start("scopa", "Anna", "Bruno")
    release(host, engine_mjs=b"\nthrow new Error('a bad release');")
    phone.goto("/")
    phone.get_by_role("button", name="Update now").tap()
    expect(phone.locator("#toast")).to_contain_text("The update could not start", timeout=LAUNCH)
    assert circle.sheet(game)["totals"] == [0, 0]


def test_an_update_migrates_stored_games_and_keeps_a_copy_of_them_as_they_were(phone, host, tmp_path):
    old = sqlite3.connect(":memory:")
    old.executescript(RELEASED.read_text("utf-8"))
    [(key,)] = old.execute("SELECT key FROM links WHERE role = 'circle' COLLATE NOCASE LIMIT 1")
    [(games,)] = old.execute("SELECT count(*) FROM games JOIN links USING (circle_id) WHERE key = ?", [key])
    release(host, phone_js=b"\n")
    phone.goto("/")
    update = phone.get_by_role("button", name="Update now")
    expect(update).to_be_visible()
    host.stop()
    plant(phone, old.serialize(), key)
    update.tap()
    expect(phone.locator("#toast")).to_have_text("The app is up to date.", timeout=LAUNCH)

    phone.goto("/phone")
    _status, export = fetch(phone, "api/v1/export", headers={"Authorization": f"Bearer {key}"})
    assert len(json.loads(export)["games"]) == games > 0
    with phone.expect_download() as download:
        phone.get_by_role("link", name="as it was before the last update").tap()
    assert download.value.suggested_filename.endswith(f"before-format-{FORMATS[0]}.db")
    download.value.save_as(tmp_path / "copy.db")
    assert list(sqlite3.connect(tmp_path / "copy.db").iterdump()) == list(old.iterdump())


def test_a_server_offers_the_build_and_a_nearly_full_phone_keeps_no_snapshot(app, browser, host, stranger, tmp_path):
    assert "Play with no signal" not in stranger.read("/")
    release(host, launch_mjs=b"\nnavigator.storage.estimate = async () => ({ quota: 90e6, usage: 30e6 });")
    shutil.copytree(host.folder, tmp_path / "data/phone")
    with serving(app) as port, Phones(browser, f"http://127.0.0.1:{port}") as phones:
        page = phones.open()
        page.goto("/")
        page.get_by_role("link", name="Play with no signal").tap()
        expect(page.get_by_role("link", name="Your games are on this phone")).to_be_visible(timeout=LAUNCH)
        circle = PhoneCircle(started(page))
        assert circle.play(circle.start("plain", "Anna", "Bruno"), points=[1, 2])["totals"] == [1, 2]
        assert [address for address in page.evaluate(KEPT) if "?" in address] == []
    with app.extensions["database"].engine.connect() as connection:
        assert connection.exec_driver_sql("SELECT count(*) FROM games").scalar() == 0
