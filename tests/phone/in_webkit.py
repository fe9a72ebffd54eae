"""The phone build in WebKitGTK. It is no part of the usual run: docs/phone.md gives its command."""

import json
import signal
from urllib.parse import urlsplit

from tests.support.browser import serving
from tests.support.card_reader import OPEN, READ, addresses
from tests.support.phone_site import FOLDER
from tests.support.webkit import webkit

TOTALS = """[...document.querySelectorAll("#board:not(.waiting) .totals > li > b")].map((each) => each.textContent)"""
POINTS = "form.round [name^=points]"
TYPED = f"[...document.querySelectorAll({POINTS!r})].map((each) => each.value)"


def enter(phone, *points):
    for place, each in enumerate(points, start=1):
        phone.tap(f"li:nth-child({place}) > [data-open]")
        for digit in str(each):
            phone.tap(f"[data-key='{digit}']")


def save(phone, *points):
    enter(phone, *points)
    phone.tap("#save")


def kill_the_network_process(phone):
    """Waits until the page has reloaded by itself, and its new engine has started."""
    phone.evaluate("window.isOld = true")
    phone.signal_network_process(signal.SIGKILL)
    phone.expect("window.isOld || companion.phone.ready.then(() => 'reloaded')", "reloaded")


def test_it_installs_plays_offline_reopens_and_outlasts_its_network_process(host, tmp_path):
    with webkit(tmp_path, host.address) as phone:
        phone.expect("document.querySelector('#toast').textContent", "Ready. The app now works with no signal.")
        host.stop()
        phone.tap("a[href$='/new/plain']")
        phone.type("[name=name]", "Anna", "Bruno")
        phone.tap(".pinned .go")
        save(phone, 10, 5)
        phone.expect(TOTALS, ["10", "5"])
        sheet = phone.evaluate("location.href")

    with webkit(tmp_path, sheet) as phone:
        phone.expect(TOTALS, ["10", "5"])
        save(phone, 20, 5)
        phone.expect(TOTALS, ["30", "10"])

        # With no signal, and a round half entered.
        enter(phone, 7)
        kill_the_network_process(phone)
        phone.expect(TYPED, ["7", ""])

        # With the file host in reach, and a round that neither the engine nor localStorage has got onto the disk.
        host.start()
        enter(phone, "", 3)
        phone.signal_network_process(signal.SIGSTOP)
        phone.tap("#save")
        kill_the_network_process(phone)
        phone.expect(TOTALS, ["37", "13"])
        save(phone, 1, 1)
        phone.expect(TOTALS, ["38", "14"])

    # While it wakes the service worker, WebKit may ask the host for the document too, and then ignores the answer.
    assert {asked for asked in host.asked if "/games/" in asked} <= {urlsplit(sheet).path}


def read_a_picture(phone, found):
    """Gives the picture's width, or the reason for a failure."""
    return phone.evaluate(f"({OPEN})({json.dumps(found)}).then(() => {READ})")


def test_the_card_reader_runs_from_a_server(app, tmp_path):
    with serving(app) as port, webkit(tmp_path, f"http://127.0.0.1:{port}/") as phone:
        phone.expect("document.readyState === 'complete' && Boolean(companion)")
        assert read_a_picture(phone, addresses(app)) == 64


def test_the_card_reader_is_kept_for_when_there_is_no_signal(app, host, tmp_path):
    with webkit(tmp_path, host.address) as phone:
        phone.expect("document.querySelector('#toast').textContent", "Ready. The app now works with no signal.")
        host.stop()
        assert read_a_picture(phone, addresses(app, FOLDER)) == "offline"
        host.start()
        assert read_a_picture(phone, addresses(app, FOLDER)) == 64
        host.stop()
        assert read_a_picture(phone, addresses(app, FOLDER)) == 64
