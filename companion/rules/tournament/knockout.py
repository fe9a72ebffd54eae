"""Draw a knock-out, either as a tree of tables of two or at larger tables from which the best go on."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from companion.rules.tournament.seating import Meetings, Tables, kept_apart, pairs_in, snaked, table_sizes


def first_of_tree(seeded: Sequence[int], group_of: Mapping[int, int]) -> Tables:
    """Draw the first round of a tree, so that the best seeds get the byes and meet as late as possible.

    The entrants of one group also meet as late as possible, so its first and second are in opposite halves.
    """
    places = 2
    while places < len(seeded):
        places *= 2
    return _branch(seeded, places, group_of)


def _branch(seeded: Sequence[int], places: int, group_of: Mapping[int, int]) -> Tables:
    """Draw a part of the tree that has so many places, by halving it until each part is one table."""
    if places == 2:
        return [list(seeded)]
    halves = _halves(seeded, places - len(seeded), group_of)
    return [table for half in halves for table in _branch(half, places // 2, group_of)]


def _halves(seeded: Sequence[int], byes: int, group_of: Mapping[int, int]) -> tuple[list[int], list[int]]:
    """Share the entrants between two halves that are equally strong, and that share each group and the byes evenly."""
    resting, playing = seeded[:byes], seeded[byes:]
    groups = defaultdict(list)
    for entrant in (each for each in seeded if each in group_of):
        groups[group_of[entrant]].append(entrant)
    # Every group's first and second are parted before any group's third and fourth.
    of_one_group = [pair for pairs in zip_longest(*map(_in_twos, groups.values())) for pair in pairs if pair]

    def ways_to_balance() -> Iterator[list[tuple[int, int]]]:
        """Yield lists of pairs whose parting fills both halves exactly. A bye takes two places."""
        if byes % 2 == 0:
            yield [*_in_twos(resting), *_in_twos(playing)]
            return
        for strong, weak in ((one, other) for at, one in enumerate(playing) for other in playing[:at:-1]):
            others = [each for each in playing if each not in (strong, weak)]
            yield [*_in_twos(resting), (resting[-1], strong), (resting[-1], weak), *_in_twos(others)]

    def not_parted(half_of: Mapping[int, int]) -> list[bool]:
        return [half_of[one] == half_of[other] for one, other in of_one_group]

    best: Mapping[int, int] = {}
    for balance in ways_to_balance():
        half_of = _parted(seeded, [*balance, *of_one_group])
        best = min(best or half_of, half_of, key=not_parted)
        if not any(not_parted(best)):
            break
    return [each for each in seeded if best[each] == 0], [each for each in seeded if best[each] == 1]


def _in_twos(entrants: Sequence[int]) -> list[tuple[int, int]]:
    return list(zip(entrants[::2], entrants[1::2], strict=False))


def _parted(seeded: Sequence[int], pairs: Sequence[tuple[int, int]]) -> dict[int, int]:
    """Put each entrant in half 0 or 1 so that these pairs are parted. Where they conflict, the earlier pairs prevail.

    As far as the pairs allow, the seeds go back and forth: the first to half 0, the next two to half 1, and so on.
    """
    rank = {each: at for at, each in enumerate(seeded)}
    half_of = {each: (at + 1) // 2 % 2 for each, at in rank.items()}
    # Entrants whose halves depend on each other share one list, in which the best seed is first.
    tied = {each: [each] for each in seeded}
    for one, other in pairs:
        stays, moves = sorted((tied[one], tied[other]), key=lambda each: rank[each[0]])
        if stays is moves:
            continue
        must_turn = half_of[one] == half_of[other]
        for entrant in moves:
            half_of[entrant] ^= must_turn
            tied[entrant] = stays
        stays += moves
    return half_of


def larger_tables(seeded: Sequence[int], allowed: Sequence[int], group_of: Mapping[int, int]) -> Tables:
    """Draw a round at tables of more than two, spreading the seeds evenly and keeping each group's entrants apart."""
    sizes = table_sizes(len(seeded), allowed)
    byes = len(seeded) - sum(sizes)
    together = Meetings(pair for pair in pairs_in(group_of) if group_of[pair[0]] == group_of[pair[1]])
    return [*kept_apart(snaked(seeded[byes:], sizes), together), *([each] for each in seeded[:byes])]
