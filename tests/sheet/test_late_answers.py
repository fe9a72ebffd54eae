"""Polls and previews whose answers come late, from somebody else, or not at all."""

from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.support import table
from tests.support.browser import answer_to
from tests.support.table import expect_totals, save, scala40_round

FOREIGN = """<div id="board">Hotel</div><p hx-swap-oob="innerHTML:[data-slot='sums']">Hotel</p>"""


@pytest.fixture
def game(circle):
    return circle.start("scala40", "Anna", "Bruno")


def is_a_poll(url):
    return "/live?" in url


def is_background(url):
    return is_a_poll(url) or "/preview" in url


def hold(page, matches, cause=lambda: None):
    """Holds back every such request, and gives the first."""
    held = []
    page.route(matches, lambda route: (held.append(route), page.evaluate("window.held = true")))
    cause()
    page.wait_for_function("() => window.held")
    return held[0]


def deliver(page, route, answer):
    """Returns once the page has dealt with it, which `follow_requests` lets it tell."""
    route.fulfill(response=answer)
    page.wait_for_function("(url) => ![...unanswered.values()].includes(url)", arg=route.request.url)


@pytest.fixture(autouse=True)
def follow_requests(phone):
    phone.add_init_script(
        """window.unanswered = new Map();
        addEventListener("htmx:beforeSend", ({ detail: { xhr, pathInfo } }) => {
          const url = new URL(pathInfo.finalRequestPath, location).href;
          unanswered.set(xhr, url);
          xhr.addEventListener("loadend", () => unanswered.delete(xhr));
        });"""
    )


@pytest.mark.parametrize("answer", [None, {"body": FOREIGN}, {"body": FOREIGN, "status": 511}])
def test_without_the_server_the_page_says_so_in_place_and_shows_nothing_foreign(phone, game, answer):
    scala40_round(table.open_sheet(phone, game), "Anna", Bruno=1)
    expect(table.seat(phone, "Bruno")).to_contain_text("0 + 1 = 1")
    phone.route(is_background, lambda route: route.fulfill(**answer) if answer else route.abort())
    table.press(phone, "2")
    expect(table.seat(phone, "Bruno")).to_contain_text("0 + 12 = 12")
    expect(phone.locator("#link-state")).to_have_text("No connection")
    assert phone.locator("#toast").text_content() == ""
    assert "Hotel" not in phone.content()
    expect(phone.locator(".outcome")).to_be_empty()


def test_a_preview_renews_a_stale_csrf_token(phone, game):
    table.open_sheet(phone, game).context.clear_cookies(name="companion_session")
    scala40_round(phone, "Anna", Bruno=1)
    expect(table.seat(phone, "Bruno")).to_contain_text("0 + 1 = 1")
    phone.context.clear_cookies(name="companion_session")
    table.press(phone, "2")
    expect(table.seat(phone, "Bruno")).to_contain_text("0 + 12 = 12")


@pytest.mark.parametrize("leave_the_page", [False, True])
def test_only_the_latest_preview_shows(phone, game, leave_the_page):
    scala40_round(table.open_sheet(phone, game), "Anna", Bruno=1)
    expect(table.seat(phone, "Bruno")).to_contain_text("0 + 1 = 1")
    older = hold(phone, "**/preview", lambda: table.press(phone, "2"))
    answer = answer_to(older)
    phone.route("**/preview", lambda route: route.continue_())
    if leave_the_page:
        table.to_closer(phone)
        phone.tap("#to-menu")
        expect(phone.locator("#board")).to_have_count(0)
        phone.go_back()
        table.open_hand(phone, "Bruno")
        expect(table.seat(phone, "Bruno")).to_contain_text("0 + 12 = 12")
    # A total that is opened again is typed afresh.
    table.press(phone, *("120" if leave_the_page else "0"))
    expect(table.seat(phone, "Bruno")).to_contain_text("0 + 120 = 120")
    deliver(phone, older, answer)
    assert "0 + 120 = 120" in table.seat(phone, "Bruno").text_content()


def test_a_poll_older_than_our_own_save_is_dropped(phone, circle, game):
    circle.play(game, points=[0, 5])
    scala40_round(table.open_sheet(phone, game), "Anna", Bruno=1)
    poll = hold(phone, is_a_poll)
    circle.change(game, "PUT", "rounds/1", entry={"points": [0, 7]})
    answer = answer_to(poll)
    assert answer.status == 200
    save(phone, 0, 8)
    deliver(phone, poll, answer)
    assert phone.locator(".totals > li > b").all_text_contents() == ["0", "8"]


def test_a_poll_of_one_page_never_lands_on_the_next(phone, circle, game):
    poll = hold(table.open_sheet(phone, game), is_a_poll)
    circle.play(game, points=[0, 7])
    answer = answer_to(poll)
    circle.play(game, points=[0, 1])
    phone.tap("#to-menu")
    expect(phone.locator("#board")).to_have_count(0)
    phone.go_back()
    expect_totals(phone, 0, 8)
    deliver(phone, poll, answer)
    assert phone.locator(".totals > li > b").all_text_contents() == ["0", "8"]


def test_a_link_still_changes_the_address_if_a_poll_redraws_it_while_its_page_is_coming(phone, circle, game):
    table.open_sheet(phone, game)
    menu = hold(phone, "**/menu", lambda: phone.tap("#to-menu"))
    circle.play(game, points=[0, 7])
    expect_totals(phone, 0, 7)
    menu.continue_()
    expect(phone).to_have_url(f"/games/{game}/menu")


def test_a_rematch_that_a_poll_hears_of_first_opens_once_at_its_own_address(phone, circle, game):
    circle.play(game, points=[0, 200])
    table.open_sheet(phone, game)
    asked = hold(phone, "**/rematch", phone.get_by_role("button", name="Rematch").tap)
    answer = answer_to(asked, max_redirects=0)
    address = f"/games/{circle.saved(game).rematch_id}"
    # Following the poll's news as well would be overtaken by the answer to the tap.
    phone.route(f"**{address}", lambda route: route.continue_() if route.request.redirected_from else None)
    expect(phone.locator("#board[data-rematch]")).to_be_visible()
    asked.fulfill(response=answer)
    expect(phone).to_have_url(address)
    expect(phone.locator("#to-menu")).to_be_in_viewport()
    phone.go_back()
    table.expect_result(phone, "Anna wins", 0, 200)


def test_a_first_page_is_ready_before_any_timer_has_run(phone, circle, game):
    """A busy phone can show a page, and so wake its poll, before it runs the page's timers."""
    phone.clock.install(time=0)
    phone.clock.pause_at(60)
    with phone.expect_response(lambda answer: "/live" in answer.url) as poll:
        table.open_sheet(phone, game)
    assert parse_qs(urlsplit(poll.value.url).query).get("stamp") == [circle.saved(game).stamp]
    assert poll.value.status == 204


def test_a_waiting_round_is_shown_as_saved_even_if_its_answer_comes_before_any_timer_has_run(phone, game):
    scala40_round(table.open_sheet(phone, game), "Anna", Bruno=7)
    phone.route(f"**/games/{game}?*", lambda route: route.abort())
    phone.tap("#save")
    expect(phone.locator("#outbox")).to_contain_text("Not saved yet")
    phone.goto("about:blank")
    phone.unroute_all()
    phone.clock.install(time=0)
    phone.clock.pause_at(60)
    table.open_sheet(phone, game)
    expect(phone.locator("#said")).to_have_text("Scores now: Anna 0. Bruno 7.")
