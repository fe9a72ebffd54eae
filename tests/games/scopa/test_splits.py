"""The search for a split, against enumeration."""

from itertools import combinations, pairwise
from random import Random

import pytest

from companion.rules.cards import cards, spell
from companion.rules.games import SCOPA
from companion.rules.problems import Impossible
from companion.rules.scopa.exact import MOST_DEALS
from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.splits import search
from companion.rules.scopa.splits.bits import cards_in
from companion.rules.scopa.splits.claims import claims_of, true_of
from companion.rules.scopa.splits.clash import smallest_clash
from tests.games.scopa import oracle

EXTRAS = {"napola": True, "re_bello": True}
PRIMIERE = {
    "all suits": ScopaRules(**EXTRAS),
    "any suits": ScopaRules(**EXTRAS, primiera_needs_all_suits=False),
    "graded": ScopaRules(**EXTRAS, primiera_courts="graded", all_coins_win=True),
    "sevens": ScopaRules(**EXTRAS, primiera="sevens"),
}


def entry_of(told):
    return SCOPA.read_entry(oracle.as_sent(told), "ABCDEF"[: len(told["scope"])])


def accepts(told, rules):
    try:
        SCOPA.check_facts(entry_of(told), rules)
        SCOPA.check_new(entry_of(told), rules)
    except Impossible:
        return False
    return True


def find(claims, sides, rules):
    return search.find_split(claims, sides, rules, search.SearchBudget(MOST_DEALS))


def found_for(told, rules):
    """Whether the search finds a split. If it does, the split must really give the entry."""
    split = find(claims := claims_of(entry_of(told), rules), len(told["scope"]), rules)
    assert split is None or true_of(split, rules).issuperset(claims), told
    assert split is None or oracle.gives(
        oracle.facts_of([spell(cards_in(pile, rules)) for pile in split], rules), told
    ), told
    return split is not None


def some_table(random, sides):
    """Any house rules, and a split that is often lopsided, or hardly shuffled so that suits or ranks stay together."""
    switches = ("primiera_needs_all_suits", "queen_is_eight", "napola", "re_bello", "all_coins_win")
    rules = ScopaRules(
        primiera=random.choice(["points", "points", "sevens", "off"]),
        primiera_courts=random.choice(["equal", "graded"]),
        drop_four_of_coins=sides == 3 and random.random() < 0.5,
        **{name: random.random() < 0.5 for name in switches},
    )
    return rules, oracle.facts_of(some_piles(random, sides, rules), rules)


def some_piles(random, sides, rules):
    pack = oracle.whole_pack(rules)
    if random.random() < 0.3:
        # The first two sides take alike from every rank, which makes ties.
        piles = [[] for _ in range(sides)]
        for rank in oracle.PRIMES:
            each = random.choice([1, 2, 2] if sides > 2 else [2]) if rank not in "JQK" else 0
            four = [card for card in random.sample(pack, len(pack)) if card[0] == rank]
            for at, card in enumerate(four):
                piles[at % 2 if at < 2 * each else random.randrange(2 * (each > 0), sides)].append(card)
        return piles
    spread = random.choice([3, 15, 1000])
    pack = [card for _, card in sorted((at + spread * random.random(), card) for at, card in enumerate(pack))]
    cuts = [0, *sorted(random.choices(range(len(pack) + 1), k=sides - 1)), len(pack)]
    return random.sample([pack[start:end] for start, end in pairwise(cuts)], sides)


@pytest.mark.parametrize("primiera", PRIMIERE)
@pytest.mark.parametrize(
    ("sides", "pack"),
    [
        (2, "Ad 2d 3d 7d Kd 7h 6h Jh 7s 6s 7c 6c"),
        (3, "Ad 2d 3d 7d Kd 7h 7s 7c"),
        (3, "7d Kd 7h 6h 7s 6s 7c 6c"),
        (4, "7d Kd 7h Ah 7s 7c"),
        (6, "7d Kd 7h 7s 6c"),
    ],
)
def test_on_a_small_pack_a_split_is_found_just_when_there_is_one(sides, pack, primiera, monkeypatch):
    rules, random = PRIMIERE[primiera].but(napola="Ad" in pack), Random(pack)
    monkeypatch.setattr(search, "pack", lambda _rules: frozenset(cards(pack)))
    splits = [oracle.facts_of(piles, rules) for piles in oracle.every_split(pack.split(), sides)]
    verdicts = []
    for _ in range(120):
        told = oracle.mutate(oracle.tell(random.choice(splits), rules, random), random.choice(splits), random)
        told = dict(reversed(told.items()))
        verdicts.append(any(oracle.gives(facts, told) for facts in splits))
        assert found_for(told, rules) == verdicts[-1], told
    assert 5 < sum(verdicts) < 115


