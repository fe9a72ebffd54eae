"""Count what a round of Scopa adds to the statistics."""

from collections.abc import Iterator, Sequence

from companion.rules.scopa.entry import ScopaEntry
from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.score import ScopaScore
from companion.rules.sheet.game import Count, Score
from companion.rules.table import SideId

_POINTS = ("carte", "denari", "settebello", "primiera")


def tally(entry: ScopaEntry, score: Score, present: Sequence[SideId], rules: ScopaRules) -> Iterator[Count]:
    """Yield each side's scope, and whether it won each of the classic points."""
    assert isinstance(score, ScopaScore)
    for side in present:
        yield side, "scope", score.scope[side]
        yield from ((side, point, score.won[point].winner == side) for point in _POINTS if point in score.won)
