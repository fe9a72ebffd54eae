"""A round that meets a dead link, a deleted game or a deleted circle waits, says why, and is saved when it can be."""

import pytest
from playwright.sync_api import expect

from companion.store.circles.links import find_links, replace_link
from tests.support import table
from tests.support.browser import flaws
from tests.support.clients import Circle, Visitor, text_of
from tests.support.table import expect_totals, scala40_round

DELETED = "This game has been deleted."


@pytest.fixture
def game(circle):
    return circle.start("scala40", "Anna", "Bruno")


def queue_a_round(page):
    scala40_round(page, "Anna", Bruno=7)
    page.tap("#save")
    expect(page.locator("#outbox")).to_contain_text("Not saved yet: round 1.")


@pytest.mark.parametrize("still_watching", [False, True])
def test_a_round_is_saved_once_the_new_link_is_open_in_another_tab(new_phone, circle, game, still_watching):
    old = circle.key_to("score", game)
    phone = new_phone(f"{old}.{circle.key_to('watch', game)}" if still_watching else old)
    phone.route("**/live?*", lambda route: route.fulfill(status=204))
    phone.clock.install()
    table.open_sheet(phone, game)
    with circle.database.writing() as session:
        new = replace_link(session, find_links(session, [old])[0], "another-key").key
    queue_a_round(phone)
    expect(phone.locator("#outbox")).to_contain_text("does not allow that" if still_watching else "no longer opens")
    # Opening a link puts its key in the cookie that all tabs share.
    phone.context.add_cookies([{"name": "companion_keys", "value": new, "url": phone.url.partition("/games")[0]}])
    phone.clock.fast_forward(10_000)
    expect_totals(phone, 0, 7)


def test_a_round_and_its_scopa_are_saved_once_their_circle_is_back(phone, circle):
    game = circle.start("scopa", "Anna", "Bruno")
    phone.clock.install()
    table.open_sheet(phone, game)
    circle.call("DELETE", "circle")
    expect(phone.locator("#link-state")).to_have_text("This link no longer works")
    table.scopa_winners(phone, "Anna", "Anna", "Anna", "Bruno")
    phone.tap("#save")
    table.sweep(phone, "Bruno")
    expect(phone.locator("#outbox")).to_contain_text("bring it back from Home")
    assert circle.call("POST", "circle/restore").status_code == 200
    phone.clock.fast_forward(10_000)
    expect_totals(phone, 3, 1)
    expect(phone.locator("#link-state")).to_be_empty()
    phone.wait_for_function("() => !localStorage.length")
    expect(phone.locator("[data-counter] output")).to_have_text(["0", "1"])


@pytest.mark.parametrize("reload", [False, True])
def test_a_deleted_game_is_brought_back_from_its_sheet_with_the_round_that_waited(phone, circle, game, reload):
    table.open_sheet(phone, game)
    circle.call("DELETE", f"games/{game}")
    expect(phone.locator("#deleted")).to_be_visible()
    queue_a_round(phone)
    expect(phone.locator("#link-state")).to_be_empty()
    expect(phone.locator(".screen")).not_to_contain_text("connection", use_inner_text=True)
    if reload:
        phone.reload()
    expect(phone.get_by_text(DELETED).first).to_be_visible()
    assert flaws(phone) == []
    phone.get_by_role("button", name="Bring it back").tap()
    expect_totals(phone, 0, 7)
    expect(phone.locator("#deleted")).to_be_hidden()


def test_a_guest_is_told_who_can_bring_the_game_back_and_plays_on_when_they_have(new_phone, circle, game):
    phone = table.open_sheet(new_phone(circle.key_to("score", game)), game)
    circle.call("DELETE", f"games/{game}")
    queue_a_round(phone)
    expect(phone.get_by_text("Whoever has the circle’s link can bring it back")).to_be_visible()
    expect(phone.get_by_role("button", name="Bring it back")).to_have_count(0)
    circle.call("POST", f"games/{game}/restore")
    expect_totals(phone, 0, 7)
    expect(phone.locator("#deleted")).to_be_hidden()


def test_only_a_link_to_the_game_is_told_that_it_was_deleted(app, circle, game):
    another_game = circle.key_to("score", circle.start("scopa", "Ugo", "Ida"))
    keys = [circle.key, circle.key_to("watch", game), another_game, Circle(app).key, "no-such-key"]
    circle.call("DELETE", f"games/{game}")
    answers = [Visitor(app, key).get(f"/games/{game}") for key in keys]
    assert [answer.status_code for answer in answers] == [404] * 5
    assert [DELETED in text_of(answer) for answer in answers] == [True, True, False, False, False]
    circle.call("DELETE", "circle")
    assert DELETED not in text_of(Visitor(app, circle.key).get(f"/games/{game}"))


def test_home_shows_a_waiting_round_as_soon_as_it_is_saved(phone, game):
    table.open_sheet(phone, game).context.set_offline(True)
    queue_a_round(phone)
    phone.route(f"**/games/{game}?*", lambda route: route.abort())
    phone.context.set_offline(False)
    phone.goto("/")
    totals = phone.locator(".in-play .standing b")
    expect(totals).to_have_text(["0", "0"])
    phone.unroute(f"**/games/{game}?*")
    expect(totals).to_have_text(["0", "7"])
    phone.tap(".in-play")
    expect_totals(phone, 0, 7)
    expect(phone).to_have_url(f"/games/{game}")
