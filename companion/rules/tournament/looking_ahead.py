"""Choose a Swiss round at tables of two that lets the rounds after it be drawn without a rematch.

Six entrants can fall into two threes in which everybody has met the other three. The next round then needs a rematch,
although no draw so far had one.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from companion.rules.tournament.seating import ByeRecord, Meetings, Tables, due_a_bye, pairs_in

#: The most entrants for whom the search is made. Larger fields do not play enough rounds in an evening to need it.
SMALL_FIELD = 16
#: The search gives up after trying so many pairs. A count, unlike a time limit, gives every copy the same draw.
_MOST_TRIES = 100_000
#: In an odd field, whoever is paired with this has the bye.
_BYE = -1

Pairs = frozenset[tuple[int, int]]


def leaving_room(
    wanted: Tables, order: Sequence[int], byes: Mapping[int, ByeRecord], met: Meetings, later_rounds: int
) -> Tables:
    """Return the `wanted` tables or, if they would force a rematch or a second bye later, the nearest that do not."""
    if not later_rounds or len(order) > SMALL_FIELD:
        return wanted
    unmet = {pair for pair in pairs_in(order) if not met[pair]}
    due = due_a_bye(order, byes) if len(order) % 2 else []
    unmet |= {(_BYE, each) for each in due if not byes[each].byes}
    search = _Search([_BYE, *order] if due else order)
    first_choice = frozenset(_pair(table[0], table[1] if table[1:] else _BYE) for table in wanted)
    with_a_bye = (
        draw | {(_BYE, resting)}
        for resting in due
        if byes[resting] == byes[due[0]]
        for draw in search.draws([each for each in order if each != resting], frozenset(unmet))
    )
    for draw in chain([first_choice], with_a_bye if due else search.draws(order, frozenset(unmet))):
        if draw <= unmet and search.has_room(frozenset(unmet - draw), later_rounds):
            return wanted if draw == first_choice else _tables(draw, order)
    return wanted


class _Search:
    """A search for rounds among the pairs who have not met. Once its tries are used up, it finds nothing more."""

    def __init__(self, everyone: Sequence[int]) -> None:
        self._everyone, self._tries_left = everyone, _MOST_TRIES
        self._dead_ends: set[Pairs] = set()

    def draws(self, waiting: Sequence[int], unmet: Pairs) -> Iterator[Pairs]:
        """Yield each way to pair these entrants, starting with the ways that give the leaders their neighbours."""
        if not waiting:
            yield frozenset()
        for other in waiting[1:]:
            if (pair := _pair(waiting[0], other)) in unmet and self._tries_left > 0:
                self._tries_left -= 1
                yield from (rest | {pair} for rest in self.draws([e for e in waiting if e not in pair], unmet))

    def has_room(self, unmet: Pairs, rounds: int) -> bool:
        """Return whether so many more rounds can be drawn from these pairs."""
        if not rounds:
            return True
        if unmet in self._dead_ends:
            return False
        if any(self.has_room(unmet - draw, rounds - 1) for draw in self.draws(self._everyone, unmet)):
            return True
        self._dead_ends.add(unmet)
        return False


def _pair(one: int, other: int) -> tuple[int, int]:
    return (one, other) if one < other else (other, one)


def _tables(draw: Pairs, order: Sequence[int]) -> Tables:
    """Seat a draw with the leaders at the first table, and the bye last."""
    tables = [sorted((each for each in pair if each != _BYE), key=order.index) for pair in draw]
    return sorted(tables, key=lambda table: (len(table) == 1, order.index(table[0])))
