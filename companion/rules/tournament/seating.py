"""Seat a list of entrants at tables: choose the tables' sizes, give the byes, and avoid repeated meetings."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, islice
from typing import NamedTuple

Tables = list[list[int]]
#: How often each pair of entrants has met. A pair has the lower index first.
Meetings = Counter[tuple[int, int]]


class ByeRecord(NamedTuple):
    """What counts against giving an entrant the bye, the weightiest first. The bye goes to the lowest record."""

    byes: int
    wins_by_forfeit: int
    #: A latecomer stands last only because they have not played, and has come in order to play.
    is_new: bool


def pairs_in(entrants: Iterable[int]) -> Iterable[tuple[int, int]]:
    return combinations(sorted(entrants), 2)


def table_sizes(count: int, allowed: Sequence[int]) -> list[int]:
    """Choose table sizes for `count` entrants, largest first. Entrants who are left over get a bye.

    Seat as many as possible, then use the fewest tables, then make the tables as even as possible.
    """
    best: dict[int, list[int]] = {0: []}
    for seated in range(1, count + 1):
        if ways := [[*best[seated - size], size] for size in allowed if seated - size in best]:
            best[seated] = min(ways, key=lambda sizes: (len(sizes), sum(size * size for size in sizes)))
    return sorted(best[max(best)], reverse=True)


def in_order(entrants: Iterable[int], sizes: Sequence[int]) -> Tables:
    """Fill the tables one after another, in the order of the entrants."""
    waiting = iter(entrants)
    return [list(islice(waiting, size)) for size in sizes]


def snaked(entrants: Iterable[int], sizes: Sequence[int]) -> Tables:
    """Deal the entrants to the tables back and forth, so that the tables are equally strong."""
    tables: Tables = [[] for _ in sizes]
    turns = (list(enumerate(sizes))[:: -1 if seat % 2 else 1] for seat in range(max(sizes, default=0)))
    places = [at for seat, turn in enumerate(turns) for at, size in turn if seat < size]
    for at, entrant in zip(places, entrants, strict=True):
        tables[at].append(entrant)
    return tables


def due_a_bye(order: Sequence[int], byes: Mapping[int, ByeRecord]) -> list[int]:
    """Sort ranked entrants by who is due a bye: the lowest record first, and then the lowest ranked."""
    return sorted(order, key=lambda each: (byes[each], -order.index(each)))


def kept_apart(tables: Tables, met: Meetings) -> Tables:
    """Swap entrants between tables, nearest tables first, for as long as a swap leaves fewer repeated meetings.

    An entrant who is alone at a table keeps that bye, and is listed last.
    """
    byes = [table for table in tables if len(table) == 1]
    tables = [list(table) for table in tables if len(table) > 1]

    def repeats(entrant: int, table: Sequence[int], leaving: int) -> int:
        """Count the entrant's earlier meetings with everyone at the table except `leaving`."""
        return sum(met.get((min(entrant, each), max(entrant, each)), 0) for each in table if each != leaving)

    def improve(at: int) -> bool:
        """Make one swap that improves this table, and return whether there was one."""
        here = tables[at]
        for mover in reversed(here):
            if not (now := repeats(mover, here, mover)):
                continue
            for there in (tables[to] for to in sorted(range(len(tables)), key=lambda to: abs(to - at))[1:]):
                for other in there:
                    if repeats(mover, there, other) + repeats(other, here, mover) < now + repeats(other, there, other):
                        here[here.index(mover)], there[there.index(other)] = other, mover
                        return True
        return False

    while sum(map(improve, range(len(tables)))):
        pass
    return [*tables, *byes]


def best_pairs(costs: Mapping[tuple[int, int], int]) -> list[tuple[int, int]]:
    """Choose as many of these pairs as can play at once, at the lowest total cost."""
    from networkx import Graph, min_weight_matching

    graph = Graph()
    graph.add_weighted_edges_from((*pair, cost) for pair, cost in costs.items())
    return sorted((min(pair), max(pair)) for pair in min_weight_matching(graph))
