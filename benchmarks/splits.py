"""Times the exact check of a Scopa round, with nothing cached: `python -m benchmarks.splits [ENTRIES]`.

Real rounds come from even deals. Strained ones have lopsided piles and up to three winners changed at random, which
is where the search works hardest.
"""

import sys
from dataclasses import replace
from itertools import pairwise
from random import Random
from statistics import median
from time import process_time

from benchmarks.tables import heading, row
from companion.rules.problems import Impossible
from companion.rules.scopa.checks import check_facts
from companion.rules.scopa.entry import ScopaEntry
from companion.rules.scopa.exact import MOST_DEALS
from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.pack import pack
from companion.rules.scopa.primiera import best_cards
from companion.rules.scopa.score import count_cards, count_coins, score_round
from companion.rules.scopa.splits.claims import claims_of
from companion.rules.scopa.splits.clash import smallest_clash
from companion.rules.scopa.splits.search import SearchBudget, TooLong, find_split


def some_round(random: Random, count: int, strained: bool) -> tuple[ScopaEntry, ScopaRules]:
    """Deal a round to `count` sides, and enter it in a random mix of ways under random house rules."""
    rules = ScopaRules(
        primiera=random.choice(["points", "points", "sevens"]),
        primiera_needs_all_suits=random.random() < 0.5,
        napola=random.random() < 0.5,
        re_bello=random.random() < 0.5,
    )
    sides, cards = "ABCDEF"[:count], random.sample(sorted(pack(rules)), 40)
    if strained:
        cuts = [0, *sorted(random.choices(range(random.randint(4, 41)), k=count - 1)), 40]
        piles = {side: tuple(cards[start:end]) for side, (start, end) in zip(sides, pairwise(cuts), strict=True)}
    else:
        takers = random.choices(sides, k=40)
        piles = {s: tuple(card for card, taker in zip(cards, takers, strict=True) if taker == s) for s in sides}
    scope = {side: random.randint(0, len(pile) // (2 if strained else 8)) for side, pile in piles.items()}
    score = score_round(ScopaEntry(scope, piles), rules)
    winners = {point: won.winner for point, won in score.won.items()}
    for point in random.choices([*winners, "primiera", "primiera"], k=3 * strained):
        winners[point] = random.choice([*sides, None, None])
    entry = ScopaEntry(scope, winners=winners, napola=score.napola)
    if random.random() < 0.5:
        entry = replace(entry, cards=count_cards(piles))
        del winners["carte"]
    if random.random() < 0.5:
        entry = replace(entry, coins=count_coins(piles))
        del winners["denari"]
    if random.random() < 0.3:
        entry = replace(entry, best={side: tuple(best_cards(pile, rules).values()) for side, pile in piles.items()})
        for point in ["settebello", *(["primiera"] if rules.primiera == "points" else [])]:
            del winners[point]
    return entry, rules


def measure(sides: int, strained: bool, entries: int) -> None:
    """Check this many entries that pass the plain checks, and print their row."""
    random = Random(sides)
    times: list[float] = []
    refused = undecided = most = 0
    while len(times) < entries:
        entry, rules = some_round(random, sides, strained)
        try:
            check_facts(entry, rules)
        except Impossible:
            continue
        effort, started = SearchBudget(MOST_DEALS), process_time()
        try:
            if not find_split(claims := claims_of(entry, rules), sides, rules, effort):
                smallest_clash(claims, sides, rules)
                refused += 1
        except TooLong:
            undecided += 1
            print("Undecided:", entry, rules.primiera, rules.primiera_needs_all_suits)
        times.append(1000 * (process_time() - started))
        most = max(most, MOST_DEALS - effort.steps)
    title = f"{sides} sides, {'strained' if strained else 'real'}"
    row(title, f"{median(times):.2f}", f"{max(times):.0f}", f"{most:,}", refused, undecided)


if __name__ == "__main__":
    heading("Entries", "Median, ms", "Worst, ms", "Most deals", "Refused", "Accepted unproved")
    for is_strained in (False, True):
        for table in (2, 3, 4, 6):
            measure(table, is_strained, int(sys.argv[1]) if sys.argv[1:] else 1000)
