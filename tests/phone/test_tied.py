"""The phone build, tied to a real server over HTTPS."""

import json

import pytest
from playwright.sync_api import expect

from companion.demo import fill_with_demo
from companion.store.circles.links import find_links, replace_link
from companion.store.circles.log import CircleChangeKind, log_change
from tests.phone.test_keeping import REFUSE
from tests.support.browser import Phones, flaws, serving_https
from tests.support.clients import Circle
from tests.support.phone_site import LAUNCH, PhoneCircle, fetch, follow
from tests.transfer.copies import listed
from tests.transfer.games import export


@pytest.fixture
def address(app):
    with serving_https(app) as address:
        yield address


@pytest.fixture
def home(app):
    """The circle on the server."""
    return Circle(app)


def paste(page, link):
    page.locator("[name=link]:visible").fill(link)
    page.get_by_role("button", name="Check this link").tap()
    expect(page.get_by_role("heading", name="Sync with this circle?")).to_be_visible(timeout=LAUNCH)


def agree(page, button, within=LAUNCH):
    page.get_by_role("button", name=button).tap()
    expect(page.get_by_role("heading", name="Everything is sent")).to_be_visible(timeout=within)


def tie(page, link, within=LAUNCH):
    follow(page, "/phone/tie")
    paste(page, link)
    agree(page, "Join the two circles", within)


def signal_returns(page):
    page.evaluate("dispatchEvent(new Event('online'))")


def test_a_tied_phone_scores_with_no_signal_and_then_syncs_both_ways(phone, browser, app, home):
    at_home = home.start("scopa", "Nonna Pina", "Zio Gennaro")
    page, pocket = phone, PhoneCircle(phone)
    in_the_bar = pocket.start("scala40", "Nonna Pina", "Maria Grazia")
    line, flag = page.locator("[data-sync-line]"), page.locator("[data-sync-flag]")
    with serving_https(app) as address, Phones(browser, address) as others:
        follow(page, "/phone/tie")
        paste(page, f"{address}/open#{home.key}")
        assert (len(listed(home)), len(listed(pocket))) == (1, 1)
        agree(page, "Join the two circles")
        assert flaws(page) == []
        assert len(listed(home)) == len(listed(pocket)) == 2
        friend = others.open(home.key)
        friend.goto(f"/games/{listed(home)[0]['id']}")

        follow(page, f"/games/{in_the_bar}")
        page.context.set_offline(True)
        pocket.play(in_the_bar, points=[0, 30])
        home.play(at_home, points=[3, 1])
        page.reload()
        expect(line).to_have_text("1 game is still to be sent", timeout=LAUNCH)
        expect(flag).to_have_text("Not sent yet", timeout=LAUNCH)
        expect(flag).to_be_in_viewport()
        assert listed(home)[0]["totals"] == [0, 0]

        page.context.set_offline(False)
        expect(line).to_contain_text("Everything is sent", timeout=LAUNCH)
        expect(flag).to_be_empty()
        expect(friend.locator(".totals b").last).to_have_text("30", timeout=LAUNCH)
        follow(page, f"/games/{listed(pocket)[1]['id']}")
        expect(page.locator(".totals b").first).to_have_text("3", timeout=LAUNCH)

        with home.database.writing() as session:
            home.key = replace_link(session, find_links(session, [home.key])[0], "another-key").key
        pocket.play(in_the_bar, points=[5, 0])
        expect(flag).to_have_text("Not syncing", timeout=LAUNCH)
        line.tap()
        expect(page.get_by_text("it has been replaced")).to_be_visible(timeout=LAUNCH)
        club = Circle(app)
        club.start("scopa", "Ugo", "Ida")
        paste(page, f"{address}/open#{club.key}")
        expect(page.get_by_text("1 game · Ida, Ugo")).to_be_visible(timeout=LAUNCH)
        assert flaws(page) == []
        page.get_by_role("button", name="Do not use this link").tap()
        expect(page.get_by_text("it has been replaced")).to_be_visible(timeout=LAUNCH)
        assert len(listed(club)) == 1
        paste(page, f"{address}/open#{home.key}")
        agree(page, "Sync the two")
        assert listed(home)[0]["totals"] == [5, 30]


def with_a_long_history(circle, seed):
    """400 games, one of them of 1,000 rounds, and a log that takes several exchanges."""
    fill_with_demo(circle.database, circle.id, 399, seed)
    with circle.database.writing() as session:
        for number in range(1200):
            log_change(session, circle.id, CircleChangeKind.CIRCLE_NAME, name=f"Circle {number}")
    game = circle.start("plain", "Ada", "Marco")
    circle.play(game, points=[1, 0])
    file = json.loads(export(circle))
    changes = file["games"][-1]["changes"]
    changes += [changes[-1] | {"id": f"r{seed}-{at}", "round": f"r{at}", "number": at} for at in range(2, 1001)]
    assert circle.call("POST", "import", file).status_code == 201
    return circle


