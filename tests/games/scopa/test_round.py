import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.rules.cards import cards, spell
from companion.rules.games import SCOPA
from companion.rules.problems import Impossible
from companion.rules.scopa.house import CLASSIC, ScopaRules
from companion.rules.scopa.pack import pack
from companion.rules.scopa.primiera import best_cards, primiera

WON = {"carte": 0, "denari": 0, "settebello": 0, "primiera": 0}
SEVENS = "7d 7h 7s 7c"


def score(rules=CLASSIC, sides="AB", **facts):
    entry = SCOPA.read_entry({"scope": [0] * len(sides), **facts}, sides)
    SCOPA.check_answers(entry, sides, rules)
    SCOPA.check_facts(entry, rules)
    SCOPA.check_new(entry, rules)
    return SCOPA.score(entry, rules)


def from_pile(pile, **rules):
    return score(CLASSIC.but(**rules), piles=[pile.split(), None])


def primiera_of(*piles, **rules):
    found = primiera(dict(zip("ABC", map(cards, piles), strict=False)), CLASSIC.but(**rules))
    return found.winner, list(found.values.values())


def test_three_sevens_do_not_always_win_the_primiera():
    assert primiera_of("7d 7h 7s Kc", "7c 6d 6h 6s") == ("B", [73, 75])


def test_a_side_that_lacks_a_suit_cannot_compete_unless_the_table_says_so():
    assert primiera_of("7d 7h 7s", "Kd Kh Ks Kc") == ("B", [None, 40])
    assert primiera_of("7d 7h 7s", "Kd Kh Ks Kc", primiera_needs_all_suits=False) == ("A", [63, 40])
    assert primiera_of("7d 7h 7s", "7c") == (None, [None, None])


def test_a_tie_for_first_place_scores_for_nobody_however_many_play():
    assert primiera_of("7d 7h 6s 6c", "6d 6h 7s 7c", "Kd Kh Ks Kc") == (None, [78, 78, 40])
    tied = score(sides="ABC", cards=[15, 15, 10], coins=[4, 4, 2], winners={"settebello": 2, "primiera": None})
    assert tied.points == {"A": 0, "B": 0, "C": 1}


def test_by_sevens_the_sixes_and_then_the_aces_break_a_tie():
    assert primiera_of("7d 7h 6s 6d Ah", "7s 7c 6h 6c 5d 5h", primiera="sevens") == ("A", [2, 2])


def test_the_last_side_gets_the_rest_of_the_pack():
    scored = from_pile(f"{SEVENS} 2d")
    assert {point: list(won.values.values()) for point, won in scored.won.items() if won.values} == {
        "carte": [5, 35],
        "denari": [2, 8],
        "primiera": [84, 72],
    }
    assert scored.points == {"A": 2, "B": 2}


def test_a_napola_is_as_long_as_the_unbroken_run_of_coins_from_the_ace():
    assert from_pile("Ad 2d 3d 5d", napola=True).napola == {"A": 3, "B": 0}
    assert from_pile("Ad 2d 3d 4d 5d 6d 7d Jd", napola=True).napola["A"] == 8
    assert from_pile("Ad 2d 3d 4d 5d 6d 7d Jd", napola=True, queen_is_eight=True).napola["A"] == 7
    assert from_pile("Ad 2d 4d", napola=True).napola == {"A": 0, "B": 0}


def test_the_other_house_rules_that_bear_on_the_score():
    assert from_pile("Kd").points == {"A": 0, "B": 4}
    assert from_pile("Kd", re_bello=True).points == {"A": 1, "B": 4}
    assert from_pile("Kd", primiera="off").points == {"A": 0, "B": 3}
    assert score(CLASSIC.but(bonus_points=True), winners=WON, bonus=[0, 7], scope=[2, 1]).points == {"A": 6, "B": 8}
    short = score(CLASSIC.but(drop_four_of_coins=True), "ABC", piles=[["Kd"], ["Kh"], None])
    assert (short.won["carte"].values["C"], short.won["denari"].values["C"]) == (37, 8)


