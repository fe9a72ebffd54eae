"""Draw the next round of a tournament in any format, and decide whether there is a next round."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from companion.rules.tournament import knockout, round_robin, swiss
from companion.rules.tournament.changes import Draw, Seating
from companion.rules.tournament.lots import by_lot
from companion.rules.tournament.seating import ByeRecord, Meetings, Tables, pairs_in, snaked
from companion.rules.tournament.setup import Format, usual_rounds
from companion.rules.tournament.standings import group_tables, seeded_from_groups, standings
from companion.rules.tournament.tournament import Tournament, TournamentRound


def draw(tournament: Tournament, draw_id: str, lot: int, *, third_place: bool = False) -> Draw:
    """Draw the next round. `lot` seeds every random choice, so the same tournament and lot give the same draw.

    With `third_place`, the beaten semi-finalists are drawn beside the final.
    """
    basis, in_turn = _basis(tournament), _dealing_in_turn(tournament)
    # Each table is drawn with the number of its group, which is 0 where there are no groups.
    if is_knockout := _next_is_knockout(tournament):
        drawn = [(0, in_turn(table)) for table in _knockout_tables(tournament, basis, lot)]
    elif tournament.setup.format.has_chosen_rounds:
        drawn = [(0, in_turn(table)) for table in _tables_by_standings(tournament, basis, lot)]
    else:
        met, byes, in_twos = _meetings(tournament), _bye_records(tournament), tournament.setup.table_size == 2
        drawn = [
            (group, round_robin.dealer_first(table, members) if in_twos else in_turn(table))
            for group, members in _groups(tournament, lot).items()
            for table in _round_robin_tables(tournament, members, lot, met, byes)
        ]
    seatings = [
        replace(seating_of(tournament, f"{draw_id}-{place}", table), group=group)
        for place, (group, table) in enumerate(drawn, start=1)
    ]
    if third_place:
        beaten = beaten_in(tournament.rounds[-1])
        seatings.append(
            replace(seating_of(tournament, f"{draw_id}-{len(seatings) + 1}", in_turn(beaten)), for_third=True)
        )
        basis += beaten
    # A knock-out keeps even an empty table, since its next round pairs the tables by their positions.
    return Draw(
        draw_id, lot, tuple(each for each in seatings if each.entrants or is_knockout), is_knockout, tuple(basis)
    )


def seating_of(tournament: Tournament, seating_id: str, table: Sequence[int]) -> Seating:
    """Seat a table without those who have withdrawn, which may leave a walkover."""
    present = tuple(each for each in table if each not in tournament.withdrawn)
    absent = next((each for each in table if each in tournament.withdrawn), None)
    return Seating(seating_id, present, absent=absent if present else None)


def beaten_in(played: TournamentRound) -> list[int]:
    """Return the entrants who played in a knock-out round and went out. Whoever forfeited did not play."""
    return [
        each for match in played.tables for each in match.entrants if each not in (*match.going_on, *match.forfeits)
    ]


def may_play_for_third(tournament: Tournament) -> bool:
    """Return whether the final is next, and both beaten semi-finalists are there to play each other."""
    if not tournament.knockout_rounds or tournament.setup.table_size > 2:
        return False
    semi_finals = tournament.rounds[-1]
    beaten = [each for each in beaten_in(semi_finals) if each not in tournament.withdrawn]
    return len(semi_finals.for_the_title) == len(beaten) == 2 and semi_finals.decided


def next_in_tree(tournament: Tournament) -> int | None:
    """Return how many matches and byes the next round has, if it belongs to a knock-out at tables of two."""
    if tournament.setup.table_size > 2 or not _next_is_knockout(tournament):
        return None
    return len(_knockout_tables(tournament, _basis(tournament), 0))


def is_finished(tournament: Tournament) -> bool:
    return bool(tournament.rounds) and tournament.decided and not has_more(tournament)


def winners(tournament: Tournament) -> list[int]:
    """Return the entrants in first place, or nobody until the tournament is over."""
    return [each.entrant for each in standings(tournament) if each.place == 1] if is_finished(tournament) else []


def may_draw(tournament: Tournament) -> bool:
    """Return whether every result is in and another round follows."""
    return tournament.decided and has_more(tournament)


def has_more(tournament: Tournament) -> bool:
    """Return whether another round follows the rounds that have been drawn."""
    if tournament.knockout_rounds:
        return len(tournament.rounds[-1].for_the_title) > 1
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
    return not tournament.before(drawn).decided or corrected_basis(tournament, drawn) != drawn.draw.basis


def corrected_basis(tournament: Tournament, drawn: TournamentRound) -> tuple[int, ...]:
    """Return the ranking, or the qualifiers, that a round would have been drawn from with today's results."""
    basis = drawn.draw.basis
    # Entrants who had not yet entered, or had already left, were not in the ranking at the time.
    gone = tournament.withdrawn.difference(basis)
    before = tournament.before(drawn)
    for_third = beaten_in(before.rounds[-1]) if any(match.seating.for_third for match in drawn.matches) else []
    return (*(each for each in _basis(before, gone) if drawn.draw.knockout or each in basis), *for_third)


