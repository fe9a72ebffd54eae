"""Scopa rulings that a player could read."""

from itertools import combinations
from random import Random

import pytest

from companion.rules.cards import cards, read_card, spell
from companion.rules.problems import Impossible
from companion.rules.scopa.house import CLASSIC
from companion.rules.scopa.pack import captures_as, pack
from companion.rules.scopa.referee import ScopaRefused, captures, judge_deal, judge_play

ASSI = CLASSIC.but(ace_sweeps=True)


def takes(played, table, rules=CLASSIC):
    return [" ".join(spell(group)) for group in captures(read_card(played), cards(table), rules)]


def play(played, table, taken, rules=CLASSIC, **more):
    return judge_play(read_card(played), cards(table), cards(taken), rules, **more)


def test_an_equal_card_comes_first():
    assert takes("7d", "7c 4h 3s") == ["7c"]
    assert play("7d", "7c 4h 3s", "4h 3s").reason is ScopaRefused.EQUAL_CARD_FIRST


def test_among_sums_the_choice_is_free_unless_the_fewest_must_be_taken():
    assert takes("7d", "Ac 2c 4h 3s") == ["4h 3s", "Ac 2c 4h"]
    assert takes("7d", "Ac 2c 4h 3s", CLASSIC.but(fewest_cards=True)) == ["4h 3s"]


def test_the_queen_may_count_eight():
    assert takes("Qd", "5h 3s") == []
    assert takes("Qd", "5h 3s", CLASSIC.but(queen_is_eight=True)) == ["5h 3s"]


def test_in_quindici_an_equal_card_has_no_priority():
    assert takes("7d", "7c 5h 3s", CLASSIC.but(capture="fifteen")) == ["5h 3s"]


def test_a_card_that_can_capture_must_but_any_card_may_be_played():
    assert play("7d", "4h 3s", "").reason is ScopaRefused.MUST_CAPTURE
    assert play("2d", "4h 3s", "", hand=cards("2d 4c")).legal
    assert not play("2d", "4h 3s", "", CLASSIC.but(must_play_match=True), hand=cards("2d 4c")).legal


def test_clearing_the_table_is_a_scopa_except_with_the_last_card():
    assert play("7d", "4h 3s", "4h 3s").outcome.scopa
    assert not play("7d", "4h 3s Kc", "4h 3s").outcome.scopa
    assert not play("7d", "", "").outcome.scopa
    assert not play("7d", "4h 3s", "4h 3s", last_card=True).outcome.scopa
    assert play("7d", "4h 3s", "4h 3s", CLASSIC.but(last_card_scopa=True), last_card=True).outcome.scopa


def test_in_scopa_d_assi_an_ace_takes_all_for_no_scopa_but_a_lone_ace_makes_one():
    assert takes("Ad", "4h Kc", ASSI) == ["4h Kc"]
    assert takes("Ad", "4h Ac", ASSI) == ["Ac"]
    assert takes("Ad", "", ASSI) == []
    assert not play("Ad", "4h Kc", "4h Kc", ASSI).outcome.scopa
    assert play("Ad", "4h Kc", "4h Kc", ASSI.but(ace_sweep_scores=True)).outcome.scopa
    assert play("Ad", "Ac", "Ac", ASSI).outcome.scopa


def test_three_kings_mean_a_new_deal():
    assert judge_deal(cards("Kd Kh 2c 3c")).legal
    assert spell(judge_deal(cards("Kd Kh 2c Kc")).culprits) == ["Kd", "Kh", "Kc"]
    assert judge_deal((), CLASSIC.but(deal=10)).legal
    with pytest.raises(Impossible, match="table_size"):
        judge_deal(cards("Kd Kh 2c"))


def test_captures_are_the_groups_that_add_up_and_only_those_plays_are_legal():
    for seed in range(150):
        random = Random(seed)
        rules = CLASSIC.but(capture=random.choice(["classic", "fifteen"]), fewest_cards=random.random() < 0.3)
        played, *table = random.sample(sorted(pack(rules)), random.randint(1, 7))
        groups = [group for size in range(len(table) + 1) for group in combinations(table, size)]
        goal = 15 - captures_as(played, rules) if rules.capture == "fifteen" else captures_as(played, rules)
        adding = [group for group in groups if sum(captures_as(card, rules) for card in group) == goal]
        if adding and (rules.fewest_cards or (rules.capture == "classic" and len(adding[0]) == 1)):
            adding = [group for group in adding if len(group) == len(adding[0])]
        assert set(captures(played, table, rules)) == set(adding)
        assert [group for group in groups if judge_play(played, table, group, rules).legal] == (adding or [()])
