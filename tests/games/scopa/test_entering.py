"""A round of Scopa is entered by who won, from a pile, or with the Primiera counted suit by suit."""

import json

import pytest
from playwright.sync_api import expect

from tests.support import table
from tests.support.browser import PHONE, flaws
from tests.support.table import best_card, choose, has_seven, save, scopa_winners, tap

THREE = ("Anna", "Bruno", "Carla")


@pytest.fixture
def game(circle):
    return circle.start("scopa", "Anna", "Bruno", target=21)


@pytest.fixture
def page(phone, game):
    return table.open_sheet(phone, game)


def expect_asked(page, question):
    expect(page.locator("form.round h2:visible").first).to_contain_text(question)


def expect_sums(page, *lines):
    """Wait for the running sums, each written as a name and its figures: "Anna 21 18 ? ?"."""
    for row, line in zip(page.locator("[data-sum]").all(), lines, strict=True):
        expect(row.locator(".who, [data-worth], strong:not(:empty)")).to_have_text(line.split())


def winner(page, point):
    return page.get_by_role("radiogroup", name=point, exact=True).get_by_role("radio", checked=True)


def count_after_coins(page):
    """Anna has the 7s of cups and swords and a court of batons. Bruno has an ace, a 5 and the 7 of batons."""
    for holder, other, rank in (("Anna", "Bruno", "A"), ("Anna", "Bruno", "5"), ("Bruno", "Anna", "J")):
        has_seven(page, holder)
        best_card(page, other, rank)


def count_for_anna(page):
    scopa_winners(page, "Anna", "Anna", "Anna")
    tap(page, "Count the Primiera for me")
    best_card(page, "Bruno", 6)
    count_after_coins(page)
    expect_sums(page, "Anna 21 21 21 10 73", "Bruno 18 16 15 21 70")


def test_at_rest_a_small_dock_has_the_two_ways_one_question_and_the_scope(page):
    for way, question in (("Count for me", "Whose pile? The smaller is quicker"), ("Who won", "Carte Who took")):
        tap(page, way)
        expect(page.get_by_role("button", pressed=True)).to_have_text(way)
        expect(page.get_by_role("radiogroup")).to_have_count(1)
        expect_asked(page, question)
        assert page.locator("form.round").bounding_box()["height"] < 0.38 * PHONE[1]
    table.sweep(page, "Anna")
    expect(page.locator("#board")).to_be_visible()


def test_a_begun_round_can_be_carried_on_or_cleared_and_its_scope_stay(page):
    table.sweep(page, "Bruno")
    expect(page.get_by_role("button", name="Clear this round")).to_have_count(0)
    scopa_winners(page, "Anna", "Anna")
    for control in ("Back", "Carry on"):
        tap(page, control)
    expect(winner(page, "Denari")).to_have_accessible_name("Anna")
    for control in ("Back", "Clear this round"):
        tap(page, control)
    expect(page.locator("[name^=won-]:checked")).to_have_count(0)
    expect(page.get_by_role("button", name="Clear this round")).to_have_count(0)
    scopa_winners(page, "Bruno", "Bruno", "Bruno", "Anna")
    save(page, 1, 4)


def test_each_point_is_explained_in_the_words_of_the_pack(circle, owner, game):
    assert "Denari Who took the most coins?" in owner.read(f"/games/{game}")
    french = owner.read(f"/games/{circle.start('scopa', 'Anna', 'Bruno', queen_is_eight=True)}")
    assert "Denari Who took the most diamonds?" in french
    assert "Settebello Who has the 7 of diamonds?" in french


