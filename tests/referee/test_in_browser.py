"""One dispute of each kind, settled by tapping."""

import re
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from tests.support import table
from tests.support.browser import PHONE, SMALL, flaws

SCALA40, SCOPA, PICKUP = ("Scala 40", None), ("Scopa", None), ("Scala 40", "May I take the discard?")
# fmt: off
# The game with any question that has to be picked, the taps, the headline and a part of the reason.
DISPUTES = [
    (SCALA40, "Kh Kh Ks", "Not a meld", "Two kings of hearts: a set needs different suits."),
    (SCALA40, "10h 3c 9h 3s Jh 3d", "38, two short", "29 + 9 = 38"),
    (SCALA40, "JK 5h 6h 8c 9c 7c", "39, one short", "42 if a joker is moved"),
    (SCALA40, "8h at:melds.0 9c 9d 9s at:melds.1 5h 6h 7h", "Can be added", "Meld 2 becomes"),
    (SCALA40, "6h at:melds.0 5h JK 7h", "Take the joker", "stands for the 6 of hearts"),
    (("Scala 40", "What can I lay?"), "2c Qs 10s Ks 5d Js verdict", "Opens with 40", "10 + 10 + 10 + 10 = 40"),
    (PICKUP, "8h 8c 8d 2c verdict", "May be taken", "in a new meld"),
    (("Scala 40", "May I throw this?"), "8h 5h 6h 7h", "May not be thrown", "Elsewhere: legal where"),
    (("Scala 40", "Can I close?"), "2h 2c 2d 8h Kc at:melds.0 5h 6h 7h verdict", "Closes", "Add to meld 1"),
    (("Scala 40", "What’s my hand worth?"), "Ks JK Ah", "Worth 46", "a joker costs 25"),
    (SCOPA, "7d 7c 4h 3s", "Takes one card", "because an equal card comes first"),
    (SCOPA, "7d 7c 4h 3s at:taken.0 4h 3s", "Illegal capture", "an equal card comes before any sum"),
    (SCOPA, "7d 4h 3s on:took_nothing", "Illegal trail", "a card that can capture must"),
    (SCOPA, "7d 4h 3s at:taken.0 4h 3s", "Legal capture", "That clears the table: a scopa."),
    (SCOPA, "7d 4h 3s on:last_card", "No scopa", "the last card of a round"),
    (("Scopa", "Does the deal stand?"), "Kd Kh Ks 2c", "Deal again", "Three kings"),
    (("Scopa", "Who has the Primiera?"), "7d 7h 7s Kc at:piles.1 7c 6d 6h 6s", "Primiera to Side 2", "75 against 73"),
]
# fmt: on


def ask(page, question, taps):
    game, title = question
    page.goto("/referee")
    if game != "Scala 40":
        page.get_by_role("link", name=game).tap()
        expect(page.locator(".whole-pack.scopa")).to_be_visible()
    if title:
        page.get_by_role("button", name="More questions").tap()
        page.get_by_role("button", name=title).tap()
        expect(page.get_by_role("heading", level=1)).to_have_text(title)
    table.tap_cards(page, taps)
    return page


@pytest.mark.parametrize(("size", "dark"), [(PHONE, False), (SMALL, True)])
def test_every_kind_of_dispute_gets_its_verdict_in_view_with_the_reason_and_the_rule(new_phone, size, dark):
    page = new_phone(size=size, dark=dark)
    for question, taps, headline, reason in DISPUTES:
        ruling = ask(page, question, taps).locator("form:not(.asked) .ruling, .sealed .ruling")
        expect(ruling.locator("h2")).to_have_text(headline)
        expect(ruling).to_contain_text(reason)
        expect(ruling.locator("h2")).to_be_in_viewport(ratio=0.9)
        assert flaws(page) == [], question
        cited = ruling.locator(".link").inner_text().partition(": ")[2]
        ruling.locator(".link").tap()
        expect(page.locator(".rb-rule:focus h3")).to_contain_text(cited)


def test_the_verdict_follows_each_tap_marks_the_culprits_and_greys_out_what_the_pack_cannot_hold(new_phone):
    page = ask(new_phone(), SCALA40, "Kh Ks Kc")
    expect(page.locator(".ruling h2")).to_have_text("Legal set")
    table.tap_cards(page, "Kh")
    expect(page.locator(".culprit")).to_have_count(2)
    expect(page.locator(".whole-pack [aria-disabled]")).to_have_attribute("value", "Kh")
    table.tap_cards(page, "undo")
    expect(page.locator(".ruling h2")).to_have_text("Legal set")


def test_a_joker_is_tapped_to_declare_another_card(new_phone):
    page = ask(new_phone(), SCALA40, "5h 6h JK")
    page.get_by_role("button", name="joker as 7 of hearts").tap()
    expect(page.get_by_role("button", name="joker as 4 of hearts")).to_be_visible()
    expect(page.locator(".total")).to_have_text("= 15")


