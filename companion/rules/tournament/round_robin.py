"""Draw the rounds of one group in which all play all."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from companion.rules.tournament.seating import ByeRecord, Meetings, Tables, best_pairs, kept_apart, pairs_in
from companion.rules.tournament.swiss import danese

Pairs = set[tuple[int, int]]


def still_to_meet(members: Collection[int], gone: Collection[int], met: Meetings, size: int) -> Pairs:
    """Return the pairs who have yet to meet. At tables of two, a pair of whom one has left is still due a walkover."""
    present = any if size == 2 else all
    return {pair for pair in pairs_in(members) if not met[pair] and present(each not in gone for each in pair)}


def next_pairs(members: Sequence[int], first: Tables, due: Pairs, void: Pairs) -> Tables:
    """Seat the next round at tables of two, by the circle method that the round `first` began.

    If a swap or a late entry has broken the circle, seat as many of the pairs that are `due` as can play at once.
    `void` holds the pairs who have both left.
    """
    turns = (pairs for pairs in _circle(first) if due.issuperset({*pairs} - void) and due.intersection(pairs))
    same_members = sorted(each for table in first for each in table) == sorted(members)
    pairs = (next(turns, None) if same_members else None) or best_pairs(dict.fromkeys(sorted(due), 1))
    playing = {each for pair in pairs for each in pair}
    return [*map(list, pairs), *([each] for each in members if each not in playing)]


def _circle(first: Tables) -> Iterator[list[tuple[int, int]]]:
    """Yield each round of the circle method: one entrant stays put, and the others move round one place."""
    ring = [*(table[0] for table in first), *(table[1] if table[1:] else None for table in reversed(first))]
    for _ in ring[1:]:
        facing = zip(ring[: len(first)], reversed(ring), strict=False)
        yield [(min(one, other), max(one, other)) for one, other in facing if one is not None and other is not None]
        ring.insert(1, ring.pop())


def dealer_first(table: Sequence[int], members: Collection[int]) -> list[int]:
    """Order a table of two so that, once all have met, every member has dealt first in half of their matches.

    Going down the list of members, each entrant deals to every second opponent.
    """
    listed = sorted(members)
    places = [listed.index(each) for each in table]
    return sorted(table, reverse=sum(places) % 2 == 0)


def next_tables(order: Sequence[int], allowed: Sequence[int], byes: Mapping[int, ByeRecord], met: Meetings) -> Tables:
    """Seat a round with as many new meetings as can be found. Larger tables cannot always avoid a second meeting."""
    return kept_apart(danese(order, allowed, byes), Meetings(dict.fromkeys(+met, 1)))
