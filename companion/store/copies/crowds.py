"""Bringing in more players, or a longer log, than can be written while other tables wait."""

from collections.abc import Iterator
from time import sleep

from companion.store.circles.locking import lock_if_unchanged, plan_stamp
from companion.store.circles.log import Kind, last_of
from companion.store.circles.players import name_key
from companion.store.copies.players import Arrivals, RosterPlan, plan_roster, write_roster
from companion.store.database.connections import PAUSE_SECONDS, Database

ROWS_AT_A_TIME = 1000


def write_ahead(database: Database, circle_id: str, arrivals: Arrivals) -> RosterPlan | None:
    """Writes, in parts, whatever leaves the circle's own players as they are. The rest is for `write_roster`.

    Gives the plan of the whole, or None if it had nothing to do. It stops at any other write but scoring.
    """
    if len(arrivals.names) + len(arrivals.log) <= ROWS_AT_A_TIME:
        return None
    with database.reading() as session:
        stamp: str | None = plan_stamp(session, circle_id)
        plan = plan_roster(session, circle_id, arrivals)
    for part in _parts(plan):
        with database.writing() as session:
            if not (stamp := stamp and lock_if_unchanged(session, circle_id, stamp)):
                break
            write_roster(session, circle_id, part)
        sleep(PAUSE_SECONDS)
    return plan or None


def _parts(plan: RosterPlan) -> Iterator[RosterPlan]:
    """No part names a player who is in a later one."""
    taken = {name_key(each.name) for each in plan.before.values() if not each.merged_into}
    new = {player: each for player, each in plan.after.items() if player not in plan.before}
    kept = {player: each for player, each in new.items() if not each.merged_into and name_key(each.name) not in taken}
    ahead = kept | {player: each for player, each in new.items() if each.merged_into in kept}
    players = list(ahead.items())
    for at in range(0, len(players), ROWS_AT_A_TIME):
        yield RosterPlan({}, dict(players[at : at + ROWS_AT_A_TIME]), (), None)
    # The circle takes its name when that change is first seen.
    naming = last_of(plan.new_changes, Kind.CIRCLE_NAME)
    log = [change for change in plan.new_changes if change is not naming and ahead.keys() >= {*change.players}]
    for at in range(0, len(log), ROWS_AT_A_TIME):
        yield RosterPlan({}, {}, log[at : at + ROWS_AT_A_TIME], None)
