"""The camera's screen when it is left, hidden, tapped twice, cut off, or overtaken by another phone."""

import pytest
from playwright.sync_api import expect

from tests.camera.doubles import (
    at_brunos_hand,
    expect_headline,
    expect_nothing_running,
    jpeg,
    key,
    photograph,
    use,
    will_see,
    with_doubles,
)
from tests.support import table
from tests.support.browser import double_tap, lose_the_answer

CAMERA = "**/camera"
SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""


@pytest.mark.parametrize(
    "leave",
    [
        lambda page: key(page, "Back").tap(),
        lambda page: page.keyboard.press("Escape"),
        lambda page: page.evaluate("htmx.ajax('GET', '/', { target: document.body })"),
        lambda page: page.evaluate("history.pushState(null, '', '#on'), history.back()"),
    ],
    ids=["Back", "Escape", "another page", "the browser's Back"],
)
def test_leaving_the_screen_stops_the_camera_and_the_reader(phone, game, leave):
    will_see(at_brunos_hand(phone, game, live=True), "")
    key(phone, "Camera").tap()
    phone.wait_for_function("() => double.sizes.length")
    leave(phone)
    expect_nothing_running(phone)
    expect(phone.locator(".camera")).to_have_count(0)
    expect(phone.locator("#page")).to_be_visible()


def test_a_camera_that_is_allowed_after_the_screen_was_left_is_stopped(phone, game):
    at_brunos_hand(phone, game, live=True)
    phone.evaluate("() => { double.permission = () => new Promise((allow) => { double.allow = allow }) }")
    key(phone, "Camera").tap()
    expect(phone.locator(".camera")).to_be_visible()
    key(phone, "Back").tap()
    phone.evaluate("double.allow()")
    phone.wait_for_function("() => double.tracks.length")
    expect_nothing_running(phone)


def test_a_hidden_page_gives_up_the_camera_until_it_is_shown_again(phone, game):
    will_see(at_brunos_hand(phone, game, live=True), "")
    key(phone, "Camera").tap()
    phone.wait_for_function("() => double.sizes.length")
    phone.evaluate(SET_HIDDEN, True)
    expect_nothing_running(phone)
    will_see(phone, "2h")
    phone.evaluate(SET_HIDDEN, False)
    expect_headline(phone, "1 card, 2")


def test_a_hidden_page_gives_up_the_camera_after_the_choice_of_a_file_was_cancelled(phone, game):
    will_see(at_brunos_hand(phone, game, live=True), "2h")
    key(phone, "Camera").tap()
    key(phone, "Add a picture").tap()
    with phone.expect_file_chooser():
        key(phone, "Choose a picture").tap()
    phone.tap("[data-do=back]")
    key(phone, "Add a picture").tap()
    expect(key(phone, "Take it now")).to_be_enabled()
    phone.evaluate(SET_HIDDEN, True)
    expect_nothing_running(phone)


def test_the_reader_goes_on_loading_behind_the_phones_own_camera(phone, game):
    at_brunos_hand(phone, game).evaluate("() => { double.ready = new Promise(() => {}) }")
    with phone.expect_file_chooser():
        key(phone, "Camera").tap()
    phone.wait_for_function("() => double.readers")
    phone.evaluate(SET_HIDDEN, True)
    phone.evaluate("double.onProgress(0.4)")
    assert phone.evaluate("double.readers") == 1
    expect(phone.locator(".camera progress:visible")).to_have_attribute("value", "0.4")


def test_a_picture_that_is_read_after_the_player_gave_it_up_adds_nothing(phone, game):
    photograph(at_brunos_hand(phone, game), "2h")
    expect_headline(phone, "1 card, 2")
    phone.evaluate("double.isHeld = true")
    photograph(phone, "Ks", by="Add a picture")
    phone.wait_for_function("() => double.held.length")
    key(phone, "Back").tap()
    phone.evaluate("double.isHeld = false, double.held[0]()")
    photograph(phone, "5d", by="Add a picture")
    expect_headline(phone, "2 cards, 7")