@pytest.mark.parametrize("queen_is_eight", [False, True])
def test_where_graded_courts_decide_the_primiera_a_split_is_found_just_when_there_is_one(queen_is_eight, monkeypatch):
    pack, random = "7d Kd Qd Jd 7h Qh Jh Qs Js".split(), Random(8)  # noqa: SIM905
    rules = ScopaRules(primiera_courts="graded", primiera_needs_all_suits=False, queen_is_eight=queen_is_eight)
    monkeypatch.setattr(search, "pack", lambda _rules: frozenset(cards(" ".join(pack))))
    splits = [oracle.facts_of(piles, rules) for piles in oracle.every_split(pack, 3)]
    verdicts = []
    for _ in range(120):
        told = oracle.mutate(oracle.tell(random.choice(splits), rules, random), random.choice(splits), random)
        verdicts.append(any(oracle.gives(facts, told) for facts in splits))
        assert found_for(told, rules) == verdicts[-1], told
    assert 5 < sum(verdicts) < 115


@pytest.mark.parametrize("primiera", PRIMIERE)
@pytest.mark.parametrize("sizes", [(3, 37), (1, 1, 38), (0, 2, 0, 38), (1, 0, 0, 1, 0, 38)])
def test_on_the_whole_pack_a_lopsided_round_is_accepted_just_when_a_split_gives_it(sizes, primiera):
    rules, random = PRIMIERE[primiera], Random(len(sizes))
    splits = [oracle.facts_of(piles, rules) for piles in oracle.splits_of_sizes(oracle.whole_pack(rules), sizes)]
    verdicts = []
    for _ in range(80):
        told = oracle.mutate(oracle.tell(random.choice(splits), rules, random), random.choice(splits), random)
        told = dict(reversed(told.items())) | {"cards": sizes}
        verdicts.append(any(oracle.gives(facts, told) for facts in splits))
        assert accepts(told, rules) == verdicts[-1], told
    assert 5 < sum(verdicts) < 75


@pytest.mark.parametrize("sides", [2, 3, 4, 6])
def test_every_real_round_is_accepted_and_a_changed_one_only_with_a_split_to_show(sides):
    random = Random(sides)
    for _ in range(300):
        rules, facts = some_table(random, sides)
        told = oracle.tell(facts, rules, random)
        assert accepts(told, rules), (told, rules)
        changed = oracle.mutate(told, oracle.facts_of(some_piles(random, sides, rules), rules), random)
        assert accepts(changed, rules) == found_for(changed, rules), (changed, rules)


@pytest.mark.parametrize("sides", [2, 3, 4, 6])
def test_a_point_that_is_filled_in_is_the_true_one(sides):
    random, filled = Random(sides), 0
    for _ in range(150):
        rules, facts = some_table(random, sides)
        told = oracle.tell(facts, rules, random)
        name = random.choice(sorted(told.keys() - {"scope", "cards", "coins", "best"}) or ["nothing"])
        entry = entry_of({other: value for other, value in told.items() if other != name})
        completed = SCOPA.completed(entry, rules)
        assert completed in (entry, entry_of(told))
        filled += completed != entry
    assert filled > 5


def test_no_fewer_claims_clash_than_those_named():
    random, named = Random(1), 0
    while named < 25:
        sides = random.choice([2, 3])
        rules, facts = some_table(random, sides)
        other = oracle.facts_of(some_piles(random, sides, rules), rules)
        claims = claims_of(entry_of(oracle.mutate(oracle.tell(facts, rules, random), other, random)), rules)
        if len(claims) < 14 and not find(claims, sides, rules):
            clash = smallest_clash(claims, sides, rules)
            assert not find(clash, sides, rules)
            assert all(find(fewer, sides, rules) for fewer in combinations(claims, len(clash) - 1))
            named += 1


def test_a_side_that_the_others_scope_leave_one_card_cannot_win_the_primiera():
    won = {"carte": 1, "denari": 5, "settebello": 1, "primiera": 0, "re_bello": 5}
    assert not accepts({"scope": (0, 3, 0, 0, 1, 9), "napola": (0,) * 6, **won}, PRIMIERE["any suits"])
