"""Deletes a tournament, and brings it back. Asking twice for either does no harm."""

from collections.abc import Sequence

from sqlmodel import Session, col, select

from companion.actions.merge_rosters import Arrivals, RosterPlan, bring_roster_into_line, plan_roster, write_roster
from companion.actions.players import refresh_stale
from companion.store.circles.log import CircleChangeKind, new_entry
from companion.store.database.connections import Database
from companion.store.database.tables import TournamentRow
from companion.store.log.planning import plan_and_write
from companion.store.log.storage import TOURNAMENT_LOG
from companion.store.tournaments.entrants import entered_together
from companion.store.tournaments.left_out import played_tips
from companion.store.tournaments.merging import Merging, plan_merging, write_merging


def deleted_tournaments(session: Session, circle_id: str) -> Sequence[TournamentRow]:
    """The circle's deleted tournaments, the last deleted first."""
    deleted_at = col(TournamentRow.deleted_at)
    query = select(TournamentRow).where(TournamentRow.circle_id == circle_id, deleted_at.is_not(None))
    return session.exec(query.order_by(deleted_at.desc())).all()


def delete_tournament(database: Database, circle_id: str, tournament_id: str) -> None:
    """Delete a tournament. Its games in which something was scored stay, as ordinary games of the circle."""

    def plan(session: Session) -> Merging | None:
        held = TOURNAMENT_LOG.in_circle(session, circle_id, tournament_id)
        row, versions = held.row, held.versions
        if row.deleted_at:
            return None
        seen = sorted(each.tip for each in versions)
        games = played_tips(session, row)
        deletion = new_entry(session, circle_id, CircleChangeKind.DELETION, row.origin, seen=seen, games=games)
        return plan_merging(session, row, [deletion])

    plan_and_write(database, circle_id, plan, write_merging)
    # It may have been all that kept two players of one name apart.
    bring_roster_into_line(database, circle_id, Arrivals())
    refresh_stale(database, circle_id)


def restore_tournament(database: Database, circle_id: str, tournament_id: str) -> list[str]:
    """Bring a deleted tournament back, so that its games count in it again.

    Two entrants cannot be one person, so any who were merged since the deletion are parted. Returns their names.
    """

    def plan(session: Session) -> RosterPlan | Merging | None:
        held = TOURNAMENT_LOG.in_circle(session, circle_id, tournament_id)
        row, versions = held.row, held.versions
        if not row.deleted_at:
            return None
        # The tournament cannot be read until its entrants are apart, so parting them is a write of its own.
        if parting := plan_roster(session, circle_id, Arrivals(seatings=entered_together(versions))):
            return parting
        return plan_merging(session, row, [new_entry(session, circle_id, CircleChangeKind.RESTORATION, row.origin)])

    def write(session: Session, planned: RosterPlan | Merging | None) -> None:
        if isinstance(planned, RosterPlan):
            write_roster(session, circle_id, planned)
        else:
            write_merging(session, planned)

    parted: set[str] = set()
    while isinstance(written := plan_and_write(database, circle_id, plan, write), RosterPlan):
        parted |= _names_parted(written)
    refresh_stale(database, circle_id)
    return sorted(parted)


def _names_parted(roster: RosterPlan) -> set[str]:
    merged = {player: was.merged_into for player, was in roster.before.items() if was.merged_into}
    return {
        roster.after[each].name
        for player, into in merged.items()
        if not roster.after[player].merged_into
        for each in (player, into)
    }