def test_a_slow_frame_is_the_only_request_and_cannot_overwrite_the_review(phone, game):
    will_see(at_brunos_hand(phone, game, live=True), "2h", "Ks 5d")
    posts = []
    phone.route(CAMERA, lambda route: posts.append(route) if route.request.method == "POST" else route.continue_())
    with phone.expect_request(lambda request: "tap=aim" in (request.post_data or "")):
        key(phone, "Camera").tap()
    key(phone, "Take it now").tap()
    phone.wait_for_function("() => double.sizes.length === 2")
    phone.evaluate("new Promise((done) => requestIdleCallback(() => done()))")
    assert len(posts) == 1
    phone.unroute(CAMERA)
    expect_headline(phone, "2 cards, 15")


def test_the_cards_cannot_be_used_while_a_correction_is_on_its_way(phone, game):
    photograph(at_brunos_hand(phone, game), "2h 3s")
    expect_headline(phone, "2 cards, 5")
    held = []
    phone.route(CAMERA, lambda route: held.append(route))
    with phone.expect_request(CAMERA):
        key(phone, "3 of spades").tap()
    use(phone)
    phone.unroute(CAMERA)
    expect_headline(phone, "Which card is this?")


def test_a_double_tap_enters_the_cards_once_and_saves_nothing(phone, circle, game):
    phone.clock.install()
    table.hand(at_brunos_hand(phone, game), "Bruno", 9)
    table.open_hand(phone, "Carla")
    photograph(phone, "2h 3s")
    double_tap(phone.locator("[data-do=use]"))
    table.expect_hands(phone, "✓", 9, 5)
    expect(phone.locator("#save")).to_be_visible()


def test_the_buttons_of_a_list_that_has_just_come_back_take_no_tap(phone, game):
    will_see(at_brunos_hand(phone, game, live=True), "2h Kd")
    key(phone, "Camera").tap()
    phone.tap(".camera-card")
    phone.evaluate("""() => new MutationObserver(() => {
      const use = document.querySelector("[data-do=use]");
      if (use) window.atFirst ??= getComputedStyle(use).pointerEvents;
    }).observe(document.body, { childList: true, subtree: true })""")
    key(phone, "Remove").tap()
    expect_headline(phone, "1 card, 10")
    assert phone.evaluate("atFirst") == "none"


def test_a_keyboard_does_not_reach_the_keys_behind_the_screen(phone, game):
    photograph(at_brunos_hand(phone, game), "2h")
    expect_headline(phone, "1 card, 2")
    phone.keyboard.press("k")
    key(phone, "Use these cards").press("Enter")
    table.expect_hands(phone, "✓", 2, "")
    expect(key(phone, "Camera")).to_be_focused()


@pytest.mark.parametrize(
    ("before", "lost", "cards", "doubts"),
    [(["open:0:1"], "put:0:1:6h", 3, 0), (["open:0:3", "put:0:3:JK"], "insert:0:0:JK", 4, 1)],
    ids=["confirming a card", "placing a joker"],
)
def test_a_correction_whose_reply_is_lost_counts_once_when_tried_again(phone, before, lost, cards, doubts):
    phone.goto("/referee?game=scala40&ask=meld")
    photograph(with_doubles(phone), "5h 6h? 7h")
    for tap in before:
        phone.locator(f"button[data-tap='{tap}']").last.tap()
    control = phone.locator(f"button[data-tap='{lost}']").last
    expect(control).to_be_visible()
    phone.route(f"{CAMERA}?*", lose_the_answer, times=1)
    control.tap()
    expect(phone.locator(".camera-trouble")).to_contain_text("needs a connection")
    control.tap()
    expect_headline(phone, f"{cards} cards")
    expect(phone.locator(".camera-doubts")).to_have_count(doubts)


