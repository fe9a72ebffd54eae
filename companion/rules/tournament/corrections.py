"""Find who sits wrongly in a knock-out round after an earlier result was corrected, and seat the right entrants."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import NamedTuple

from companion.rules.tournament.changes import Redraw, Seating
from companion.rules.tournament.draws import beaten_in, corrected_basis, draw, seating_of
from companion.rules.tournament.match import Match
from companion.rules.tournament.seating import Tables
from companion.rules.tournament.tournament import Tournament, TournamentRound


class Misplaced(NamedTuple):
    """Who lacks a place that they have earned, and who has one that they have not, for the title or for third place."""

    missing: Sequence[int]
    unqualified: Sequence[int]
    for_third: bool


@dataclass(frozen=True)
class WrongSeats:
    """How a knock-out round differs from the corrected results before it, and the changes that would settle that."""

    played: TournamentRound
    misplaced: Sequence[Misplaced]
    #: The tables that must change, and at which something has been scored.
    begun: Sequence[Match]
    #: Seats the right entrants and starts their tables again. None if the round has no room for them.
    afresh: Redraw | None
    #: Whether `afresh` draws the whole round again, and so may also move entrants who were rightly there.
    is_drawn_again: bool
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
    tables, misplaced, has_room = _right_tables(tournament, played, basis)
    if not misplaced:
        return None
    changed = [
        (match, table) for match, table in zip(played.matches, tables, strict=True) if table != [*match.entrants]
    ]
    begun = [match for match, _table in changed if match.begun]
    fill_their_seats = all(len(table) == len(match.entrants) for match, table in changed if match.begun)

    def redraw(keep_scores: bool) -> Redraw | None:
        seatings = tuple(
            replace(match.seating, entrants=tuple(table))
            if table == [*match.entrants] or (keep_scores and match.begun)
            else _new_seating(tournament, match.seating, table)
            for match, table in zip(played.matches, tables, strict=True)
        )
        can_be_dealt = all(len(each.entrants) in (0, 1, *tournament.sizes_allowed) for each in seatings)
        return Redraw(played.draw.id, seatings, basis) if has_room and can_be_dealt else None

    drawn_again = _drawn_again(tournament, played, basis)
    return WrongSeats(
        played,
        misplaced,
        begun,
        afresh=drawn_again or redraw(keep_scores=False),
        is_drawn_again=drawn_again is not None,
        with_scores=redraw(keep_scores=True) if begun and fill_their_seats else None,
        as_drawn=Redraw(played.draw.id, tuple(match.seating for match in played.matches), basis),
    )


def _right_tables(
    tournament: Tournament, played: TournamentRound, basis: Sequence[int]
) -> tuple[Tables, list[Misplaced], bool]:
    """Return the round's tables with the entrants of `basis` seated, who had to move, and whether all found room."""
    before, tables = tournament.before(played), [list(match.entrants) for match in played.matches]
    for_the_title, for_third = tables[: len(played.for_the_title)], tables[len(played.for_the_title) :]
    seated = {each for table in tables for each in table}
    here = [each for each in basis if each in seated or each not in tournament.withdrawn]
    beaten = [each for each in beaten_in(before.rounds[-1]) if each in here] if for_third else []
    misplaced, has_room = [], True
    for some, due in ((for_the_title, [each for each in here if each not in beaten]), (for_third, beaten)):
        sitting = [each for table in some for each in table]
        missing, unqualified = [each for each in due if each not in sitting], [e for e in sitting if e not in due]
        if missing or unqualified:
            misplaced.append(Misplaced(missing, unqualified, for_third=some is for_third))
            has_room &= _put_right(some, due, before)
    return tables, misplaced, has_room


def _drawn_again(tournament: Tournament, played: TournamentRound, basis: tuple[int, ...]) -> Redraw | None:
    """Draw the round after the groups again, unless play has begun.

    Its byes and halves follow from the groups' standings, so taking one entrant's seat would not put those right.
    """
    if tournament.knockout_rounds != [played] or any(match.begun or match.forfeits for match in played.matches):
        return None
    again = draw(tournament.before(played), played.draw.id, played.draw.lot)
    if again.basis != basis:
        return None
    was = [match.seating for match in played.matches]
    seatings = (
        was[at] if at < len(was) and was[at].entrants == each.entrants else replace(each, id=_new_id(tournament, each))
        for at, each in enumerate(again.seatings)
    )
    return Redraw(played.draw.id, tuple(seatings), basis)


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


def _new_seating(tournament: Tournament, was: Seating, table: Sequence[int]) -> Seating:
    """Seat a table again under a new id, so that nothing which was scored there counts."""
    seating = replace(seating_of(tournament, was.id, table), for_third=was.for_third)
    if len(seating.entrants) == len(table) == 1:
        # A bye stays a bye, and an entrant who has lost their opponent has a walkover.
        lost = (each for each in was.entrants if each not in table and len(was.entrants) > 1)
        seating = replace(seating, absent=next(lost, was.absent))
    return replace(seating, id=_new_id(tournament, seating))


def _new_id(tournament: Tournament, seating: Seating) -> str:
    """Make an id that two copies share only if they seat the same entrants at the same point."""
    return sha256(repr((seating.id, len(tournament.changes), seating.entrants)).encode()).hexdigest()[:16]
