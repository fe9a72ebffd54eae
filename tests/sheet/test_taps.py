"""Taps as the page counts them, from the open sheet to the saved round."""

import pytest
from playwright.sync_api import expect

from tests.support import table
from tests.support.table import save

COUNT = "addEventListener('pointerdown', () => sessionStorage.taps = Number(sessionStorage.taps || 0) + 1, true)"
FOUR = ("Anna", "Bruno", "Carla", "Dario")


@pytest.fixture
def sit_down(phone, circle):
    """Opens a game whose form was last used in `mode`, on a page that remembers nothing else."""

    def sit_down(game, *names, mode=None, **rules):
        if mode:
            table.open_sheet(phone, circle.start(game, *names))
            table.mode(phone, mode)
            pile_round(phone)
            phone.tap("#save")
            expect(phone.locator(".ledger a")).to_have_count(1)
        phone.add_init_script(COUNT)
        return table.open_sheet(phone, circle.start(game, *names, **rules))

    return sit_down


def taps(page):
    return int(page.evaluate("sessionStorage.taps"))


def overflow(page):
    """Measure how far the form, with Save, reaches below the screen."""
    return page.evaluate(
        "Math.max(0, Math.round(document.querySelector('#entry').getBoundingClientRect().bottom) - innerHeight)"
    )


def primiera_round(page):
    table.scopa_winners(page, "Anna", "Bruno", "Anna")
    table.tap(page, "Count the Primiera for me")
    table.best_card(page, "Bruno", 6)
    for holder, other, rank in (("Bruno", "Anna", 6), ("Bruno", "Anna", "A"), ("Anna", "Bruno", "none")):
        table.has_seven(page, holder)
        assert overflow(page) == 0
        table.best_card(page, other, rank)


def pile_round(page):
    table.choose(page, "Whose pile?", "Bruno")
    table.tap_pile(page, "7d 7h 7s 7c Kd 2h")


def test_scopa_with_the_winners_known_takes_five_and_one_for_a_scopa(sit_down):
    page = sit_down("scopa", "Anna", "Bruno")
    expect(page.locator("[name^=won]:checked")).to_have_count(0)
    table.scopa_winners(page, "Anna", "Anna", "Bruno", "Tie")
    table.sweep(page, "Bruno")
    expect(page.locator(".sums")).to_be_visible()
    assert overflow(page) == 0
    save(page, 2, 2)
    assert (taps(page), overflow(page)) == (5 + 1, 0)


def test_scopa_with_the_primiera_worked_out_takes_twelve(sit_down):
    page = sit_down("scopa", "Anna", "Bruno")
    primiera_round(page)
    expect(page.locator("[data-slot=primiera]")).to_contain_text("Primiera to Anna.")
    assert overflow(page) == 0
    save(page, 3, 1)
    assert taps(page) == 3 + 1 + 7 + 1


def test_scopa_from_a_pile_takes_its_cards_and_two(sit_down):
    page = sit_down("scopa", "Anna", "Bruno", mode="pile")
    pile_round(page)
    expect(page.locator(".pile-working")).to_contain_text("84")
    assert overflow(page) == 0
    save(page, 2, 2)
    assert taps(page) == 6 + 2


def test_the_first_pile_takes_one_more(sit_down):
    page = sit_down("scopa", "Anna", "Bruno")
    table.mode(page, "pile")
    pile_round(page)
    save(page, 2, 2)
    assert taps(page) == 6 + 3


def test_scala_40_takes_two_and_for_each_loser_their_cards_or_digits_and_at_most_one_more(sit_down):
    page = sit_down("scala40", *FOUR)
    assert overflow(page) == 0
    table.scala40_round(page, "Anna", Bruno="K 9 4", Carla=23, Dario="JK")
    expect(page.locator(".outcome")).to_have_text("All hands are counted.")
    assert overflow(page) == 0
    save(page, 0, 23, 23, 25)
    assert taps(page) == 2 + 3 + (1 + 2) + (1 + 1)


