"""Find who sits wrongly in a knock-out round after an earlier result was corrected, and seat the right entrants."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from companion.rules.tournament.changes import Redraw, Seating
from companion.rules.tournament.draws import beaten_in, corrected_basis, seating_of
from companion.rules.tournament.match import Match
from companion.rules.tournament.tournament import Tournament, TournamentRound


@dataclass(frozen=True)
class WrongSeats:
    """How a knock-out round differs from the corrected results before it, and the changes that would settle that."""

    played: TournamentRound
    #: The entrants who should be playing for the title and are not, and those who are and should not be.
    missing: Sequence[int]
    unqualified: Sequence[int]
    #: The tables that must change, and at which something has been scored.
    begun: Sequence[Match]
    #: Seats the right entrants and starts their tables again. None if the round has no room for them.
    afresh: Redraw | None
    #: Only puts the right names on the tables that have begun, for when the right entrants did play there.
    with_scores: Redraw | None
    #: Lets the round stand.
    as_drawn: Redraw


def wrong_seats(tournament: Tournament, played: TournamentRound) -> WrongSeats | None:
    """Return what is wrong with the seats of a knock-out round, or None if nothing is or it is too early to tell."""
    before = tournament.before(played)
    feeding = before.knockout_rounds[-1:] or before.rounds
    if not (played.draw.knockout and feeding and all(each.decided for each in feeding)):
        return None
    if (basis := corrected_basis(tournament, played)) == played.draw.basis:
        return None
    tables = [list(match.entrants) for match in played.matches]
    title_tables = tables[: len(played.for_the_title)]
    seated = [each for table in title_tables for each in table]
    due = [each for each in basis if each in seated or each not in tournament.withdrawn]
    missing, unqualified = [each for each in due if each not in seated], [each for each in seated if each not in due]
    if not (missing or unqualified):
        return None
    has_room = _put_right(title_tables, due, before)
    if for_third := tables[len(title_tables) :]:
        _put_right(for_third, beaten_in(before.rounds[-1]), before)
    changed = [
        (match, table) for match, table in zip(played.matches, tables, strict=True) if table != [*match.entrants]
    ]
    begun = [match for match, _table in changed if match.begun]
    fill_their_seats = all(len(table) == len(match.entrants) for match, table in changed if match.begun)

    def redraw(keep_scores: bool) -> Redraw | None:
        seatings = tuple(
            replace(match.seating, entrants=tuple(table))
            if table == [*match.entrants] or (keep_scores and match.begun)
            else _new_seating(tournament, f"{played.draw.id}-{place}-{len(tournament.changes)}", match.seating, table)
            for place, (match, table) in enumerate(zip(played.matches, tables, strict=True), start=1)
        )
        can_be_dealt = all(len(each.entrants) in (0, 1, *tournament.sizes_allowed) for each in seatings)
        return Redraw(played.draw.id, seatings, basis) if has_room and can_be_dealt else None

    return WrongSeats(
        played,
        missing,
        unqualified,
        begun,
        afresh=redraw(keep_scores=False),
        with_scores=redraw(keep_scores=True) if begun and fill_their_seats else None,
        as_drawn=Redraw(played.draw.id, tuple(match.seating for match in played.matches), basis),
    )


def _put_right(tables: Sequence[list[int]], due: Sequence[int], before: Tournament) -> bool:
    """Change the tables so that they seat just the entrants who are `due`. Return False if some found no room.

    An entrant takes the seat of whoever came from the same table or group, so that the tree keeps its shape.
    """
    came_from = _came_from(before)
    seated = {each for table in tables for each in table}
    missing = [each for each in due if each not in seated]
    wrong = [(table, seat) for table in tables for seat, each in enumerate(table) if each not in due]
    for from_anywhere in (False, True):
        for table, seat in wrong:
            heirs = (each for each in missing if from_anywhere or came_from.get(each) == came_from.get(table[seat]))
            if table[seat] not in due and (heir := next(heirs, None)) is not None:
                table[seat] = heir
                missing.remove(heir)
    for table in tables:
        table[:] = [each for each in table if each in due]
    for entrant in missing:
        # In a tree, two neighbouring tables feed one table of the next round.
        is_in_tree = before.setup.table_size == 2 and before.knockout_rounds
        fed = tables[came_from[entrant] // 2 :][:1] if is_in_tree else []
        table = next((each for each in fed if len(each) < 2), min(tables, key=len))
        if len(table) == before.setup.table_size:
            return False
        table.append(entrant)
    return True


def _came_from(before: Tournament) -> Mapping[int, int]:
    """Return where each entrant played last: their group, or the position of their table in a knock-out round."""
    if not before.knockout_rounds:
        return before.group_of
    return {each: at for at, match in enumerate(before.rounds[-1].matches) for each in match.entrants}


def _new_seating(tournament: Tournament, seating_id: str, was: Seating, table: Sequence[int]) -> Seating:
    """Seat a table again under a new id, so that nothing which was scored there counts."""
    seating = replace(seating_of(tournament, seating_id, table), for_third=was.for_third)
    left = next((each for each in was.entrants if each not in table), None)
    return replace(seating, absent=left) if len(table) == 1 and seating.entrants else seating
