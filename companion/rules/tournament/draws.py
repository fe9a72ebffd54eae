"""Draw the next round of a tournament in any format, and decide whether there is a next round."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from companion.rules.tournament import knockout, round_robin, swiss
from companion.rules.tournament.changes import Draw, Seating
from companion.rules.tournament.lots import by_lot
from companion.rules.tournament.seating import Meetings, Tables, pairs_in, snaked
from companion.rules.tournament.setup import Format, usual_rounds
from companion.rules.tournament.standings import group_tables, standings
from companion.rules.tournament.tournament import Tournament, TournamentRound


def draw(tournament: Tournament, draw_id: str, lot: int) -> Draw:
    """Draw the next round. `lot` seeds every random choice, so the same tournament and lot give the same draw."""
    basis = _basis(tournament)
    # Each table is drawn with the number of its group, which is 0 where there are no groups.
    if is_knockout := _next_is_knockout(tournament):
        drawn = [(0, table) for table in _knockout_tables(tournament, basis, lot)]
    elif tournament.setup.format.has_chosen_rounds:
        drawn = [(0, table) for table in _tables_by_standings(tournament, basis, lot)]
    else:
        met, byes = _meetings(tournament), _byes(tournament)
        drawn = [
            (group, table)
            for group, members in _groups(tournament, lot).items()
            for table in _round_robin_tables(tournament, members, lot, met, byes)
        ]
    seatings = []
    for place, (group, table) in enumerate(drawn, start=1):
        present = tuple(each for each in table if each not in tournament.withdrawn)
        absent = next((each for each in table if each in tournament.withdrawn), None)
        # A knock-out keeps even an empty table, since its next round pairs the tables by their positions.
        if present or is_knockout:
            seatings.append(Seating(f"{draw_id}-{place}", present, group, absent if present else None))
    return Draw(draw_id, lot, tuple(seatings), is_knockout, tuple(basis))


def is_finished(tournament: Tournament) -> bool:
    return bool(tournament.rounds) and all(each.decided for each in tournament.rounds) and not has_more(tournament)


def winners(tournament: Tournament) -> list[int]:
    """Return the entrants in first place, or nobody until the tournament is over."""
    return [each.entrant for each in standings(tournament) if each.place == 1] if is_finished(tournament) else []


def has_more(tournament: Tournament) -> bool:
    """Return whether another round follows the rounds that have been drawn."""
    if tournament.knockout_rounds:
        return len(tournament.rounds[-1].matches) > 1
    if len(tournament.active) < tournament.sizes_allowed[0]:
        return False
    if tournament.setup.format.has_chosen_rounds:
        return len(tournament.rounds) < chosen_rounds(tournament)
    return tournament.setup.format.ends_in_knockout or _some_have_not_met(tournament)


def chosen_rounds(tournament: Tournament) -> int:
    """Return how many rounds a Swiss or a Danese has: the number chosen, or the usual number for its first draw."""
    first = sum(len(match.entrants) for match in tournament.matches(tournament.rounds[:1])) or len(tournament.active)
    return tournament.setup.rounds or usual_rounds(max(first, 2), tournament.setup.table_size)


def is_outdated(tournament: Tournament, drawn: TournamentRound) -> bool:
    """Return whether a correction has changed the ranking, or the qualifiers, that a round was drawn from."""
    if not drawn.draw.basis:
        return False
    before, basis = tournament.before(drawn), drawn.draw.basis
    if not all(each.decided for each in before.rounds):
        return True
    # Entrants who had not yet entered, or had already left, were not in the ranking at the time.
    seated = {each for match in drawn.matches for each in match.entrants}
    gone = tournament.withdrawn - seated
    now = [each for each in _basis(before, gone) if drawn.draw.knockout or each in basis]
    return now != list(basis)


def _basis(tournament: Tournament, gone: frozenset[int] | None = None) -> list[int]:
    """Return the ranking or the qualifiers that the next draw goes by, or an empty list if no result matters."""
    gone = tournament.withdrawn if gone is None else gone
    if not tournament.rounds:
        return []
    if tournament.setup.format.has_chosen_rounds:
        return [each.entrant for each in standings(tournament) if each.entrant not in gone]
    if tournament.knockout_rounds:
        return _place_by_place([match.going_on for match in tournament.rounds[-1].matches])
    if not _next_is_knockout(tournament):
        return []
    tables = (
        [each.entrant for each in table if each.entrant not in gone] for table in group_tables(tournament).values()
    )
    return _place_by_place([table[: tournament.setup.go_on] for table in tables])


def _place_by_place(lists: Sequence[Sequence[int]]) -> list[int]:
    """Merge several rankings into one: all the firsts, then all the seconds, and so on."""
    return [each[place] for place in range(max(map(len, lists))) for each in lists if place < len(each)]


def _next_is_knockout(tournament: Tournament) -> bool:
    if tournament.setup.format is not Format.GROUPS:
        return tournament.setup.format is Format.KNOCKOUT
    return bool(tournament.knockout_rounds) or not _some_have_not_met(tournament)


def _knockout_tables(tournament: Tournament, basis: Sequence[int], lot: int) -> Tables:
    """Seat a knock-out round: larger tables afresh from the seeds, and tables of two by following the tree."""
    seeded = basis if tournament.rounds else by_lot(tournament.active, lot, tournament.setup.seeds)
    group_of = {} if tournament.knockout_rounds else tournament.group_of
    if tournament.setup.table_size > 2:
        staying = [each for each in seeded if each not in tournament.withdrawn]
        return knockout.larger_tables(staying, tournament.sizes_allowed, group_of) or [[]]
    if not tournament.knockout_rounds:
        return knockout.first_of_tree(seeded, group_of)
    matches = tournament.rounds[-1].matches
    return [[*one.going_on, *other.going_on] for one, other in zip(matches[::2], matches[1::2], strict=True)]


def _tables_by_standings(tournament: Tournament, basis: Sequence[int], lot: int) -> Tables:
    """Seat a round of a Swiss or a Danese from the ranking in `basis`, or by lot in the first round."""
    order, allowed, byes = basis or by_lot(tournament.active, lot), tournament.sizes_allowed, _byes(tournament)
    if tournament.setup.format is Format.DANESE:
        return swiss.danese(order, allowed, byes)
    return swiss.swiss(order, allowed, byes, _meetings(tournament))


def _groups(tournament: Tournament, lot: int) -> dict[int, list[int]]:
    """Return the members of each group.

    The first draw spreads the seeds, and a late entrant joins the smallest group.
    """
    setup = tournament.setup
    if not tournament.rounds:
        order = by_lot(tournament.active, lot, setup.seeds)
        count = min(setup.group_count(len(order)), len(order) // 2) if setup.format is Format.GROUPS else 1
        return dict(enumerate(snaked(order, [len(order[group::count]) for group in range(count)])))
    members = defaultdict(list)
    for entrant, group in sorted(tournament.group_of.items(), key=lambda each: each[::-1]):
        members[group].append(entrant)
    for late in (each for each in tournament.active if each not in tournament.group_of):
        min(members.values(), key=len).append(late)
    return members


def _pairs_due(tournament: Tournament, members: Sequence[int], met: Meetings) -> round_robin.Pairs:
    return round_robin.still_to_meet(members, tournament.withdrawn, met, tournament.setup.table_size)


def _some_have_not_met(tournament: Tournament) -> bool:
    met = _meetings(tournament)
    return not tournament.rounds or any(_pairs_due(tournament, each, met) for each in _groups(tournament, 0).values())


def _round_robin_tables(
    tournament: Tournament, members: Sequence[int], lot: int, met: Meetings, byes: Counter[int]
) -> Tables:
    """Seat one group's next round. If all its members have met, they all rest."""
    active = [each for each in members if each not in tournament.withdrawn]
    if not (due := _pairs_due(tournament, members, met)):
        return [[each] for each in active]
    if tournament.setup.table_size > 2 or not tournament.rounds:
        return round_robin.next_tables(by_lot(active, lot), tournament.sizes_allowed, byes, met)
    # Tables of two follow a fixed schedule, which is worked out again from the group's tables in the first round.
    first = [list(match.entrants) for match in tournament.rounds[0].matches if match.entrants[0] in members]
    both_gone = {pair for pair in pairs_in(members) if tournament.withdrawn.issuperset(pair)}
    return round_robin.next_pairs(members, first, due, both_gone)


def _meetings(tournament: Tournament) -> Meetings:
    """Count how often each pair of entrants has been drawn together, including walkovers."""
    together = ([*match.entrants, match.seating.absent] for match in tournament.matches())
    return Counter(pair for table in together for pair in pairs_in(each for each in table if each is not None))


def _byes(tournament: Tournament) -> Counter[int]:
    return Counter(entrant for each in tournament.rounds for entrant in each.byes)