@pytest.mark.parametrize(("held", "points", "needed"), [("K 9 4", 23, 21), (25, 25, 16)])
def test_scala_40_for_six(sit_down, held, points, needed):
    losers = (*FOUR[1:], "Elisa", "Fabio")
    page = sit_down("scala40", "Anna", *losers)
    table.scala40_round(page, "Anna", **dict.fromkeys(losers, held))
    save(page, 0, *[points] * 5)
    assert taps(page) == needed


def test_bringing_a_player_back_takes_one_and_so_do_large_scores(sit_down, circle):
    page = sit_down("scala40", *FOUR)
    circle.play(page.url.rpartition("/")[2], points=[0, 87, 130, 5])
    page.reload()
    table.tap(page, "Bring back")
    table.expect_totals(page, 0, 87, 87, 5)
    assert taps(page) == 1
    page.get_by_role("link", name="Large scores").tap()
    page.wait_for_url("**/large")
    assert taps(page) == 2


def test_the_flat_hundred_is_one_key(sit_down):
    page = sit_down("scala40", *FOUR, preset="traditional")
    table.closed(page, "Anna")
    assert overflow(page) == 0
    for name in FOUR[1:]:
        table.hand(page, name, "x")
    save(page, 0, 100, 100, 100)
    assert taps(page) == 2 + 3


def test_the_flat_hundred_is_one_key_after_a_counted_hand_too(sit_down):
    page = sit_down("scala40", *FOUR, preset="traditional")
    table.scala40_round(page, "Anna", Bruno="K 9")
    table.tap(page, "Carla never opened")
    table.hand(page, "Dario", "4")
    page.tap(".one-turn")
    save(page, 0, 38, 200, 8)
    assert taps(page) == 2 + 2 + 1 + 1 + 1


def test_the_plain_sheet_takes_one_for_each_side_its_digits_and_save(sit_down):
    page = sit_down("plain", *FOUR)
    table.plain_round(page, 0, 25, -10, 140)
    assert overflow(page) == 0
    save(page, 0, 25, -10, 140)
    assert taps(page) == 4 + len("025-10140") + 1


def test_briscola_for_two_takes_four(sit_down):
    page = sit_down("plain", "Anna", "Bruno", preset="briscola")
    table.plain_round(page, 71)
    assert overflow(page) == 0
    save(page, 1, 0)
    assert taps(page) == 4


def test_checking_a_meld_takes_one_tap_and_its_cards(sit_down):
    page = sit_down("scala40", *FOUR)
    page.get_by_role("link", name="Referee").tap()
    table.tap_cards(page, "7h 8h 9h")
    expect(page.locator(".ruling.yes")).to_contain_text("24")
    page.get_by_role("link", name="Game", exact=True).tap()
    expect(page.locator("#board")).to_be_visible()
    assert taps(page) == 3 + 2


def test_a_rematch_takes_one(sit_down, circle):
    page = sit_down("scopa", "Anna", "Bruno")
    circle.play(page.url.rpartition("/")[2], points=[11, 0])
    page.get_by_role("button", name="Rematch").tap()
    table.expect_totals(page, 0, 0)
    assert taps(page) == 1


def test_a_larger_table_of_scopa_is_led_down_to_save_in_the_same_five(sit_down):
    page = sit_down("scopa", *FOUR, "Elisa", "Fabio")
    table.scopa_winners(page, "Anna", "Anna", "Bruno", "Fabio")
    expect(page.locator(".sums")).to_be_visible()
    expect(page.locator("#save")).to_be_in_viewport(ratio=1)
    save(page, 2, 1, 0, 0, 0, 1)
    assert taps(page) == 5


def test_taps_show_at_once_and_in_order_while_no_answer_comes(sit_down):
    page = sit_down("scala40", "Anna", "Bruno")
    page.route("**/preview", lambda _never_answered: None)
    table.scala40_round(page, "Anna", Bruno="2 3 3 10 K 4 5 Q A")
    expect(page.locator(".hand-tray .rank-card")).to_have_text(["2", "3", "3", "10", "K", "4", "5", "Q", "A"])
    expect(table.seat(page, "Bruno")).not_to_contain_text("58")
    save(page, 0, 58)