@pytest.mark.parametrize(
    ("facts", "cause"),
    [
        ({"piles": [["7d"], ["7d"]]}, "card_in_two_piles"),
        ({"piles": [["7d"], ["6d"]]}, "cards_unclaimed"),
        ({"piles": [["9d"], None]}, "not_in_pack"),
        ({"piles": [None, None]}, "two_rests"),
        ({"piles": [["7d"], None], "cards": [2, 38]}, "differs_from_piles"),
        ({"piles": [["7d"], None], "scope": [1, 0]}, "scope_need_cards"),
        ({"winners": WON | {"settebello": None}}, "somebody_has_it"),
        ({"winners": {"carte": 0, "denari": 0, "settebello": 0}}, "point_left_out"),
        ({"winners": WON, "scope": [11, 10]}, "too_many_scope"),
        ({"winners": WON, "scope": [0, 10]}, "scope_need_cards"),
        ({"winners": WON, "cards": [21, 20]}, "cards_do_not_add_up"),
        ({"winners": WON, "coins": [6, 3]}, "coins_do_not_add_up"),
        ({"winners": WON, "cards": [17, 23]}, "winner_contradicted"),
        ({"winners": WON, "cards": [3, 37], "coins": [4, 6]}, "more_coins_than_cards"),
        ({"winners": WON | {"denari": 1}, "coins": [0, 10]}, "needs_a_coin"),
        ({"winners": WON | {"re_bello": 1}}, "not_played"),
        ({"winners": WON, "best": [["7d", "7h", "7s"], ["6c"]]}, "nobody_has_the_seven"),
        ({"winners": WON, "best": [SEVENS.split(), ["6c", "5c"]]}, "two_best_in_a_suit"),
        ({"winners": WON | {"denari": 1}, "best": [SEVENS.split(), ["Kd"]]}, "best_contradicts_count"),
    ],
)
def test_facts_that_cannot_all_be_true_are_refused(facts, cause):
    with pytest.raises(Impossible) as refusal:
        score(**facts)
    assert refusal.value.code == cause


@st.composite
def rounds(draw):
    """House rules, and the pack split into piles of any size, with as many scope as those allow."""
    count = draw(st.sampled_from([2, 3, 4, 6]))
    switches = {name: draw(st.booleans()) for name in ("primiera_needs_all_suits", "napola", "re_bello")}
    rules = ScopaRules(
        primiera=draw(st.sampled_from(["points", "points", "sevens", "off"])),
        drop_four_of_coins=count == 3 and draw(st.booleans()),
        **switches,
    )
    shuffled = draw(st.permutations(sorted(pack(rules))))
    cuts = sorted(draw(st.lists(st.integers(0, len(shuffled)), min_size=count - 1, max_size=count - 1)))
    piles = [shuffled[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
    return rules, piles, [draw(st.integers(0, len(pile) // 2)) for pile in piles]


@given(rounds())
def test_any_split_scores_the_same_from_piles_as_from_counts_and_best_cards_or_winners(played):
    rules, piles, scope = played
    sides = "ABCDEF"[: len(piles)]
    exact = score(rules, sides, scope=scope, piles=list(map(spell, piles)))
    winners = {point: won.winner and sides.index(won.winner) for point, won in exact.won.items()}
    told = {"scope": scope, "napola": exact.napola and list(exact.napola.values())}
    untold = {"re_bello", *(["primiera"] if rules.primiera == "sevens" else [])}
    counted = score(
        rules,
        sides,
        cards=[len(pile) for pile in piles],
        coins=[sum(card.suit == "d" for card in pile) for pile in piles],
        best=[spell(best_cards(pile, rules).values()) for pile in piles],
        winners={point: winner for point, winner in winners.items() if point in untold},
        **told,
    )
    assert counted.points == exact.points
    assert score(rules, sides, winners=winners, **told).points == exact.points
    assert score(rules, sides, scope=scope, piles=[*map(spell, piles[:-1]), None]) == exact


@given(rounds(), st.data())
def test_reordering_the_sides_only_reorders_the_result(played, data):
    rules, piles, scope = played
    order, sides = data.draw(st.permutations(range(len(piles)))), "ABCDEF"[: len(piles)]
    before = list(score(rules, sides, scope=scope, piles=list(map(spell, piles))).points.values())
    after = score(rules, sides, scope=[scope[at] for at in order], piles=[spell(piles[at]) for at in order])
    assert list(after.points.values()) == [before[at] for at in order]
