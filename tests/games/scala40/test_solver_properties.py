"""The solver against a plain exhaustive search, on seeded crowded positions."""

import os
from collections import Counter
from itertools import product
from random import Random

import pytest

from companion.rules.cards import JOKER, Card, Joker, Suit, undeclared
from companion.rules.problems import Impossible
from companion.rules.scala40.referee import (
    best_melds,
    judge_close,
    judge_discard,
    judge_meld,
    judge_pickup,
    judge_ungrouped,
)
from tests.games.scala40.exhaustive import counted, crowded, endings, new_melds, ordered, packings, replay, some_rules

#: SOLVER_ROUNDS=50 makes a long run of the same tests.
ROUNDS = int(os.environ.get("SOLVER_ROUNDS", "1"))


def positions(count, sizes, melds):
    for seed in range(count * ROUNDS):
        random = Random(seed)
        rules = some_rules(random)
        yield random, rules, *crowded(random, rules, random.choice(sizes), random.choice(melds))


def test_best_melds_are_worth_what_an_exhaustive_search_finds():
    for _, rules, hand, _ in positions(150, range(1, 10), [0]):
        best = best_melds(hand, rules)
        assert best.value == max(value for left, value in packings(ordered(hand), rules).items() if left), hand
        assert [judge_meld(meld.cards, rules).outcome for meld in best.melds] == list(best.melds)
        assert Counter(undeclared(card for meld in best.melds for card in meld.cards) + best.left) == Counter(hand)
        assert best.left


def test_ungrouped_cards_are_all_used_for_the_highest_value_and_declared_jokers_keep_their_word():
    grouped = 0
    for random, rules, hand, table in positions(150, range(3, 9), [0, 2]):
        cards = [card for meld in table for card in meld] if 0 < sum(map(len, table)) < 10 else list(hand)
        random.shuffle(cards)
        opening = judge_ungrouped(cards, rules).outcome
        assert (opening and opening.value) == packings(ordered(cards), rules).get(()), cards
        if opening:
            grouped += 1
            assert [judge_meld(meld.cards, rules).outcome for meld in opening.melds] == list(opening.melds)
            declared = Counter(card for card in cards if isinstance(card, Joker) and card != JOKER)
            assert declared <= Counter(card for meld in opening.melds for card in meld.cards)
    assert grouped > 30


def closes(hand, table, rules, opened):
    ruling = judge_close(hand, rules, table=table, opened=opened)
    fewest = min((len(left) for left, _ in endings(hand, table, rules, opened)), default=None)
    assert ruling.legal == (fewest == 1), (hand, table, rules)
    if ruling.legal:
        replay(ruling.outcome, hand, table, rules, opened)
        assert ruling.outcome.discard
    elif ruling.reason == "cards_stuck" and opened:
        assert len(ruling.culprits) == fewest
    return ruling.legal


def test_a_hand_closes_exactly_when_some_order_of_moves_leaves_one_card():
    verdicts = Counter(
        closes(hand, table, rules, True) for _, rules, hand, table in positions(200, range(1, 7), [0, 1, 2, 3])
    )
    assert min(verdicts[True], verdicts[False]) > 30


def test_opening_and_closing_in_one_turn_agrees_with_an_exhaustive_search():
    # Only a hand that could open, and could close if it had, makes the search choose its opening with care.
    verdicts = Counter(
        closes(hand, table, rules, False)
        for _, rules, hand, table in positions(500, [5, 6, 7], [1, 2, 3])
        if best_melds(hand, rules).can_open and judge_close(hand, rules, table=table).legal
    )
    assert verdicts[True] > 10
    assert verdicts[False]


def test_the_discard_may_be_taken_exactly_when_some_order_of_moves_puts_it_down():
    verdicts = Counter()
    for _, rules, (card, *hand), table in positions(250, range(2, 7), [0, 1, 2, 3]):
        ruling = judge_pickup(card, hand, rules, table=table)
        possible = any(used for _, used in endings([card, *hand], table, rules, True, card))
        assert ruling.legal == possible, (card, hand, table, rules)
        verdicts[ruling.legal] += 1
        if ruling.legal:
            assert card in replay(ruling.outcome, [card, *hand], table, rules, True)
    assert min(verdicts[True], verdicts[False]) > 30


