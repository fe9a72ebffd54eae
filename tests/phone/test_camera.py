"""The camera's screen in the phone build, with the real reader."""

from playwright.sync_api import expect

from tests.camera.doubles import SCENES, SLOW, expect_headline, key, photograph
from tests.support import table


def test_after_its_first_use_the_camera_reads_a_hand_with_no_signal(phone, circle, host):
    table.closed(table.open_sheet(phone, circle.start("scala40", "Anna", "Bruno")), "Anna")
    host.start()
    # Wherever the tests run, the phone has no live camera.
    phone.evaluate("companion.camera.isLive = false")
    photograph(phone, file=SCENES / "empty.jpg")
    expect_headline(phone, "No cards found", timeout=SLOW)
    host.stop()

    phone.reload()
    expect(key(phone, "Camera")).to_be_visible()
    phone.evaluate("companion.camera.isLive = false")
    photograph(phone, file=SCENES / "hand7.jpg")
    expect_headline(phone, "7 cards, 44", timeout=SLOW)
    phone.tap("[data-do=use]")
    table.save(phone, 0, 44)