def test_the_primiera_starts_after_the_settebello_and_ends_on_the_simple_form_for_one_round(page):
    scopa_winners(page, "Anna", "Anna", "Anna")
    tap(page, "Count the Primiera for me")
    expect_asked(page, "Bruno: the best card in coins?")
    expect(page.locator(".scopa-best > b:visible")).to_have_text(["18", "16", "15", "14", "13", "12", "10"])
    page.get_by_role("radio", name="6 of coins, worth 18").tap()
    expect_asked(page, "Who has the 7 of cups?")
    expect_sums(page, "Anna 21 ? ? ?", "Bruno 18 ? ? ?")
    expect(page.locator("[data-spoken]")).to_have_text("Anna 21. Bruno 18.")
    count_after_coins(page)
    expect(page.get_by_text("Primiera to Anna.")).to_be_visible()
    expect(page.get_by_text("The highest sum takes the point.")).to_be_hidden()
    expect(page.locator("[name=won-primiera].worked-out")).to_have_accessible_name("Anna")
    assert flaws(page) == []
    save(page, 4, 0)
    scopa_winners(page, "Bruno", "Bruno", "Bruno", "Bruno")
    save(page, 4, 4)


def test_only_the_primiera_answers_the_settebello_too_and_back_retraces_it(page):
    tap(page, "Count for me")
    tap(page, "Only the Primiera")
    has_seven(page, "Bruno")
    for question in ("Who has the 7 of coins?", "Whose pile?"):
        tap(page, "Back")
        expect_asked(page, question)
    tap(page, "Only the Primiera")
    best_card(page, "Anna", 6)
    page.reload()
    count_after_coins(page)
    expect(winner(page, "Settebello")).to_have_accessible_name("Bruno")
    scopa_winners(page, "Anna", "Anna")
    save(page, 2, 2)
    page.reload()
    expect_asked(page, "Carte")


def test_the_settebello_and_the_7_of_coins_change_together(page):
    count_for_anna(page)
    choose(page, "Settebello", "Bruno")
    best_card(page, "Anna", 6)
    expect_sums(page, "Anna 18 21 21 10 70", "Bruno 21 16 15 21 73")
    tap(page, "Bruno, coins: 21")
    has_seven(page, "Anna")
    best_card(page, "Bruno", "A")
    expect(winner(page, "Settebello")).to_have_accessible_name("Anna")
    save(page, 4, 0)


def test_a_counted_primiera_is_one_tap_from_a_named_winner_or_a_new_count(page):
    count_for_anna(page)
    choose(page, "Primiera", "Bruno")
    expect(page.locator(".sums p")).to_have_text(["Anna 0 + 3 = 3", "Bruno 0 + 1 = 1"])
    expect(page.locator(".scopa-sums")).to_be_hidden()
    tap(page, "Count the Primiera for me")
    expect(page.locator(".sums p")).to_have_text(["Anna 0 + 4 = 4", "Bruno 0 + 0 = 0"])
    tap(page, "Count again")
    expect_sums(page, "Anna 21 ? ? ?", "Bruno ? ? ? ?")
    tap(page, "Back")
    page.tap("#save")
    expect(page.locator(".problem:not(:empty)")).to_have_text("Primiera is still to score.")


def test_a_card_that_another_side_has_is_not_offered_but_two_can_be_swapped(phone, circle):
    table.open_sheet(phone, circle.start("scopa", *THREE, drop_four_of_coins=True))
    scopa_winners(phone, "Anna", "Anna", "Anna")
    tap(phone, "Count the Primiera for me")
    expect(phone.locator(".scopa-best > b:visible")).to_have_text(["18", "16", "15", "13", "12", "10"])
    best_card(phone, "Bruno", 6)
    expect(phone.get_by_role("radio", disabled=True)).to_have_accessible_name("6 of coins, worth 18")
    best_card(phone, "Carla", 5)
    tap(phone, "Bruno, coins: 18")
    best_card(phone, "Bruno", 5)
    best_card(phone, "Carla", 6)
    expect_sums(phone, "Anna 21 ? ? ?", "Bruno 15 ? ? ?", "Carla 18 ? ? ?")


