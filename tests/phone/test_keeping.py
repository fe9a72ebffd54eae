"""A round that the phone has confirmed is never lost, and one that it has not is never passed off as saved."""

import os
import signal
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.support import table
from tests.support.phone_site import (
    PhoneCircle,
    confirmed,
    enter,
    fetch,
    follow,
    in_folder,
    own_browser,
    pages_are_drawn,
    processes,
    started,
)

#: Run in the engine's worker. The write of the blocks is begun, and its transaction is then held open for ever.
HANG_IN_MID_SAVE = """() => {
  const put = IDBObjectStore.prototype.put;
  self.hung = new Promise((done) => IDBObjectStore.prototype.put = function (value, key) {
    const again = () => (this.get(key).onsuccess = () => (done(), again()));
    if (key === "head") again();
    return put.call(this, value, key);
  });
}"""
REFUSE = """(name) => {
  const put = (self.usualPut ||= IDBObjectStore.prototype.put);
  IDBObjectStore.prototype.put = function (value, key) {
    if (name && key === "head") throw new DOMException("", name);
    return put.call(this, value, key);
  };
}"""


def kill(page):
    for _kind, process in processes(page):
        with suppress(ProcessLookupError):
            os.kill(process, getattr(signal, "SIGKILL", signal.SIGTERM))
    with suppress(Error):
        page.wait_for_event("close")


def test_games_outlast_a_restart_a_kill_after_a_save_and_a_kill_in_the_middle_of_one(browser, host, tmp_path):
    def launch():
        return own_browser(browser, tmp_path / "profile", host.address)

    with launch() as page:
        page.goto("/")
        host.stop()
        table.new_game(page, "plain", "Nonna Pina", "Zio Gennaro")
        sheet = page.url
        enter(page, 10, 5)
        confirmed(page, 1)
    with launch() as page:
        page.goto(sheet)
        enter(page, 20, 5)
        confirmed(page, 2)
        kill(page)
    with launch() as page:
        page.goto(sheet)
        confirmed(page, 2)
        page.workers[-1].evaluate(HANG_IN_MID_SAVE)
        enter(page, 40, 5)
        page.workers[-1].evaluate("hung")
        expect(page.locator("#outbox")).to_contain_text("Not saved yet")
        confirmed(page, 2)
        kill(page)
    with launch() as page:
        # Without the outbox, only what the engine stored can come back.
        page.add_init_script("localStorage.clear()")
        page.goto(sheet)
        confirmed(page, 2)
        table.expect_totals(page, 30, 10)
        enter(page, 40, 5)
        confirmed(page, 3)
        table.from_menu(page, "End the game now")
        page.get_by_role("button", name="End the game").tap()
        table.expect_result(page, "Nonna Pina wins", 70, 15)


def test_two_tabs_score_one_game(phone, circle, host):
    game = circle.start("plain", "Anna", "Bruno")
    follow(phone, f"/games/{game}")
    other = table.open_sheet(in_folder(phone.context.new_page(), host.address), game)
    enter(phone, 1, 2)
    confirmed(other, 1)
    enter(other, 10, 20)
    confirmed(phone, 2)

    # Both write at once, again and again: each write lands on top of all the others.
    race = """([key, name]) => void (window.made = Promise.all([...Array(12).keys()].map(async (each) => {
      const body = JSON.stringify({ game: "plain", sides: [[name + each], ["Bruno"]] });
      const headers = { Authorization: `Bearer ${key}`, "Content-Type": "application/json" };
      return (await (await fetch(`${companion.phone.site}api/v1/games`, { method: "POST", body, headers })).json()).id;
    })))"""
    phone.evaluate(race, [circle.key, "Carla"])
    other.evaluate(race, [circle.key, "Dario"])
    made = phone.evaluate("made") + other.evaluate("made")
    other.close()
    phone.reload()
    assert [circle.call("GET", f"games/{each}").status_code for each in made] == [200] * 24
    assert len(set(made)) == 24
    assert circle.sheet(game)["totals"] == [11, 22]


def test_a_round_that_cannot_be_stored_is_not_saved_and_waits_until_it_can(phone, circle):
    game = circle.start("plain", "Anna", "Bruno")
    follow(phone, f"/games/{game}")
    engine = phone.workers[-1]
    engine.evaluate(REFUSE, "QuotaExceededError")
    enter(phone, 7, 3)
    expect(phone.locator("#outbox")).to_contain_text("Not saved: this phone’s storage is full")
    assert circle.sheet(game)["rounds"] == []
    assert circle.offer(game, points=[1, 1]).json["error"]["code"] == "disk_full"
    engine.evaluate(REFUSE, "UnknownError")
    expect(phone.locator("#outbox")).to_contain_text("Not saved: the browser refuses")
    phone.reload()
    confirmed(phone, 1)
    assert circle.sheet(game)["totals"] == [7, 3]


def test_a_save_writes_only_the_blocks_that_it_changed(phone, circle):
    games = [circle.start("plain", f"Anna {each}", "Bruno") for each in range(40)]
    count = """() => {
      const put = IDBObjectStore.prototype.put;
      self.written = 0;
      IDBObjectStore.prototype.put = function (value, key) {
        written += value.byteLength || 0;
        return put.call(this, value, key);
      };
    }"""
    phone.workers[-1].evaluate(count)
    circle.play(games[0], points=[1, 2])
    assert 0 < phone.workers[-1].evaluate("written") <= 16 * 4096


@pytest.mark.parametrize("address", ["?resume", ""])
def test_a_launch_shows_the_last_sheet_and_takes_a_round_before_the_engine_has_started(phone, host, address):
    circle = PhoneCircle(phone)
    game = circle.start("plain", "Anna", "Bruno")
    circle.play(game, points=[3, 1])
    follow(phone, f"/games/{game}")
    pages_are_drawn(phone)
    phone.add_init_script(
        """const post = Worker.prototype.postMessage, held = [];
        Worker.prototype.postMessage = function (...message) { held.push(() => post.apply(this, message)); };
        window.release = () => { Worker.prototype.postMessage = post; held.forEach((send) => send()); };"""
    )
    phone.launch(host.address + address)
    if not address:
        phone.get_by_role("link", name="Continue").tap()
    table.expect_totals(phone, 3, 1)
    enter(phone, 5, 5)
    expect(phone.locator("#outbox")).to_contain_text("Not saved yet")
    phone.evaluate("release()")
    confirmed(started(phone), 2)
    assert fetch(phone, "health") == [200, '{"status":"ok"}\n']


def test_a_page_that_is_frozen_for_back_in_mid_save_locks_no_other_out_and_starts_again(phone, circle, host):
    game = circle.start("plain", "Anna", "Bruno")
    follow(phone, f"/games/{game}")
    phone.workers[-1].evaluate(HANG_IN_MID_SAVE)
    enter(phone, 7, 3)
    phone.workers[-1].evaluate("hung")
    phone.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', { persisted: true }))")

    other = in_folder(phone.context.new_page(), host.address)
    other.goto("/rules")
    other.close()
    with phone.expect_navigation():
        phone.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    confirmed(started(phone), 1)
    assert circle.sheet(game)["totals"] == [7, 3]
