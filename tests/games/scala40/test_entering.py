"""Entering a round of Scala 40 on a phone, one hand to a screen."""

import json

import pytest
from playwright.sync_api import expect

from tests.support import table
from tests.support.browser import PHONE, SMALL, double_tap
from tests.support.table import expect_hands, hand, save, scala40_round, tap


@pytest.fixture
def game(circle):
    return circle.start("scala40", "Anna", "Bruno", "Carla", "Dario", preset="traditional")


@pytest.fixture
def page(phone, game):
    return table.open_sheet(phone, game)


def expect_title(page, title):
    expect(page.locator("[data-walk-title]")).to_have_text(title)


def test_twenty_five_tapped_on_the_cards_is_spelt_out_and_one_tap_makes_it_a_total(page):
    page.context.set_offline(True)
    scala40_round(page, "Anna", Bruno="2 5")
    expect(page.locator(".hand-reading")).to_have_text("2 cards: 2 + 5 = 7")
    expect(page.get_by_role("group", name="or type the total")).to_be_hidden()
    tap(page, "I meant a total of 25")
    expect(page.locator(".hand-total")).to_have_text("Total 25")
    expect(page.get_by_role("group", name="Cards")).to_be_hidden()
    expect_hands(page, "✓", 25, "", "")


def test_no_key_moves_while_a_hand_is_entered(page):
    scala40_round(page, "Anna", Bruno="-", Carla="x")
    king, one = page.get_by_role("button", name="Card: king"), page.locator("[data-way=total] [data-key='1']")
    before = king.bounding_box(), one.bounding_box()
    hand(page, "Dario", "JK JK JK JK K")
    expect(page.locator(".outcome")).to_have_text("Dario goes out.")
    assert king.bounding_box() == before[0]
    tap(page, "Clear")
    hand(page, "Dario", 110)
    expect(table.seat(page, "Dario")).to_contain_text("0 + 110 = 110")
    assert one.bounding_box() == before[1]


def test_back_goes_through_the_players_to_the_closer_and_loses_nothing(page):
    scala40_round(page, "Anna", Bruno="K", Carla=23, Dario="A")
    for title in ("Carla, 2 of 3", "Bruno, 1 of 3"):
        tap(page, "Back")
        expect_title(page, title)
    tap(page, "Back")
    table.closed(page, "Bruno")
    expect_title(page, "Anna, 1 of 3")
    expect_hands(page, "", "✓", 23, 1)
    table.closed(page, "Anna")
    save(page, 0, 10, 23, 1)


def test_a_digit_replaces_the_total_of_a_hand_that_is_opened_again(page):
    scala40_round(page, "Anna", Bruno=2, Carla=3, Dario=4)
    hand(page, "Bruno", 81)
    save(page, 0, 81, 3, 4)


def test_a_correction_of_bare_points_comes_back_to_them_from_who_closed(phone, circle, game):
    played = circle.play(game, points=[0, 1, 2, 3])["rounds"][0]
    phone.goto(f"/games/{game}/rounds/{played['id']}/correct")
    tap(phone, "Back to the usual way")
    phone.tap("[data-walk-back]")
    phone.get_by_label("Points: Dario").fill("30")
    save(phone, 0, 1, 2, 30)


def test_a_closer_tapped_by_mistake_leaves_no_draft_and_a_begun_round_can_be_given_up(page):
    table.closed(page, "Anna")
    tap(page, "Back")
    expect(page.get_by_role("button", name="Carry on")).to_be_hidden()
    assert page.evaluate("companion.outbox.isEmpty()")
    scala40_round(page, "Anna", Bruno=5)
    tap(page, "Back")
    tap(page, "Clear this round")
    expect_hands(page, "", "", "", "")


def test_a_double_tap_on_never_opened_answers_for_one_player(phone, game):
    phone.clock.install()
    table.closed(table.open_sheet(phone, game), "Anna")
    double_tap(phone.get_by_role("button", name="Never opened"))
    expect_hands(phone, "✓", 100, "", "")


def test_a_hand_that_cannot_be_is_refused_on_every_screen(page):
    scala40_round(page, "Anna", Bruno=250, Carla=3, Dario=4)
    expect(page.get_by_role("alert")).to_contain_text("A hand is worth 1 to 198, not 250.")
    table.open_hand(page, "Bruno")
    table.press(page, "Backspace")
    save(page, 0, 25, 3, 4)


def test_a_screen_reader_hears_each_card_and_the_running_sum(page):
    spoken = page.locator("[data-spoken]")
    scala40_round(page, "Anna", Bruno="A")
    expect(spoken).to_have_text("Added: ace. 1 card: 1")
    table.press(page, "K")
    expect(spoken).to_have_text("Added: king. 2 cards: 11 + 10 = 21")
    table.press(page, "Backspace")
    expect(spoken).to_have_text("Removed: king. 1 card: 1")
    tap(page, "Carla never opened")
    expect(spoken).to_have_text("Carla: Never opened")


def test_a_keyboard_types_cards_after_a_letter_and_otherwise_a_total(page):
    table.closed(page, "Anna")
    for key in ("k", "1", "0", "*", "Enter", "2", "5", "Enter", "x", "Tab"):
        page.keyboard.press(key)
    save(page, 0, 45, 25, 100)


