"""Nothing that was entered is lost to a reload, a dropped connection or a restart."""

import pytest
from playwright.sync_api import expect

from companion.web import create_app
from tests.support import table
from tests.support.browser import HOST, Phones, lose_the_answer, serving
from tests.support.table import expect_totals, save, scala40_round


@pytest.fixture
def game(circle):
    return circle.start("scala40", "Anna", "Bruno", "Carla")


def is_a_save(url):
    return "?shape=" in url and "/live?" not in url


def test_a_half_entered_round_survives_a_reload_a_closed_tab_and_a_visit_to_the_referee(phone, game):
    scala40_round(table.open_sheet(phone, game), "Anna", Bruno="K 9")
    phone.reload()
    table.press(phone, "4")
    expect(table.seat(phone, "Bruno")).to_contain_text("0 + 23 = 23")
    table.to_closer(phone)
    phone.get_by_role("link", name="Referee").tap()
    table.tap_cards(phone, "7h 8h")
    phone.get_by_role("link", name="Game", exact=True).tap()
    table.hand(phone, "Carla", 7)
    again = table.open_sheet(phone.context.new_page(), game)
    phone.close()
    save(again, 0, 23, 7)


def test_with_no_connection_rounds_queue_in_order_and_go_when_they_can(phone, circle, game):
    table.open_sheet(phone, game).context.set_offline(True)
    for closer, hands in (("Anna", {"Bruno": 1, "Carla": 2}), ("Bruno", {"Anna": 30, "Carla": 40})):
        scala40_round(phone, closer, **hands)
        phone.tap("#save")
    expect(phone.locator("#outbox")).to_contain_text("Not saved yet: rounds 1, 2.")
    expect(phone.locator("#save")).to_have_text("Save round 3")
    scala40_round(phone, "Carla", Anna=5)
    table.to_closer(phone)

    for link in ("#to-menu", "#to-referee"):
        phone.tap(link)
        expect(phone.locator("#toast")).to_contain_text("There is no connection")
    assert phone.url.endswith(game)

    phone.context.set_offline(False)
    expect_totals(phone, 30, 1, 42)
    expect(phone.get_by_text("Not saved yet")).to_be_hidden()
    table.hand(phone, "Bruno", 6)
    save(phone, 35, 7, 42)
    assert [each["points"] for each in circle.sheet(game)["rounds"]] == [[0, 1, 2], [30, 0, 40], [5, 6, 0]]


def test_a_round_whose_answer_was_lost_is_sent_again_and_counts_once(phone, circle, game, server):
    scala40_round(table.open_sheet(phone, game), "Anna", Bruno=1, Carla=2)
    phone.route(is_a_save, lose_the_answer, times=1)
    with phone.expect_response(lambda response: is_a_save(response.url)):
        phone.tap("#save")
    expect(phone.locator("#save")).to_have_text("Save round 2")
    assert circle.sheet(game)["version"] == 2


def test_a_login_page_that_answers_in_the_servers_place_confirms_nothing(phone, circle, game):
    scala40_round(table.open_sheet(phone, game), "Anna", Bruno=1, Carla=2)
    phone.route(is_a_save, lambda route: route.fulfill(body="Welcome to the hotel"))
    phone.tap("#save")
    expect(phone.locator("#outbox")).to_contain_text("Not saved yet: round 1.")
    phone.unroute_all()
    expect_totals(phone, 0, 1, 2)


def test_a_queued_round_that_cannot_be_waits_to_be_fixed_and_holds_back_the_next(phone, circle, game):
    table.open_sheet(phone, game).context.set_offline(True)
    scala40_round(phone, "Anna", Bruno="JK JK JK", Carla="JK JK")
    phone.tap("#save")
    scala40_round(phone, "Anna", Bruno=1, Carla=2)
    phone.tap("#save")
    phone.context.set_offline(False)
    phone.get_by_role("button", name="Fix it").tap()
    table.open_hand(phone, "Carla")
    table.press(phone, "Backspace")
    save(phone, 0, 76, 27)
    assert [each["points"] for each in circle.sheet(game)["rounds"]] == [[0, 75, 25], [0, 1, 2]]


def test_a_page_left_open_all_evening_still_saves_across_a_restart(browser, app, circle, game):
    with Phones(browser, None) as phones:
        with serving(app) as port:
            phones.address = f"http://{HOST}:{port}"
            page = phones.open(circle.key)
            page.clock.install()
            table.open_sheet(page, game)
        page.clock.fast_forward("06:00:00")
        scala40_round(page, "Anna", Bruno=1, Carla=2)
        page.tap("#save")
        expect(page.locator("#outbox")).to_contain_text("Not saved yet: round 1.")
        page.context.clear_cookies(name="companion_session")
        restarted = create_app(app.extensions["settings"])
        with serving(restarted, port):
            expect_totals(page, 0, 1, 2)
        restarted.extensions["database"].close()


def test_the_last_queued_round_can_still_be_changed(phone, circle, game):
    table.open_sheet(phone, game).context.set_offline(True)
    scala40_round(phone, "Anna", Bruno=1, Carla=2)
    phone.tap("#save")
    phone.get_by_role("button", name="Change the last").tap()
    table.open_hand(phone, "Carla")
    table.press(phone, "0")
    phone.tap("#save")
    phone.context.set_offline(False)
    expect_totals(phone, 0, 1, 20)
    assert circle.sheet(game)["version"] == 2


@pytest.mark.parametrize(("closer", "hands"), [("Anna", {"Bruno": 20}), ("Bruno", {"Anna": 20})])
def test_a_queued_round_of_a_player_who_went_out_meanwhile_waits_for_their_reentry(phone, circle, closer, hands):
    game = circle.start("scala40", "Anna", "Bruno", "Carla", reentries=1)
    table.open_sheet(phone, game).context.set_offline(True)
    scala40_round(phone, "Anna", Bruno=130, Carla=2)
    phone.tap("#save")
    scala40_round(phone, closer, **hands, Carla=3)
    phone.tap("#save")
    phone.context.set_offline(False)
    expect(phone.locator(".held-round")).to_contain_text("Round 2 is not saved. Not in play in this round: Bruno")
    phone.get_by_role("button", name="Bring back Bruno at 2").tap()
    expect_totals(phone, hands.get("Anna", 0), 2 + hands.get("Bruno", 0), 5)


def test_the_browsers_back_button_says_when_it_must_wait_and_then_goes_back(phone, game):
    table.open_sheet(phone, game).get_by_role("link", name="Referee").tap()
    expect(phone.locator("#dispute")).to_be_visible()
    phone.context.set_offline(True)
    phone.go_back()
    expect(phone.locator("#toast")).to_contain_text("There is no connection")
    phone.context.set_offline(False)
    expect_totals(phone, 0, 0, 0)


def test_a_round_saved_in_one_tab_leaves_the_form_of_another(phone, game):
    scala40_round(table.open_sheet(phone, game), "Anna", Bruno=1, Carla=2)
    other = table.open_sheet(phone.context.new_page(), game)
    table.expect_hands(other, "✓", 1, 2)
    save(phone, 0, 1, 2)
    table.expect_hands(other, "", "", "")
