"""Once a key has been traded for a cookie, no address holds it. A button of its own takes it to another browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import SMALL, flaws
from tests.support.clients import Circle, Visitor
from tests.support.table import expect_totals
from tests.support.valid_requests import Scene


def addresses_in_history(page):
    history = page.context.new_cdp_session(page).send("Page.getNavigationHistory")
    return [entry["url"] for entry in history["entries"]]


@pytest.mark.parametrize("role", ["circle", "score", "watch", "read", "table", "follow"])
def test_no_address_request_or_storage_keeps_the_key_of_a_link_that_was_opened(app, new_phone, role):
    scene = Scene(app)
    assert scene.event
    key, page, asked = scene.keys[role], new_phone(), []
    page.on("request", lambda request: asked.append(f"{request.url} {request.headers}"))
    page.goto(f"/open#{key}")
    expect(page).not_to_have_url(re.compile("/open"))
    page.reload()
    page.goto("/settings")
    expect(page.get_by_role("link", name="Open in another browser")).to_be_visible()
    stored = page.evaluate("JSON.stringify([sessionStorage, localStorage, document.cookie])")
    assert [each for each in [*addresses_in_history(page), *asked, stored] if key in each] == []


@pytest.mark.parametrize("path", ["/", "/games/GAME"])
def test_an_address_that_release_1_1_gave_a_key_still_opens_and_then_loses_it(new_phone, circle, path):
    game = circle.start("scopa", "Anna", "Bruno")
    key, page = circle.key_to("score", game), new_phone()
    page.goto(f"{path.replace('GAME', game)}#key={key}")
    expect_totals(page, 0, 0)
    expect(page).to_have_url(f"/games/{game}")
    assert [each for each in addresses_in_history(page) if key in each] == []


@pytest.mark.parametrize(("dark", "language"), [(False, "en"), (True, "it")])
def test_the_button_copies_a_link_that_opens_the_game_in_another_browser(new_phone, circle, dark, language):
    game = circle.start("scopa", "Anna", "Bruno")
    chat, safari = new_phone(circle.key_to("score", game), dark=dark, language=language, size=SMALL), new_phone()
    chat.add_init_script("addEventListener('copy', () => (window.copied = document.activeElement.value))")
    chat.goto("/")
    chat.tap("a[href='/settings']")
    chat.tap("a[href^='/another-browser']")
    chat.tap("[data-copy]")
    assert flaws(chat) == []

    safari.goto(f"/games/{game}")
    expect(safari.get_by_text("tap “Open in another browser”")).to_be_visible()
    safari.goto(chat.evaluate("copied"))
    expect_totals(safari, 0, 0)


def test_each_link_that_adds_something_is_offered_and_no_other(app):
    guest, own = Scene(app), Scene(app)
    assert guest.event
    gone = Circle(app)
    gone.call("DELETE", "circle")
    wanted = [own.keys["circle"], *(guest.keys[role] for role in ("read", "score", "table", "follow"))]
    page = Visitor(app, *wanted, own.keys["score"], own.keys["read"], gone.key).get("/another-browser")
    assert re.findall(r'data-copy="[^"#]*#([^"]+)"', page.text) == wanted
