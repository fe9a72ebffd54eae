"""Tables at which the king, queen and jack count 10, 9 and 8 in the Primiera."""

import pytest

from companion.rules.problems import Impossible
from companion.rules.scopa.house import CLASSIC
from companion.web.games.scopa.form import ScopaForm
from companion.web.shared.games.entered import Entered
from tests.games.scopa.test_entering import expect_sums
from tests.games.scopa.test_round import WON, primiera_of
from tests.support import table
from tests.support.paper import Game

GRADED = CLASSIC.but(primiera_courts="graded")
KING_AND_JACK = ["7d 7h 6s Kc", "6d Jh 7s 7c"]
BY_BEST_CARDS = {
    "scope": [0, 0],
    "winners": {"carte": 0, "denari": 0},
    "best": [each.split() for each in KING_AND_JACK],
}


def test_a_king_beats_a_jack_where_they_would_have_tied():
    assert primiera_of(*KING_AND_JACK) == (None, [70, 70])
    assert primiera_of(*KING_AND_JACK, primiera_courts="graded") == ("A", [70, 68])


def test_a_queen_that_captures_as_eight_counts_eight():
    piles = "Qd Jd Qh Qs Qc", "Kd Jh Js Jc"
    assert primiera_of(*piles, primiera_courts="graded") == ("A", [36, 34])
    assert primiera_of(*piles, primiera_courts="graded", queen_is_eight=True) == ("B", [33, 37])


def test_grading_the_courts_in_mid_game_scores_again_only_the_rounds_that_give_the_cards_for_it():
    game = Game("scopa", "Anna", "Bruno", target=99).round(scope=[0, 0], winners=WON).round(**BY_BEST_CARDS)
    game.round(**BY_BEST_CARDS | {"best": [["7d", "7h", "6s", "6c"], ["6d", "5h", "7s", "7c"]]})
    game.round(scope=[0, 0], piles=[["7d", "Jh"], None]).rules(primiera_courts="graded")
    assert [each.kept_points for each in game.sheet.rounds] == [True, True, False, False]


def test_a_court_that_was_tapped_before_the_courts_were_graded_is_asked_for_again():
    game = Game("scopa", "Anna", "Bruno").round(**BY_BEST_CARDS).rules(primiera_courts="graded")
    blank = ScopaForm(Entered(), ["Anna", "Bruno"], GRADED)
    with pytest.raises(Impossible, match="suit_blank"):
        ScopaForm(blank.refill(game.sheet.rounds[0]), blank.sides, GRADED).entry()


def test_the_primieras_questions_have_a_key_for_each_court_and_a_correction_keeps_them(phone, circle):
    game = circle.start("scopa", "Anna", "Bruno", primiera_courts="graded")
    page = table.open_sheet(phone, game)
    table.scopa_winners(page, "Anna", "Anna", "Anna")
    table.tap(page, "Count the Primiera for me")
    table.best_card(page, "Bruno", 6)
    for holder, other, card in (("Anna", "Bruno", "Jh"), ("Bruno", "Anna", 6), ("Bruno", "Anna", "Kc")):
        table.has_seven(page, holder)
        table.best_card(page, other, card)
    expect_sums(page, "Anna 21 21 18 10 70", "Bruno 18 8 21 21 68")
    table.save(page, 4, 0)
    page.get_by_role("link", name="Round 1").click()
    page.get_by_text("18+8+21+21").wait_for()
    page.get_by_role("link", name="Correct this round").click()
    page.locator(".scopa-sums").wait_for()
    expect_sums(page, "Anna 21 21 18 10 70", "Bruno 18 8 21 21 68")
