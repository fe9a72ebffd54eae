"""A page that has arrived only in part raises no script error, and works once the rest has come."""

from threading import Event

import pytest

from tests.support import table
from tests.support.browser import HOST, Phones, serving


@pytest.mark.parametrize("cut_before", [b'class="steps"', b"data-number"])
def test_a_sheet_that_is_still_arriving_bears_taps_and_a_turn_of_the_phone(app, browser, circle, cut_before):
    sheet = f"/games/{circle.start('scopa', 'Anna', 'Bruno')}"
    may_finish = Event()

    def slow_app(environ, start_response):
        environ.pop("HTTP_ACCEPT_ENCODING", None)
        body = b"".join(app(environ, start_response))
        cut = body.index(cut_before) if (environ["REQUEST_METHOD"], environ["PATH_INFO"]) == ("GET", sheet) else 0
        yield body[:cut]
        if cut:
            may_finish.wait(30)
        yield body[cut:]

    with serving(slow_app) as port, Phones(browser, f"http://{HOST}:{port}") as phones:
        page = phones.open(circle.key)
        page.goto(sheet, wait_until="commit")
        page.locator("[name=won-carte]").first.dispatch_event("click")
        page.set_viewport_size({"width": 664, "height": 390})
        page.evaluate("dispatchEvent(new StorageEvent('storage', { key: `companion:${location.pathname}` }))")
        assert page.evaluate("document.readyState") == "loading"
        may_finish.set()
        table.scopa_winners(page, "Anna", "Anna", "Anna", "Bruno")
        table.save(page, 3, 1)