def test_a_pile_speaks_each_card_and_its_count(page):
    tap(page, "Count for me")
    choose(page, "Whose pile?", "Bruno")
    for card, said in (("7d", "7 of coins. 1 card."), ("Kh", "king of cups. 2 cards.")):
        table.tap_pile(page, card)
        expect(page.locator("[data-spoken]")).to_have_text(said)
    # Enter works a card, and does not save the pile as it stands.
    page.get_by_role("checkbox", name="7 of coins").press("Enter")
    expect(page.locator("[data-spoken]")).to_have_text("7 of coins: taken back. 1 card.")
    expect(page.locator(".scopa-size:visible")).to_have_text("1 card")


def test_of_three_piles_two_are_tapped_and_the_last_is_the_rest(phone, circle):
    table.open_sheet(phone, circle.start("scopa", *THREE))
    tap(phone, "Count for me")
    choose(phone, "Whose pile?", "Carla")
    table.tap_pile(phone, "7d")
    expect(phone.get_by_text("Whose pile is next?")).to_be_visible()
    expect(phone.get_by_text("Carla took no cards")).to_be_hidden()
    choose(phone, "Whose pile?", "Anna")
    phone.get_by_label("Anna took no cards").tap()
    expect(phone.locator("[name=whose][aria-label=Bruno] + .key")).to_have_attribute("data-tapped", "the rest")
    expect(phone.get_by_text("Whose pile is next?")).to_be_hidden()
    save(phone, 0, 3, 1)


@pytest.mark.parametrize("primiera", ["sevens", "off"])
def test_a_draft_goes_on_when_new_house_rules_take_its_question_away(page, circle, game, primiera):
    scopa_winners(page, "Anna", "Anna", "Anna")
    tap(page, "Count the Primiera for me")
    best_card(page, "Bruno", 6)
    circle.change(game, "PUT", "rules", rules={"primiera": primiera})
    expect(winner(page, "Settebello")).to_have_accessible_name("Anna")
    if primiera == "sevens":
        choose(page, "Primiera", "Tie")
    save(page, 3, 0)


def test_with_no_connection_the_primiera_is_added_up_and_a_pile_is_entered(page):
    page.context.set_offline(True)
    count_for_anna(page)
    expect(page.get_by_text("The highest sum takes the point.")).to_be_visible()
    page.tap("#save")
    tap(page, "Count for me")
    choose(page, "Whose pile?", "Bruno")
    table.tap_pile(page, "7d 7h 7s 7c")
    page.tap("#save")
    page.context.set_offline(False)
    table.expect_totals(page, 6, 2)


def test_arrow_keys_move_along_the_answers_and_enter_goes_on(page):
    tap(page, "Count for me")
    tap(page, "Only the Primiera")
    for key in ("Tab", "ArrowRight"):
        page.keyboard.press(key)
    expect_asked(page, "Who has the 7 of coins?")
    page.keyboard.press("Enter")
    expect(page.locator("h2:focus")).to_contain_text("Anna: the best card in coins?")


def test_at_twice_the_text_size_each_question_is_in_view_with_its_answers(page):
    def answer(name):
        expect(page.locator("h2:visible").first).to_be_in_viewport(ratio=1)
        keys = page.get_by_role("radiogroup").first.get_by_role("radio")
        for key in keys.all():
            expect(key).to_be_in_viewport(ratio=1)
        page.get_by_role("radio", name=name).first.tap()

    page.evaluate("document.documentElement.style.fontSize = '200%'")
    sizes = page.locator(".scopa-answers:visible :is(.names, .scopa-tie .key)")
    assert set(sizes.evaluate_all("(keys) => keys.map((key) => getComputedStyle(key).fontSize)")) == {"34px"}
    answer("Anna")
    for point, following in (("Denari", "Settebello"), ("Settebello", "Primiera")):
        choose(page, point, "Anna")
        expect(page.get_by_role("radiogroup", name=following)).to_be_in_viewport(ratio=0.99)
    tap(page, "Count the Primiera for me")
    for name in ("6 of coins", "Bruno", "No cups"):
        answer(name)