def _basis(tournament: Tournament, gone: frozenset[int] | None = None) -> list[int]:
    """Return the ranking or the qualifiers that the next draw goes by, or an empty list if no result matters."""
    gone = tournament.withdrawn if gone is None else gone
    if not tournament.rounds:
        return []
    if tournament.setup.format.has_chosen_rounds:
        return [each.entrant for each in standings(tournament) if each.entrant not in gone]
    if tournament.knockout_rounds:
        return _place_by_place([match.going_on for match in tournament.rounds[-1].for_the_title])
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
    group_of = {} if tournament.knockout_rounds else tournament.group_of
    if not tournament.rounds:
        seeded: Sequence[int] = by_lot(tournament.active, lot, tournament.setup.seeds)
    else:
        seeded = seeded_from_groups(tournament, basis) if group_of else basis
    if tournament.setup.table_size > 2:
        staying = [each for each in seeded if each not in tournament.withdrawn]
        return knockout.larger_tables(staying, tournament.sizes_allowed, group_of) or [[]]
    if not tournament.knockout_rounds:
        return knockout.first_of_tree(seeded, group_of)
    matches = tournament.rounds[-1].matches
    return [[*one.going_on, *other.going_on] for one, other in zip(matches[::2], matches[1::2], strict=True)]


def _tables_by_standings(tournament: Tournament, basis: Sequence[int], lot: int) -> Tables:
    """Seat a round of a Swiss or a Danese from the ranking in `basis`, or by lot in the first round."""
    order, allowed, byes = basis or by_lot(tournament.active, lot), tournament.sizes_allowed, _bye_records(tournament)
    if tournament.setup.format is Format.DANESE:
        return swiss.danese(order, allowed, byes)
    later_rounds = chosen_rounds(tournament) - len(tournament.rounds) - 1
    return swiss.swiss(order, allowed, byes, _meetings(tournament), later_rounds)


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
    tournament: Tournament, members: Sequence[int], lot: int, met: Meetings, byes: Mapping[int, ByeRecord]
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


def _bye_records(tournament: Tournament) -> dict[int, ByeRecord]:
    byes = Counter(entrant for each in tournament.rounds for entrant in each.byes)
    by_forfeit = Counter(match.won_by_forfeit for match in tournament.matches())
    drawn = {each for match in tournament.matches() for each in match.entrants}
    return {each: ByeRecord(byes[each], by_forfeit[each], each not in drawn) for each in tournament.active}


def _dealing_in_turn(tournament: Tournament) -> Callable[[Sequence[int]], list[int]]:
    """Return a function that turns a table round, so that whoever has dealt first least often deals first."""
    tables = [match.entrants for _played, match in tournament.tables()]
    dealt, sat = Counter(table[0] for table in tables), Counter(each for table in tables for each in table)

    def in_turn(table: Sequence[int]) -> list[int]:
        first = min(range(len(table)), key=lambda seat: (dealt[table[seat]], -sat[table[seat]]), default=0)
        return [*table[first:], *table[:first]]

    return in_turn