def test_400_games_travel_each_way(phone, circle, app, home, address):
    with_a_long_history(home, seed=1)
    headers = {"Authorization": f"Bearer {circle.key}", "Content-Type": "application/json"}
    ours = export(with_a_long_history(Circle(app), seed=2)).decode()
    assert fetch(phone, "api/v1/import", "POST", ours, headers)[0] == 201
    tie(phone, f"{address}/open#{home.key}", within=5 * LAUNCH)
    on_the_server = export(home).decode()
    assert len(json.loads(on_the_server)["games"]) == 800
    assert fetch(phone, "api/v1/export", headers=headers)[1] == on_the_server


def test_it_syncs_from_any_page_and_shows_what_came_unless_somebody_is_typing(phone, circle, home, address):
    at_home, here = home.start("scopa", "Anna", "Bruno"), circle.start("scala40", "Ugo", "Ida")
    tie(phone, f"{address}/open#{home.key}")
    phone.context.set_offline(True)
    circle.play(here, points=[0, 30])
    phone.goto("/rules")
    phone.context.set_offline(False)
    phone.wait_for_event("response", lambda response: "/send/reply" in response.url, timeout=LAUNCH)
    assert listed(home)[0]["totals"] == [0, 30]

    follow(phone, "/")
    home.play(at_home, points=[7, 1])
    signal_returns(phone)
    expect(phone.locator(".in-play", has_text="Anna")).to_contain_text("Anna 7 Bruno 1", timeout=LAUNCH)

    phone.locator("a[href*='/circles/']").first.tap()
    phone.get_by_text("Name this circle").tap()
    home.start("scopa", "Anna", "Nonna Pina")
    signal_returns(phone)
    expect(phone.locator(".paper")).to_contain_text("Nonna Pina", timeout=LAUNCH)
    phone.locator("[name=name]").fill("Bar Sp")
    home.start("scopa", "Anna", "Zio Gennaro")
    for _step in ("the news", "the game", "the end of the run", "the next run"):
        with phone.expect_response("**/fetch/reply*", timeout=LAUNCH):
            signal_returns(phone)
    assert len(listed(circle)) == 4
    expect(phone.locator("[name=name]")).to_have_value("Bar Sp")
    expect(phone.locator("[name=name]")).to_be_focused()


def test_a_phone_that_can_store_nothing_says_so_and_still_sends_every_game(phone, circle, home, address):
    circle.start("scala40", "Ugo", "Ida")
    tie(phone, f"{address}/open#{home.key}")
    phone.context.set_offline(True)
    for _ in range(10):
        circle.start("scala40", "Ugo", "Ida")
    unreachable = phone.get_by_text("The server cannot be reached")
    expect(unreachable).to_be_visible(timeout=LAUNCH)
    home.start("scopa", "Anna", "Bruno")
    phone.workers[-1].evaluate(REFUSE, "QuotaExceededError")
    phone.context.set_offline(False)
    expect(phone.get_by_text("this phone’s storage is full")).to_be_visible(timeout=LAUNCH)
    for _turn in range(3):
        if len(listed(home)) == 12:
            break
        with phone.expect_response("**/send/reply*", timeout=LAUNCH):
            signal_returns(phone)
    expect(unreachable).to_be_hidden()
    assert (len(listed(home)), len(listed(circle))) == (12, 11)
    phone.workers[-1].evaluate(REFUSE, "")
    expect(phone.get_by_role("heading", name="Everything is sent")).to_be_visible(timeout=LAUNCH)
    expect(phone.get_by_text("a problem on this phone")).to_be_hidden()
    assert len(listed(circle)) == 12


@pytest.mark.parametrize(("page", "link"), [("data", "Export everything"), ("data/delete", "Export everything first")])
def test_any_export_ends_the_reminder_to_make_a_copy(phone, circle, page, link):
    for _ in range(3):
        circle.start("scopa", "Anna", "Bruno")
    follow(phone, "/")
    expect(phone.get_by_text("3 games have not been copied")).to_be_visible()
    its_page = phone.locator("a[href*='/circles/']:not([href$='.json'])").first.get_attribute("href")
    follow(phone, f"{its_page[its_page.index('/circles/') :]}/{page}")
    with phone.expect_download(), phone.expect_response("**/copied"):
        phone.get_by_role("link", name=link).tap()
    assert "not been copied" not in fetch(phone, "")[1]
