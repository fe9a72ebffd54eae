"""Draw a round by the standings, either as a Danese or as a Swiss, which avoids rematches."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from companion.rules.tournament.looking_ahead import leaving_room
from companion.rules.tournament.seating import (
    ByeRecord,
    Meetings,
    Tables,
    best_pairs,
    due_a_bye,
    in_order,
    kept_apart,
    pairs_in,
    table_sizes,
)

#: How many places apart two opponents may stand at the first try. A small reach keeps a large draw quick.
_NEAR = 6


def danese(order: Sequence[int], allowed: Sequence[int], byes: Mapping[int, ByeRecord]) -> Tables:
    """Seat entrants in ranking order: first with second, third with fourth. A bye is a table of one, at the end."""
    sizes = table_sizes(len(order), allowed)
    resting = due_a_bye(order, byes)[: len(order) - sum(sizes)]
    return [*in_order((each for each in order if each not in resting), sizes), *([each] for each in resting)]


def swiss(
    order: Sequence[int], allowed: Sequence[int], byes: Mapping[int, ByeRecord], met: Meetings, later_rounds: int
) -> Tables:
    """Seat entrants as near to ranking order as possible while avoiding rematches.

    At tables of two, there is a rematch only if every draw has one, and a small field is drawn so that the
    `later_rounds` need none either. At larger tables, swaps keep rematches few.
    """
    tables = danese(order, allowed, byes)
    has_rematch = any(met[pair] for table in tables for pair in pairs_in(table))
    if list(allowed) != [2]:
        return kept_apart(tables, met) if has_rematch else tables
    if has_rematch:
        tables = _among_neighbours(order, byes, met) or _without_rematches(order, byes, met, len(order))
    return leaving_room(tables, order, byes, met, later_rounds)


def _among_neighbours(order: Sequence[int], byes: Mapping[int, ByeRecord], met: Meetings) -> Tables | None:
    """Pair only entrants who stand near each other, which is quick. Return None if that leaves a rematch."""
    resting = due_a_bye(order, byes)[: len(order) % 2]
    tables = _without_rematches([each for each in order if each not in resting], byes, met, _NEAR)
    if any(met[pair] for table in tables for pair in pairs_in(table)):
        return None
    return [*tables, *([each] for each in resting)]


def _without_rematches(order: Sequence[int], byes: Mapping[int, ByeRecord], met: Meetings, reach: int) -> Tables:
    """Pair entrants who stand at most `reach` places apart, by a matching of least cost.

    The cost favours the fewest rematches, then the entrant most due a bye, then opponents who stand close together.
    That last matters most at the top, so that the leaders are not parted to spare the tail a rematch.
    """
    count = len(order)
    # Each weight is more than all the costs of the next kind can add up to.
    bye_weight = count**4
    rematch_weight = bye_weight * (count + 1)
    costs = {
        (high, low): rematch_weight * met[min(order[high], order[low]), max(order[high], order[low])]
        + (low - high) ** 2 * (count - high)
        for high, low in combinations(range(count), 2)
        if low - high <= reach
    }
    if count % 2:
        due = due_a_bye(order, byes)
        # Nobody has a second bye while someone has had none, even if that would avoid a rematch.
        in_turn = (each for each in due if byes[each].byes == byes[due[0]].byes)
        costs |= {(order.index(each), count): bye_weight * turn for turn, each in enumerate(in_turn, start=1)}
    tables = [[order[rank] for rank in pair if rank < count] for pair in best_pairs(costs)]
    return sorted(tables, key=len, reverse=True)
