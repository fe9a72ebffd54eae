"""Times the Scala 40 solver against PyPI's rummikub-solver, which plays other rules and is only a speed baseline.

    pip install ".[bench]"
    python -m benchmarks.solver                 # random hands, and the hardest known positions
    python -m benchmarks.solver --hunt 600      # spend 600 s looking for harder positions than those below

Times are CPU time of this process, so that a busy machine affects them less.
"""

import argparse
import importlib
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from benchmarks.tables import heading, row
from companion.rules.cards import JOKER, AnyCard, Card, Joker, Rank, Suit, cards, spell
from companion.rules.problems import Impossible
from companion.rules.referee.problems import RefereeProblem
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.referee import best_melds, judge_close, judge_meld, judge_pickup, judge_ungrouped
from companion.rules.scala40.referee.meld import card_at
from companion.rules.scala40.referee.solver.effort import MOST_STEPS, Effort

Cards = tuple[AnyCard, ...]

PACK: Cards = (*(Card(rank, suit) for suit in Suit for rank in Rank for _ in range(2)), *[JOKER] * 4)
RULES = Scala40Rules(longest_run=14, open_with_discard=True)


@dataclass(frozen=True)
class Position:
    """A question for the solver, with the hand and the melds on the table."""

    question: str
    hand: Cards
    table: tuple[Cards, ...] = ()

    def solve(self) -> int:
        """Answer the question, and say how many steps that took."""
        effort, hand, table, opened = Effort(), self.hand, self.table, "open" not in self.question
        if self.question == "best":
            best_melds(hand, RULES, effort=effort)
        elif self.question == "ungrouped":
            judge_ungrouped(hand, RULES, effort=effort)
        elif "pickup" in self.question:
            judge_pickup(hand[0], hand[1:], RULES, table=table, opened=opened, effort=effort)
        else:
            judge_close(hand, RULES, table=table, opened=opened, effort=effort)
        return effort.spent

    def at_a_full_table(self) -> "Position":
        """Add melds from the rest of the pack until no more can be made, runs first."""
        left = list(PACK)
        for card in (*self.hand, *(card for meld in self.table for card in meld)):
            left.remove(JOKER if isinstance(card, Joker) else card)
        runs = [tuple(card_at(low + step, suit) for step in range(3)) for suit in Suit for low in range(1, 13)]
        sets = [tuple(Card(rank, suit) for suit in Suit if suit is not out) for rank in Rank for out in Suit]
        table = list(self.table)
        for meld in (*runs, *sets):
            while all(card in left for card in meld):
                table.append(meld)
                for card in meld:
                    left.remove(card)
        return replace(self, table=tuple(table))

    def __str__(self) -> str:
        return ": ".join([self.question, " + ".join(" ".join(spell(group)) for group in (self.hand, *self.table))])


def position(text: str) -> Position:
    question, groups = text.split(": ")
    hand, *table = map(cards, groups.split("+"))
    return Position(question, hand, tuple(table))


#: The hand, then the melds that matter; the table is filled up around them. Found by --hunt.
HARDEST = [
    position(text)
    for text in (
        "best: 7h 3h 4h 5h 6h JK 8h Ah 10h Jh JK JK Kh JK",
        "ungrouped: 6h 6d 6s 5h 6h JK 8h 9h 10h 6c JK 7h JK JK",
        "pickup: JK 4d 3h 7c 5h 6h 7h 8h 9h 10h Jh 6s 6d 8c + 9h JK JK + 8c 8d JK",
        "pickup to open: JK Ah 3h 4h 5h 6h 7h 8h 9h 10h Jh JK JK JK",
        "close: Ah 2h 3h 4h 5h 6h 7h 8h 9h 10h Jh Qh Kh 7c + 2h JK 4h + 8h JK 10h + Jh JK Kh + 6c 6d 6s + Qs Qc Qd",
        "open and close: Ah 2h 3h Qc 5h 6h 7h 8h 9h 10h Jh JK Kh 6c + 2h JK 4h + 5h JK 7h + 8h JK 10h",
        "open and close: Ah 2h 3h 2d 5h 6h JK 3d 3h JK Jh 5h 6d 2h + JK 5d 5s + Ad Ac As + As JK Ac",
    )
]


def milliseconds(solve: Callable[[], object]) -> float:
    start = time.process_time()
    solve()
    return (time.process_time() - start) * 1000