def test_a_lost_connection_keeps_the_picture_and_the_list(phone, game):
    at_brunos_hand(phone, game)
    phone.route(CAMERA, lambda route: route.abort() if route.request.method == "POST" else route.continue_())
    photograph(phone, "2h 3s")
    expect(phone.locator(".camera-trouble")).to_contain_text("needs a connection")
    phone.unroute(CAMERA)
    key(phone, "Try again").tap()
    expect_headline(phone, "2 cards, 5")
    phone.context.set_offline(True)
    key(phone, "3 of spades").tap()
    expect(phone.locator(".camera-trouble")).to_contain_text("needs a connection")
    use(phone)
    table.expect_hands(phone, "✓", 5, "")


def test_without_a_connection_the_keys_stay_and_the_camera_opens_once_it_is_back(phone, game):
    will_see(at_brunos_hand(phone, game), "2h")
    phone.context.set_offline(True)
    with phone.expect_file_chooser() as opened:
        key(phone, "Camera").tap()
    expect(phone.locator("#toast")).to_contain_text("There is no connection")
    phone.context.set_offline(False)
    opened.value.set_files(jpeg())
    expect_headline(phone, "1 card, 2")


def test_a_stale_csrf_token_is_renewed(phone, game):
    photograph(at_brunos_hand(phone, game), "2h")
    expect_headline(phone, "1 card, 2")
    phone.context.clear_cookies(name="companion_session")
    key(phone, "2 of hearts").tap()
    expect_headline(phone, "Which card is this?")


@pytest.mark.parametrize("live", [True, False])
def test_a_browser_that_cannot_run_the_reader_says_so_and_keeps_the_keys(phone, game, live):
    at_brunos_hand(phone, game, live=live).evaluate("double.fails = 'unsupported'")
    key(phone, "Camera").tap()
    expect(phone.locator(".camera-trouble")).to_contain_text("This browser cannot read cards")
    expect_nothing_running(phone)
    key(phone, "Use the keys").tap()
    table.hand(phone, "Bruno", "K")
    table.expect_hands(phone, "✓", 10, "")


def test_the_cards_reach_their_hand_after_another_phone_has_had_the_form_drawn_again(phone, circle, game):
    photograph(at_brunos_hand(phone, game), "2h 3s")
    expect_headline(phone, "2 cards, 5")
    circle.change(game, "POST", "join", name="Dario", total=4)
    expect(table.seat(phone, "Dario")).to_have_count(1)
    use(phone)
    table.expect_hands(phone, "✓", 5, "", "")


def test_a_round_that_another_phone_saves_meanwhile_leaves_the_cards_in_this_phones_draft(phone, circle, game):
    photograph(at_brunos_hand(phone, game), "2h 3s")
    expect_headline(phone, "2 cards, 5")
    circle.play(game, points=[0, 1, 2])
    table.expect_totals(phone, 0, 1, 2)
    use(phone)
    table.expect_hands(phone, "✓", 5, "")
    expect(phone.locator(".overtaken")).to_contain_text("Round 1 is on the sheet already.")


def test_the_cards_go_to_no_other_hand_when_another_phone_has_ended_the_game(phone, circle, game):
    circle.play(game, points=[0, 1, 2])
    photograph(at_brunos_hand(phone, game), "2h 3s")
    expect_headline(phone, "2 cards, 5")
    circle.change(game, "POST", "end")
    expect(phone.locator("#board.over")).to_have_count(1)
    use(phone)
    expect(phone.locator(".camera-trouble")).to_contain_text("these cards were not entered")


def test_camera_on_a_page_whose_game_is_gone_loads_the_page_again(phone, game):
    at_brunos_hand(phone, game, live=True)
    phone.route(
        CAMERA, lambda route: route.fulfill(status=404, headers={"Content-Security-Policy": "default-src 'none'"})
    )
    with phone.expect_request(lambda request: request.is_navigation_request()) as reload:
        key(phone, "Camera").tap()
    assert reload.value.url.endswith(f"/games/{game}")
