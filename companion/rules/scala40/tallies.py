"""Count what a round of Scala 40 adds to the statistics."""

from collections.abc import Iterator, Sequence

from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.pack import DEALT
from companion.rules.scala40.score import Scala40Entry, Uncounted
from companion.rules.sheet.game import Count, Score
from companion.rules.table import SideId


def tally(entry: Scala40Entry, score: Score, present: Sequence[SideId], rules: Scala40Rules) -> Iterator[Count]:
    """Yield whether each side closed, its penalty and, if the round shows that, whether it never opened."""
    # Without a flat penalty a typed total hides whether its player had opened. The whole round is then left out:
    # keeping only its closer, who has always opened, would flatter them.
    typed_totals = any(isinstance(hand, int) for hand in entry.hands.values())
    # A round of pairs is left out too, because it does not say which partner held which hand.
    shows_who_opened = (rules.unopened_penalty is not None or not typed_totals) and not entry.partners
    for side in present:
        yield side, "closed", side == entry.closer
        yield side, "penalty", score.points[side]
        if shows_who_opened:
            hand = entry.hands.get(side)
            yield side, "unopened", hand is Uncounted.UNOPENED or (isinstance(hand, tuple) and len(hand) == DEALT)
