"""The camera's screen with the real reader, on drawn scenes."""

import pytest
from playwright.sync_api import expect

from tests.camera.doubles import SCENES, SLOW, expect_headline, key, photograph
from tests.support import table
from tests.support.browser import FLAGS, Phones, installed_chromium, serving_https


@pytest.fixture
def live_phone(browser, app, circle, tmp_path):
    """A phone on HTTPS whose camera sees a hand of seven. The headless shell has no camera."""
    (film := tmp_path / "hand.mjpeg").write_bytes((SCENES / "hand7.jpg").read_bytes())
    camera = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={film}"]
    program = installed_chromium()
    options = {"executable_path": program, "channel": None if program else "chromium", "args": [*FLAGS, *camera]}
    with (
        browser.browser_type.launch(**options) as whole,
        serving_https(app) as address,
        Phones(whole, address) as phones,
    ):
        yield phones.open(circle.key, permissions=["camera"])


def test_the_live_view_reads_a_hand_and_then_ends_the_camera_and_the_worker(live_phone, circle):
    page = table.open_sheet(live_phone, circle.start("scala40", "Anna", "Bruno", limit=201))
    table.closed(page, "Anna")
    with page.expect_worker() as started:
        key(page, "Camera").tap()
    expect(key(page, "Take it now")).to_be_enabled()
    track = page.evaluate_handle("document.querySelector('video').srcObject.getTracks()[0]")
    expect_headline(page, "7 cards, 44", timeout=SLOW)
    assert track.evaluate("(track) => track.readyState") == "ended"
    with started.value.expect_event("close"):
        page.tap("[data-do=use]")
    table.save(page, 0, 44)


def test_a_photo_is_read_over_plain_http_and_reaches_the_referee(phone):
    phone.goto("/referee?game=scala40&ask=hand")
    photograph(phone, file=SCENES / "empty.jpg")
    expect_headline(phone, "No cards found", timeout=SLOW)
    photograph(phone, by="Take again", file=SCENES / "hand7.jpg")
    expect_headline(phone, "7 cards", timeout=SLOW)
    phone.tap("[data-do=use]")
    expect(phone.locator(".stage .laid")).to_have_count(7)
