"""Statistics by category, read from what the round form already asks. Points alone say nothing about them."""

from collections import defaultdict
from collections.abc import Iterator

from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.pack import DEALT
from companion.rules.scala40.score import Scala40Entry, Uncounted
from companion.rules.scopa.score import ScopaScore
from companion.rules.sheet import Round, Sheet
from companion.rules.table import SideId

SCOPA_POINTS = ("carte", "denari", "settebello", "primiera")

_Facts = Iterator[tuple[SideId, str, int]]


def tallies(sheet: Sheet) -> dict[SideId, dict[str, list[int]]]:
    """For each side and category: the sum, and the number of rounds that could tell."""
    sums: dict[SideId, dict[str, list[int]]] = {side: defaultdict(lambda: [0, 0]) for side in sheet.side_ids}
    for each in sheet.counted_rounds:
        for side, category, amount in _facts(each):
            sums[side][category][0] += amount
            sums[side][category][1] += 1
    return {side: dict(categories) for side, categories in sums.items()}


def _facts(played: Round) -> _Facts:
    sides = [side for side in played.points if side not in played.score.absent]
    if isinstance(played.score, ScopaScore):
        yield from _scopa(played.score, sides)
    elif isinstance(played.entry, Scala40Entry):
        yield from _scala40(played, played.entry, sides)


def _scopa(score: ScopaScore, sides: list[SideId]) -> _Facts:
    for side in sides:
        yield side, "scope", score.scope[side]
        yield from ((side, point, score.won[point].winner == side) for point in SCOPA_POINTS if point in score.won)


def _scala40(played: Round, entry: Scala40Entry, sides: list[SideId]) -> _Facts:
    # Without a flat penalty a typed total hides whether its player had opened. The whole round is then left out:
    # keeping only its closer, who has always opened, would flatter them.
    flat = isinstance(played.rules, Scala40Rules) and played.rules.unopened_penalty is not None
    shows_who_opened = flat or not any(isinstance(hand, int) for hand in entry.hands.values())
    for side in sides:
        yield side, "closed", side == entry.closer
        yield side, "penalty", played.points[side]
        if shows_who_opened:
            hand = entry.hands.get(side)
            yield side, "unopened", hand is Uncounted.UNOPENED or (isinstance(hand, tuple) and len(hand) == DEALT)
