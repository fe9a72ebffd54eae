from playwright.sync_api import expect

from tests.phone.test_tied import tie
from tests.support import table
from tests.support.browser import Phones, serving_https
from tests.support.clients import Circle
from tests.support.phone_site import LAUNCH, follow


def test_a_game_deleted_on_the_server_comes_back_there_with_the_phones_next_round(phone, circle, browser, app):
    home = Circle(app)
    game = circle.start("scala40", "Anna", "Bruno")
    with serving_https(app) as address, Phones(browser, address) as others:
        tie(phone, f"{address}/open#{home.key}")
        [on_the_server] = home.call("GET", "games").json["games"]
        friend = table.open_sheet(others.open(home.key), on_the_server["id"])
        follow(phone, f"/games/{game}")

        home.call("DELETE", f"games/{on_the_server['id']}")
        for page in (friend, phone):
            expect(page.locator("#deleted")).to_be_visible(timeout=LAUNCH)
        table.scala40_round(phone, "Anna", Bruno=7)
        phone.tap("#save")
        expect(phone.locator("#outbox")).to_contain_text("Not saved yet: round 1.")
        phone.get_by_role("button", name="Bring it back").tap()
        for page in (phone, friend):
            table.expect_totals(page, 0, 7, timeout=LAUNCH)