def test_taps_made_while_the_server_is_out_of_reach_all_count_in_their_order(new_phone):
    page = ask(new_phone(), SCALA40, "JK")
    page.context.set_offline(True)
    table.tap_cards(page, "5h 9c undo 6h")
    expect(page.locator(".laid")).to_have_count(3)
    page.context.set_offline(False)
    expect(page.locator(".total")).to_have_text("= 15")


def test_taps_made_while_an_answer_is_on_its_way_follow_it_once_each_and_leave_the_keys_in_place(new_phone):
    page = ask(new_phone(), SCALA40, "Kh")
    expect(page.locator("form:not(.asked) .laid")).to_have_count(1)
    key, waiting = page.query_selector(".whole-pack [value='7h']"), []
    page.route("**/referee?*", lambda route: waiting.append(route), times=1)
    table.tap_cards(page, "undo JK 9c undo 5h 6h")
    page.locator(".asking summary").tap()
    expect(page.locator(".laid")).to_have_count(3)
    [first] = waiting
    first.continue_()
    expect(page.locator(".total")).to_have_text("= 15")
    expect(page).to_have_url(re.compile(r"cards=JK\.5h\.6h&"))
    expect(page.locator(".asking")).to_have_attribute("open", "")
    assert key.evaluate("key => key.isConnected && key.value") == "7h"


def test_changing_the_cards_after_a_verdict_on_a_hand_finds_them_all_even_after_reading_the_rule(new_phone):
    page = ask(new_phone(), PICKUP, "8h 8c 8d Qs 2c verdict")
    page.locator(".sealed .ruling .link").tap()
    expect(page.locator(".rb-rule:focus")).to_be_visible()
    page.go_back()
    page.get_by_role("button", name="Change the cards").tap()
    expect(page.locator("#dispute .laid")).to_have_count(5)


def test_a_verdict_that_is_turned_round_or_sent_hides_the_cards_that_it_does_not_use(new_phone):
    page = ask(new_phone(), PICKUP, "8h 8c 8d Qs 2c verdict")
    expect(page.get_by_role("img", name="hidden card")).to_have_count(2)
    link = page.locator("[data-send]").get_attribute("data-send")
    other = new_phone(script=False, language="it")
    other.goto(link)
    expect(other.locator(".ruling h2")).to_have_text("Si può prendere")
    assert "hand=" not in unquote(link + page.url)
    assert "queen of spades" not in page.content()
    assert "donna di picche" not in other.content()


def test_opened_from_a_game_the_referee_and_the_book_use_its_rules_and_lead_back(phone, circle):
    game = circle.start("scala40", "Anna", "Bruno", preset="traditional")
    table.open_sheet(phone, game).get_by_role("link", name="Referee").tap()
    table.tap_cards(phone, "8h JK JK")
    expect(phone.locator(".ruling.no .notice")).to_contain_text("Elsewhere: legal where")
    link = phone.locator("[data-send]").get_attribute("data-send")
    assert "jokers_per_meld=1" in link
    assert game not in link
    phone.locator(".ruling .link").tap()
    expect(phone.locator("#jokers .rb-here")).to_contain_text("only one joker")
    phone.get_by_role("link", name="Back to the game").tap()
    table.expect_totals(phone, 0, 0)


@pytest.mark.parametrize("size", [PHONE, SMALL])
def test_many_cards_leave_the_switches_the_button_and_the_reason_in_view(new_phone, size):
    page = new_phone(size=size)
    melds = "melds=5h.6h.7h&melds=9c.9d.9s&melds=Jc.Qc.Kc.Ac&melds=2s.3s.4s.5s"
    page.goto(f"/referee?game=scala40&ask=close&hand=2h.2c.2d.8h.Kc.Kd.Ks.3d.4d.5d.6d.10s.Js.Qs&{melds}")
    for key in ("on:unopened", "on:first_turn", "verdict"):
        expect(page.locator(f"[value='{key}']")).to_be_in_viewport(ratio=0.95)
    switches, button = page.locator(".switches").bounding_box(), page.locator("[value=verdict]").bounding_box()
    assert switches["y"] + switches["height"] <= button["y"]

    page.goto(f"/referee?game=scala40&ask=discard&card=8h&{melds}&melds=Ad.2d.3d")
    expect(page.locator(".ruling h2 + p")).to_be_in_viewport(ratio=0.95)
    table.tap_cards(page, "4d")
    expect(page.locator("form:not(.asked) .laid")).to_have_count(19)
    expect(page.locator(".ruling h2 + p")).to_be_in_viewport(ratio=0.95)