def left_by_openings(card, hand, rules):
    """Each hand that can be left by opening with `card` in a meld."""
    return [
        left
        for meld, rest in new_melds(ordered([card, *hand]), rules)
        if card in undeclared(meld.cards)
        for left, value in packings(rest, rules).items()
        if left and counted(meld, rules) + value >= 40
    ]


def test_the_discard_opens_exactly_when_it_lies_in_melds_worth_forty():
    verdicts = Counter()
    for _, rules, (card, *hand), table in positions(250, range(4, 9), [0, 1]):
        ruling = judge_pickup(card, hand, rules, table=table, opened=False)
        possible = rules.open_with_discard and bool(left_by_openings(card, hand, rules))
        assert ruling.legal == possible, (card, hand, rules)
        verdicts[ruling.legal] += 1
        if ruling.legal:
            assert card in replay(ruling.outcome, [card, *hand], table, rules, False)
    assert min(verdicts[True], verdicts[False]) > 10


def test_plans_for_full_hands_at_full_tables_replay_move_by_move():
    closed = 0
    for random, rules, hand, table in positions(80, [14], [4, 12]):
        opened = random.random() < 0.5
        if plan := judge_close(hand, rules, table=table, opened=opened).outcome:
            closed += 1
            replay(plan, hand, table, rules, opened)
        if plan := judge_pickup(hand[0], hand[1:], rules, table=table, opened=opened).outcome:
            assert hand[0] in replay(plan, hand, table, rules, opened)
    assert closed > 10


def given_away(hand, left):
    """How many cards of the hand a turn shows, and how many of those are jokers."""
    shown = Counter(hand) - Counter(left)
    return shown.total(), shown[JOKER]


@pytest.mark.parametrize(("opened", "sizes"), [(True, range(3, 7)), (False, range(5, 9))])
def test_taking_the_discard_shows_the_fewest_cards_and_among_them_the_fewest_jokers(opened, sizes):
    joker_hidden = 0
    for _, rules, (card, *hand), table in positions(500, sizes, [0, 1, 2]):
        if plan := judge_pickup(card, hand, rules, table=table, opened=opened).outcome:
            if opened:
                lefts = [left for left, used in endings([card, *hand], table, rules, True, card) if used]
            else:
                lefts = left_by_openings(card, hand, rules)
            ways = {given_away(hand, left) for left in lefts}
            cards, jokers = given_away(hand, plan.left)
            assert (cards, jokers) == min(ways), (card, hand, table, rules)
            joker_hidden += (cards, jokers + 1) in ways
    assert joker_hidden > 5


def test_a_suit_that_a_joker_named_is_asked_for_exactly_when_it_decides_the_answer():
    seen = Counter()
    for random, loose, hand, table in positions(120, [2, 3, 4], [0, 1]):
        rules, card = loose.but(joker_names_suit=True), hand[0]
        if card == JOKER:
            continue
        others = [Card(card.rank, suit) for suit in random.sample(list(Suit), 4) if suit is not card.suit]
        rest = [meld for meld in table if JOKER not in meld]
        held = Counter(undeclared([*hand, *others[:2], JOKER, *(each for meld in rest for each in meld)]))
        if any(count > (4 if each == JOKER else 2) for each, count in held.items()):
            continue
        for name, judge in (
            ("close", lambda table, hand=hand, rules=rules: judge_close(hand, rules, table=table)),
            ("pickup", lambda table, hand=hand, rules=rules: judge_pickup(hand[0], hand[1:], rules, table=table)),
            ("discard", lambda table, hand=hand, rules=rules: judge_discard(hand[0], rules, table=table, hand=hand)),
        ):
            verdicts = {judge([(*others[:2], Joker(named)), *rest]).legal for named in (card, others[2])}
            try:
                answer = {judge([(*others[:2], JOKER), *rest]).legal}
            except Impossible as problem:
                assert problem.code == "joker_not_named"  # noqa: PT017
                answer = {True, False}
            assert answer == verdicts, (name, hand, others, rest, rules)
            seen[name, len(answer)] += 1
    assert all(seen[each] for each in product(("close", "discard"), (1, 2)))