def test_a_correction_opens_on_the_whole_round_as_it_was_entered(phone, circle, game):
    won = {"carte": 0, "denari": 0}
    circle.play(game, scope=[0, 0], best=[["7d", "7h", "7s", "Kc"], ["6d", "Ah", "5s", "7c"]], winners=won)
    best, pile = circle.play(game, scope=[0, 0], piles=[None, ["7d", "7h", "7s", "7c"]])["rounds"]
    phone.goto(f"/games/{game}/rounds/{best['id']}/correct")
    expect_sums(phone, "Anna 21 21 21 10 73", "Bruno 18 16 15 21 70")
    assert phone.evaluate("companion.round.isBlank(document.querySelector('form.round'))")
    tap(phone, "Bruno, swords: 15")
    best_card(phone, "Bruno", 6)
    tap(phone, "Bruno, cups: 16")
    best_card(phone, "Bruno", 6)
    save(phone, 5, 3)
    phone.goto(f"/games/{game}/rounds/{pile['id']}/correct")
    expect_asked(phone, "Whose pile?")
    table.tap_pile(phone, "7d 6d")
    save(phone, 6, 2)


#: What release 1.1.0 kept of a round in each way, with a side's place for its id.
CARTE_AND_DENARI = {"won-carte": "{0}", "won-denari": "{0}"}
BEST_OF_TWO = {"best-d": "{0}:6", "best-h": "{1}:A", "best-s": "{1}:5", "best-c": "{0}:J"}
BEST_OF_THREE = {
    f"best-{suit}-{{{side}}}": rank
    for side, ranks in enumerate(("7777", "6666", "5555"))
    for suit, rank in zip("dhsc", ranks, strict=True)
}
LEFT_OVER = {"won-settebello": "{0}", "won-primiera": "{0}"}
OLD_DRAFTS = [
    ({"mode": "winners"} | CARTE_AND_DENARI | LEFT_OVER | BEST_OF_TWO, [4, 0]),
    ({"mode": "primiera"} | CARTE_AND_DENARI | LEFT_OVER | BEST_OF_TWO, [2, 2]),
    ({"mode": "primiera", "whose": "{0}"} | CARTE_AND_DENARI | BEST_OF_THREE, [4, 0, 0]),
    ({"mode": "pile", "whose": "{1}", "pile": "7d"}, [3, 1]),
    ({"mode": "pile", "whose": "{1}", "pile-{0}": "7d", "pile-{1}": "none"}, [1, 0, 3]),
    ({"mode": "counts", "cards-{0}": "15", "coins-{0}": "6"} | LEFT_OVER, [3, 1]),
    ({"mode": "points", "points-{0}": "5", "points-{1}": "1"}, [5, 1]),
]


def open_with_draft(phone, circle, fields, sides):
    game = circle.start("scopa", *THREE[:sides])
    ids = circle.saved(game).sheet.side_ids
    draft = {"number": 1, "fields": [(name.format(*ids), text.format(*ids)) for name, text in fields.items()]}
    phone.goto("/open")
    stored = {f"companion:/games/{game}": json.dumps({"queue": [], "draft": draft})}
    phone.evaluate("(stored) => void Object.assign(localStorage, stored)", stored)
    phone.goto(f"/games/{game}")


@pytest.mark.parametrize(("fields", "points"), OLD_DRAFTS)
def test_a_whole_draft_of_release_1_1_reopens_ready_to_save(phone, circle, fields, points):
    open_with_draft(phone, circle, fields, len(points))
    save(phone, *points)


def test_a_half_counted_primiera_of_release_1_1_goes_on_from_its_next_suit(phone, circle):
    open_with_draft(phone, circle, {"mode": "primiera", "best-d": "{1}:6"} | CARTE_AND_DENARI, 2)
    count_after_coins(phone)
    save(phone, 4, 0)