def test_a_screen_reader_hears_what_each_tap_did_and_the_verdict_and_keeps_its_place(new_phone):
    page = ask(new_phone(), SCOPA, "")
    told, pack = page.locator("#told[role=status]"), page.get_by_role("group", name="The pack")
    pack.get_by_role("button", name="7 of coins").press("Enter")
    expect(told).to_contain_text("Card: added the 7 of coins. Cards now go to: On the table. Tap the cards")
    expect(pack.get_by_role("button", name="7 of coins in use", disabled=True)).to_be_focused()
    pack.get_by_role("button", name="7 of batons").press("Enter")
    expect(told).to_contain_text("On the table: added the 7 of batons. Takes one card. The 7 of coins takes")
    page.get_by_role("group", name="On the table").get_by_role("button", name="7 of batons: take away").press("Enter")
    expect(told).to_contain_text("On the table: removed the 7 of batons.")
    expect(page.get_by_role("button", name="On the table", pressed=True)).to_be_focused()


def test_a_screen_reader_starts_the_page_of_a_verdict_on_a_hand_at_the_verdict(new_phone):
    page = ask(new_phone(), PICKUP, "8h 8c 8d 2c verdict")
    expect(page.locator(".sealed .ruling")).to_be_focused()


def test_with_text_at_200_percent_the_keys_and_cards_grow_and_the_verdict_shows_beside_the_key(new_phone):
    page = new_phone()
    for question, taps, headline, _reason in (each for each in DISPUTES if "verdict" not in each[1]):
        ask(page, question, "").locator("#dispute").wait_for()
        page.evaluate("document.documentElement.style.fontSize = '200%'")
        table.tap_cards(page, taps)
        verdict = page.locator("form:not(.asked) .ruling h2")
        expect(verdict).to_have_text(headline)
        expect(verdict).to_be_in_viewport(ratio=0.9)
        expect(page.locator(".whole-pack")).to_be_in_viewport(ratio=0.95)
        widths = page.locator("#dispute .face").evaluate_all("faces => faces.map((face) => face.offsetWidth)")
        assert min(widths) >= 68, question


def test_a_dispute_is_settled_with_javascript_off(new_phone):
    page = new_phone(script=False)
    page.goto("/referee?game=scala40&ask=meld")
    for card in ("Kh", "Ah", "2h"):
        with page.expect_navigation():
            table.tap_cards(page, card)
    expect(page.locator(".ruling.no")).to_contain_text("high or low")
    expect(page.locator("#told:focus")).to_contain_text("Cards: added the 2 of hearts. Not a meld.")


def test_an_answer_in_the_box_takes_the_place_of_the_keys_and_back_finds_it_again(new_phone):
    page = new_phone(size=SMALL)
    page.goto("/referee")
    box, keys = page.get_by_role("searchbox"), page.get_by_role("group", name="The pack")
    for part in (box, page.get_by_role("link", name="Scopa"), page.get_by_role("button", name="Camera")):
        expect(part).to_be_in_viewport(ratio=0.95)
    box.fill("col re prendo quattro sei?")
    expect(page.locator(".rb-offered")).to_have_count(2)
    expect(keys).to_be_hidden()
    assert flaws(page) == []
    page.locator(".rb-offered").first.tap()
    expect(page.locator(".ruling h2")).to_have_text("Legal capture")
    page.go_back()
    expect(page.locator(".rb-offered")).to_have_count(2)
    box.fill("")
    expect(keys).to_be_visible()
    table.tap_cards(page, "8h")
    expect(box).to_have_count(0)


def test_playing_it_that_way_after_some_taps_changes_the_games_rule_and_the_verdict(phone, circle):
    game = circle.start("scala40", "Anna", "Bruno")
    table.open_sheet(phone, game).get_by_role("link", name="Referee").tap()
    table.tap_cards(phone, "8h JK JK")
    expect(phone.locator("form:not(.asked) .laid")).to_have_count(3)
    phone.get_by_role("button", name="We play it that way").tap()
    expect(phone.locator(".ruling h2")).to_have_text("Not a meld")
    expect(phone.get_by_text("In this game a meld may hold only one joker.")).to_be_visible()
    assert circle.sheet(game)["rules"]["jokers_per_meld"] == 1
    phone.get_by_role("link", name="Give a penalty").tap()
    phone.wait_for_url(f"**/games/{game}/penalty")


@pytest.mark.parametrize("in_a_game", [False, True])
def test_playing_it_that_way_rules_again_on_a_hand_that_is_face_down(phone, circle, in_a_game):
    where = f"sheet={circle.start('scala40', 'Anna', 'Bruno')}" if in_a_game else "game=scala40"
    phone.goto(f"/referee?{where}&ask=pickup")
    table.tap_cards(phone, "Kh Ks Kd Kc 2c on:unopened verdict")
    expect(phone.locator(".sealed .ruling h2")).to_have_text("May not be taken")
    phone.get_by_text("We play it that way").tap()
    expect(phone.locator(".sealed .ruling h2")).to_have_text("May be taken")
    assert "hand=" not in phone.url
