"""Draw a knock-out, either as a tree of tables of two or at larger tables from which the best go on."""

from collections.abc import Mapping, Sequence

from companion.rules.tournament.seating import Meetings, Tables, kept_apart, pairs_in, snaked, table_sizes


def first_of_tree(seeded: Sequence[int], group_of: Mapping[int, int]) -> Tables:
    """Draw the first round of a tree, so that the best seeds get the byes and meet as late as possible.

    Two entrants from the same group are separated wherever one swap can do it.
    """
    places = [0]
    while len(places) < len(seeded):
        places = [each for place in places for each in (place, 2 * len(places) - 1 - place)]
    tables = [
        [seeded[place] for place in places[at : at + 2] if place < len(seeded)] for at in range(0, len(places), 2)
    ]

    def apart(one: int, other: int) -> bool:
        return one not in group_of or group_of[one] != group_of.get(other)

    matches = [table for table in tables if len(table) == 2]
    for table in matches:
        for other in matches:
            if not apart(*table) and apart(table[0], other[1]) and apart(other[0], table[1]):
                table[1], other[1] = other[1], table[1]
    return tables


def larger_tables(seeded: Sequence[int], allowed: Sequence[int], group_of: Mapping[int, int]) -> Tables:
    """Draw a round at tables of more than two, spreading the seeds evenly and keeping each group's entrants apart."""
    sizes = table_sizes(len(seeded), allowed)
    byes = len(seeded) - sum(sizes)
    together = Meetings(pair for pair in pairs_in(group_of) if group_of[pair[0]] == group_of[pair[1]])
    return [*kept_apart(snaked(seeded[byes:], sizes), together), *([each] for each in seeded[:byes])]
