"""What iPhones are reported to do, acted out in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from tests.support import table
from tests.tournaments.club import Event

LOCK_NEEDS_A_TAP = """
window.asked = [];
navigator.wakeLock = {
  async request() {
    asked.push(Boolean(window.event) && event.type === "click");
    if (!asked.at(-1)) throw new DOMException("", "NotAllowedError");
    return { release() {} };
  },
};
"""
INSTALLED_AND_SLOW = """
window.shared = [];
navigator.standalone = true;
navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => {
  if (!window.event || event.type !== "click") throw new DOMException("", "NotAllowedError");
  shared.push([file.name, await file.text()]);
};
"""
SHARING_FAILS = """
navigator.canShare = () => true;
navigator.share = () => Promise.reject(new DOMException("", "NotAllowedError"));
"""


def test_a_refused_wake_lock_is_asked_for_again_at_the_next_tap(phone, circle):
    phone.add_init_script(LOCK_NEEDS_A_TAP)
    table.open_sheet(phone, circle.start("scopa", "Anna", "Bruno"))
    phone.wait_for_function("() => asked.length")
    table.scopa_winners(phone, "Anna", "Bruno")
    assert phone.evaluate("asked") == [False, True]


def test_the_halls_screen_asks_again_for_its_wake_lock_at_the_next_tap(new_phone, circle):
    event = Event(circle, 4).draw()
    hall = new_phone(event.key())
    hall.add_init_script(LOCK_NEEDS_A_TAP)
    hall.goto(f"/tournaments/{event.id}/hall")
    hall.wait_for_function("() => asked.length")
    hall.touchscreen.tap(5, 5)
    hall.wait_for_function("() => asked.at(-1)")


def test_an_installed_app_shares_a_download_even_if_it_comes_too_late_for_the_tap(phone, circle):
    circle.start("scopa", "Anna", "Bruno")
    phone.add_init_script(INSTALLED_AND_SLOW)
    phone.goto(f"/circles/{circle.id}/data")
    link = phone.get_by_role("link", name="Export everything")
    link.tap()
    expect(phone.locator("#toast")).to_contain_text("tap again")
    link.tap()
    phone.wait_for_function("() => shared.length")
    [(name, text)] = phone.evaluate("shared")
    assert name.endswith(".json.txt")
    assert len(json.loads(text)["games"]) == 1


@pytest.mark.parametrize("name", ["Send the picture", "Spreadsheet"])
@pytest.mark.parametrize(
    ("share_sheet", "said"),
    [("", "Open in another browser"), (SHARING_FAILS, "The file was not sent")],
    ids=["none", "fails"],
)
def test_an_installed_app_downloads_nothing_even_when_it_cannot_share(phone, circle, name, share_sheet, said):
    game = circle.start("scopa", "Anna", "Bruno")
    circle.play(game, points=[11, 4])
    downloads = []
    phone.on("download", downloads.append)
    phone.add_init_script(f"navigator.standalone = true; {share_sheet}")
    phone.goto(f"/games/{game}/result")
    expect(phone.locator("[data-picture][src^='blob:']")).to_be_attached()
    link = phone.get_by_role("link", name=name).first
    link.tap()
    if share_sheet and name == "Spreadsheet":
        expect(phone.locator("#toast")).to_contain_text("tap again")
        link.tap()
    expect(phone.locator("#toast")).to_contain_text(said)
    assert downloads == []
