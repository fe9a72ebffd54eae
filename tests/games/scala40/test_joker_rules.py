"""The house rules about jokers in an opening and in a set, and what a verdict gives away of a hand's jokers."""

import pytest

from companion.rules.cards import cards, read_card
from companion.rules.problems import Impossible
from companion.rules.scala40.house import CLASSIC
from companion.rules.scala40.referee import (
    Refused,
    best_melds,
    judge_close,
    judge_discard,
    judge_layoff,
    judge_opening,
    judge_pickup,
    judge_swap,
    judge_ungrouped,
)
from tests.games.scala40.test_rulings import melds, moves, written
from tests.referee.test_sent import link

NO_JOKERS = CLASSIC.but(open_without_jokers=True, open_with_discard=True)
NAMES_SUIT = CLASSIC.but(joker_names_suit=True)
KINGS = cards("Kh Ks JK")
KD, KC = cards("Kd Kc")


@pytest.mark.parametrize(
    ("laid", "counts"),
    [
        ("10s Js Qs Ks JK", 40),
        ("10s Js Qs Ks + 5s 5c JK", 40),
        ("Kh Ks Kc JK", 30),
        ("10s Js JK Ks As", 0),
        ("5h 6h 7h JK 9h 10h Jh", 47),
        ("5h 6h 7h 8h JK 10h", 26),
    ],
)
def test_without_jokers_only_what_is_still_a_meld_counts_towards_the_forty(laid, counts):
    ruling = judge_opening(melds(laid), NO_JOKERS)
    assert (ruling.outcome.value, ruling.legal) == (counts, counts >= 40)
    assert judge_opening(melds(laid)).legal


def test_without_jokers_loose_cards_and_a_hand_are_grouped_for_the_highest_count():
    assert judge_ungrouped(cards("7h 8h 9h 10h Jh JK Kh"), NO_JOKERS).outcome.value == 44
    hand = cards("10h Jh Qh Kh Ks JK 2c")
    assert (best_melds(hand).value, best_melds(hand, NO_JOKERS).value) == (60, 40)


def test_without_jokers_a_joker_helps_neither_to_take_the_discard_nor_to_open_and_close():
    hand = cards("Kh Ks JK 2c")
    assert judge_pickup(KD, hand, NO_JOKERS.but(open_without_jokers=False), opened=False).legal
    assert judge_pickup(KD, hand, NO_JOKERS, opened=False).reason is Refused.DISCARD_DOES_NOT_OPEN
    assert judge_close([KD, *hand], opened=False).legal
    assert judge_close([KD, *hand], NO_JOKERS, opened=False).reason is Refused.CANNOT_OPEN
    assert judge_close(cards("10s Js Qs Ks 5h 5c JK 2c"), NO_JOKERS, opened=False).legal


def test_a_joker_that_named_its_suit_is_freed_by_that_card_and_the_other_is_added():
    named = cards("Kh Ks JK=Kd")
    assert [judge_swap(named, card, NAMES_SUIT).legal for card in (KD, KC)] == [True, False]
    assert [judge_layoff(named, [card], NAMES_SUIT).legal for card in (KD, KC)] == [False, True]


@pytest.mark.parametrize(
    "ask",
    [
        lambda rules: judge_swap(KINGS, KD, rules),
        lambda rules: judge_swap(cards("JK 10h JK"), read_card("10d"), rules),
        lambda rules: judge_layoff(KINGS, [KD], rules),
        lambda rules: judge_discard(KD, rules, table=[KINGS]),
        lambda rules: judge_close(cards("Kd 4c 5c 9h"), rules, table=[KINGS]),
    ],
)
def test_the_referee_asks_for_the_suit_that_was_named_when_it_decides(ask):
    ask(CLASSIC)
    with pytest.raises(Impossible, match="joker_not_named"):
        ask(NAMES_SUIT)


def test_the_referee_asks_about_the_set_that_decides_and_not_about_another():
    with pytest.raises(Impossible) as refusal:
        judge_discard(KD, NAMES_SUIT, table=melds("5h 5s JK + Kh Ks JK"), hand=cards("Kd 5d 2c"))
    assert written(refusal.value.facts["cards"]) == "Kh Ks"


def test_the_referee_does_not_ask_for_a_suit_that_changes_nothing():
    assert not judge_swap(KINGS, read_card("Qd"), NAMES_SUIT).legal
    assert judge_swap(cards("Kh Ks Kc JK"), KD, NAMES_SUIT).legal
    assert judge_layoff(KINGS, cards("JK"), NAMES_SUIT).legal
    assert judge_layoff(KINGS, [KD], NAMES_SUIT, opened=False).reason is Refused.NOT_OPENED


def test_a_card_that_goes_down_whichever_suit_was_named_may_be_taken_and_the_verdict_says_what_it_supposes(app):
    asked = {"card": "Kd", "hand": ["2c"], "table": [["Kh", "Ks", "JK"]], "rules": {"joker_names_suit": True}}
    answer = app.test_client().post("/api/v1/scala40/pickup", json=asked).json
    assert answer["legal"]
    assert "if the joker on the table is the king of diamonds" in answer["message"]


def test_the_refusal_says_how_to_declare_the_joker(app):
    asked = {"card": "Kd", "meld": ["Kh", "Ks", "JK"], "rules": {"joker_names_suit": True}}
    error = app.test_client().post("/api/v1/scala40/swap", json=asked).json["error"]
    assert error["code"] == "joker_not_named"
    assert "two missing suits" in error["message"]


def test_taking_the_discard_keeps_a_joker_hidden_when_plain_cards_will_do():
    assert moves(judge_pickup(read_card("6d"), cards("6s 6c JK 2h"))) == [("meld", "6s 6c 6d", 0)]
    opens = judge_pickup(KD, cards("Kh Ks Kc JK 2h"), CLASSIC.but(open_with_discard=True), opened=False)
    assert written(opens.outcome.left) == "JK 2h"


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ("ask=meld&cards=Kh.Ks.Kc.JK", "It counts 30 towards the 40."),
        ("ask=opening&cards=Kh.Ks.Kc.5d.5s.JK", "30 without the jokers: 10 short"),
        ("ask=best&hand=Kh.Ks.JK.2c", "0, 40 short"),
        ("ask=close&hand=Kh.Ks.Kd.JK.2c&on=unopened", "the best melds here make 30"),
        ("ask=pickup&card=Kd&hand=Kh.JK.2c&on=unopened&open_with_discard=true", "the best opening makes 0"),
    ],
)
def test_a_sent_verdict_says_that_jokers_did_not_count(stranger, asked, said):
    page = stranger.read(f"/referee?game=scala40&{asked}&open_without_jokers=true&tap=verdict")
    assert said in page
    assert "only what would be a meld without its jokers counts" in page


def test_a_sent_verdict_opens_when_its_shown_cards_prove_it_for_only_one_of_the_suits(stranger):
    # If the joker is the queen of hearts, she frees it for the run. If it is not, the joker in the hand does instead.
    page = stranger.read(link(stranger, "ask=pickup&card=4h&hand=5h.Qh.JK&melds=JK.Qd.Qs&joker_names_suit=true"))
    assert "May be taken" in page
    assert "one of the suits that a joker on the table may have named" in page
    assert "taken on trust" in page