def test_a_correction_opens_on_the_whole_round_and_reads_cards_that_have_suits(phone, circle, game):
    played = circle.play(game, closer=0, hands=[None, ["Kh", "10s", "JK"], "unopened", "absent"])["rounds"][0]
    phone.goto(f"/games/{game}/rounds/{played['id']}/correct")
    expect_hands(phone, "✓", 45, 100, "–")
    tap(phone, "Bruno: 3 cards: 10 + 10 + 25 = 45")
    expect(phone.get_by_role("link", name="Game")).to_be_hidden()
    table.press(phone, "Backspace")
    tap(phone, "Back")
    expect(phone.get_by_role("link", name="Game")).to_be_visible()
    expect(phone.get_by_role("heading", name="The hands")).to_be_visible()
    save(phone, 0, 20, 100, 0)


def test_a_draft_that_names_no_screen_opens_on_its_first_blank_hand(phone, circle, game):
    anna, bruno, *_ = circle.saved(game).sheet.side_ids
    fields = [("mode", "hands"), ("closer", anna), (f"hand-{bruno}", "7 "), ("keypad", f"{bruno} cards")]
    phone.goto("/open")
    stored = {f"companion:/games/{game}": json.dumps({"queue": [], "draft": {"fields": fields, "number": 1}})}
    phone.evaluate("(stored) => Object.assign(localStorage, stored) && null", stored)
    phone.goto(f"/games/{game}")
    expect_title(phone, "Carla, 2 of 3")
    hand(phone, "Carla", 8)
    hand(phone, "Dario", 9)
    save(phone, 0, 7, 8, 9)


def test_at_twice_the_text_size_the_cards_and_the_digits_share_a_screen_with_the_name(phone, circle):
    names = ("Massimiliano", "Maria Vittoria", "Gianfrancesco", "Nonna Concetta")
    page = table.open_sheet(phone, circle.start("scala40", *names, preset="traditional"))
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    table.closed(page, "Massimiliano")
    expect(table.seat(page, "Maria Vittoria")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollHeight") <= PHONE[1]
    assert page.get_by_role("button", name="Card: ace").bounding_box()["width"] > 70

    hand(page, "Maria Vittoria", "2 5")
    expect(page.get_by_role("button", name="I meant a total of 25")).to_be_in_viewport(ratio=1)
    tap(page, "The hands")
    tap(page, "Concetta: Still to count")
    hand(page, "Nonna Concetta", 110)
    tap(page, "Next: Gianfranc.")
    hand(page, "Gianfrancesco", 4)
    save(page, 0, 7, 4, 110)
    offer, dock = (page.locator(part).bounding_box() for part in (".reentry", "#entry"))
    assert 0 < offer["y"] < dock["y"] - offer["height"]


@pytest.mark.parametrize(("size", "text", "last"), [(PHONE, "130%", "K 9"), (PHONE, "200%", 4), (SMALL, "200%", "K 9")])
def test_with_large_text_late_news_does_not_move_save_from_under_the_finger(new_phone, circle, game, size, text, last):
    page, held = table.open_sheet(new_phone(circle.key, size=size), game), []
    page.evaluate(f"document.documentElement.style.fontSize = '{text}'")
    page.route("**/preview*", lambda route: held.append(route))
    table.closed(page, "Anna")
    for name in ("Bruno", "Carla"):
        hand(page, name, 110)
        page.tap("[data-next-hand]")
    hand(page, "Dario", last)
    before = page.locator("#save").bounding_box()
    page.unroute_all()
    expect(page.locator(".round-news")).to_have_text("Bruno and Carla go out.")
    assert page.locator("#save").bounding_box() == before


def test_with_no_connection_a_hand_is_added_to_the_provisional_total(page):
    scala40_round(page, "Anna", Bruno=31, Carla=2, Dario=3)
    page.context.set_offline(True)
    page.tap("#save")
    scala40_round(page, "Anna", Bruno="JK K 9", Carla="x")
    for name, line in (("Bruno", "31 + 44 = 75"), ("Carla", "2 + 100 = 102"), ("Dario", "3 + ?")):
        expect(table.seat(page, name).locator(".hand-sum")).to_have_text(line)
    hand(page, "Dario", 5)
    page.get_by_role("checkbox", name="in one turn").tap()
    expect(table.seat(page, "Dario").locator(".hand-sum")).to_have_text("3 + ?")
    expect(page.locator(".outcome")).to_have_text("The sums will show when the connection is back.")


def test_when_the_open_hand_goes_out_meanwhile_the_board_says_so_and_no_other_hand_opens(page):
    page.context.set_offline(True)
    scala40_round(page, "Anna", Bruno=1, Carla=110, Dario=1)
    page.tap("#save")
    scala40_round(page, "Anna", Bruno=4)
    tap(page, "Next: Carla")
    page.context.set_offline(False)
    expect(page.get_by_text("Carla is out. Bring back at 1?")).to_be_visible()
    tap(page, "Carry on")
    hand(page, "Dario", 9)
    save(page, 0, 5, 110, 10)