def peer_solver() -> Callable[[Sequence[AnyCard]], Callable[[], object]]:
    """Set the peer up outside the timing, with its standard two jokers: with four it is slower, and easier to beat."""
    peer = importlib.import_module("rummikub_solver")
    rules = peer.RuleSet()

    def prepare(hand: Sequence[AnyCard]) -> Callable[[], object]:
        state = rules.new_game()
        state.initial = False
        tiles = [list(Suit).index(card.suit) * 13 + card.rank - 1 for card in hand if isinstance(card, Card)]
        tiles += [-1] * min(2, hand.count(JOKER))
        state.add_rack(*(rules.tiles[tile] for tile in tiles))
        return partial(rules.solve, state, peer.SolverMode.TOTAL_VALUE)

    return prepare


def compare(count: int) -> None:
    """Time both solvers on `count` random hands, and ours on the hardest positions, and print the table."""
    random, prepare = Random(40), peer_solver()
    hands = [random.sample(PACK, 14) for _ in range(count + 1)]
    # The first pair warms both up.
    times = [(milliseconds(partial(best_melds, hand)), milliseconds(prepare(hand))) for hand in hands][1:]
    ours, peer = (statistics.median(column) for column in zip(*times, strict=True))
    heading("Work", "ms", "Against the peer", "Steps")
    row(f"The peer, median of {count:,} random hands of 14", f"{peer:.2f}", "1.00", "")
    row("Best melds, median of the same hands", f"{ours:.2f}", f"{ours / peer:.2f}", "")
    positions = [hard.at_a_full_table() for hard in HARDEST]
    taken = {full: statistics.median(milliseconds(full.solve) for _ in range(7)) for full in positions}
    worst = max(positions, key=taken.get)
    name = f"The slowest position known: {worst.question}, at a table of {len(worst.table)} melds"
    row(name, f"{taken[worst]:.1f}", f"{taken[worst] / peer:.2f}", f"{worst.solve():,}")
    most_steps = max(full.solve() for full in positions)
    print(f"\nNo known position takes more than {most_steps:,} steps. A search gives up after {MOST_STEPS:,}.")


def neighbours(random: Random, hard: Position) -> Iterator[Position]:
    """Yield small changes to a position for ever: another card in the hand, or one meld more or less."""
    while True:
        hand, table = list(hard.hand), list(hard.table)
        real = [card for card in hand if isinstance(card, Card)]
        for _ in range(random.choice([1, 1, 2, 3])):
            near, change = random.choice(real), random.random()
            if change < 0.65:
                kin = [Card(random.choice(list(Rank)), near.suit), Card(near.rank, random.choice(list(Suit)))]
                hand[random.randrange(len(hand))] = random.choice([*kin, *kin, random.choice(PACK), JOKER])
            elif change < 0.8 and table:
                table.pop(random.randrange(len(table)))
            else:
                low = min(12, max(1, near.rank - random.randrange(3)))
                run = [card_at(low + step, near.suit) for step in range(3)]
                meld = random.choice([run, [Card(near.rank, suit) for suit in random.sample(list(Suit), 3)]])
                table.append(tuple(JOKER if card == near or random.random() < 0.1 else card for card in meld))
        if all(judge_meld(meld, RULES).legal for meld in table):
            yield Position(hard.question, tuple(hand), tuple(table))


def hunt(seconds: float, seed: int) -> None:
    """Climb from the known positions towards ones that take longer, and towards ones that take more steps."""
    random, tried = Random(seed), 0
    for start in HARDEST:
        for measure in ("ms", "steps"):
            hardest, most, end = start, 0.0, time.process_time() + seconds / len(HARDEST) / 2
            candidates = neighbours(random, start)
            while time.process_time() < end:
                candidate = next(candidates) if most else start
                try:
                    solve = candidate.at_a_full_table().solve
                    cost = solve() if measure == "steps" else milliseconds(solve)
                except ValueError as error:
                    if isinstance(error, Impossible) and error.code is RefereeProblem.TOO_HARD:
                        sys.exit(f"Past the bound: {candidate}")
                    continue  # The pack does not hold these cards.
                tried += 1
                if measure == "ms" and cost > most:
                    cost = min(cost, milliseconds(solve))
                if cost >= most:
                    hardest, most, candidates = candidate, cost, neighbours(random, candidate)
            print(f"{most:8.0f} {measure:5} {hardest}", flush=True)
    print(f"{tried} positions tried")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--hands", type=int, default=1000)
    parser.add_argument("--hunt", type=float, metavar="SECONDS")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.hunt:
        hunt(arguments.hunt, arguments.seed)
    else:
        compare(arguments.hands)
