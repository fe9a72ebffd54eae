"""Merges another copy's players and log into a circle, and marks the games and tournaments that this affects."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from time import sleep

from sqlalchemy import bindparam
from sqlmodel import Session, col, insert, select, update

from companion.store.circles.identities import Identity, Together, identify, possibly_one
from companion.store.circles.locking import lock_circle, plan_stamp
from companion.store.circles.log import CircleChange, CircleChangeKind, add_to_log, last_of, read_log
from companion.store.circles.players import name_key
from companion.store.database.connections import PAUSE_SECONDS, Database
from companion.store.database.derived_tables import AppearanceRow
from companion.store.database.ids import new_id
from companion.store.database.tables import CircleRow, GameRow, PlayerRow, TournamentRow
from companion.store.games.bulk_reading import in_parts
from companion.store.games.seated_together import games_beyond_appearances, games_with_two_of, stored_seatings
from companion.store.games.summary import forget_all
from companion.store.log.planning import plan_and_write
from companion.store.problems import Overtaken
from companion.store.tournaments.entrants import entered_together
from companion.store.tournaments.loading import stored_tournaments

_ABOUT_A_GAME = (
    CircleChangeKind.DELETION,
    CircleChangeKind.RESTORATION,
    CircleChangeKind.DATE,
    CircleChangeKind.CHOICE,
)


@dataclass(frozen=True)
class Arrivals:
    """What another copy brings apart from its games: players' names by id, its log, and who has sat together."""

    names: Mapping[str, str] = field(default_factory=dict)
    log: Sequence[CircleChange] = ()
    seatings: Collection[Together] = ()


@dataclass(frozen=True)
class RosterPlan:
    """Who each player is before and after a merge, and what the circle's log gains. False if nothing changes."""

    before: Mapping[str, Identity]
    after: Mapping[str, Identity]
    new_changes: Sequence[CircleChange]
    #: The circle's, where the new changes give it one.
    name: str | None

    @property
    def namesakes(self) -> list[str]:
        """The names under which the plan newly takes players of two copies for one person. A new circle has none."""
        merged_before = {player for player, was in self.before.items() if was.merged_into}
        kept = {now.merged_into for player, now in self.after.items() if now.presumed and player not in merged_before}
        return sorted(self.after[player].name for player in kept if player) if self.before else []

    def __bool__(self) -> bool:
        return bool(self.new_changes) or self.before != self.after


def _identities(session: Session, circle_id: str) -> dict[str, Identity]:
    """The circle's players by id. They are read as columns, since whole rows take several times the memory."""
    session.flush()
    columns = PlayerRow.name, PlayerRow.merged_into, PlayerRow.presumed, PlayerRow.own_name
    query = select(PlayerRow.id).add_columns(*map(col, columns)).where(col(PlayerRow.circle_id) == circle_id)
    return dict(sorted((player, Identity(*rest)) for player, *rest in session.connection().execute(query)))


def plan_roster(session: Session, circle_id: str, arrivals: Arrivals) -> RosterPlan:
    """Work out who is who once the `arrivals` have joined the circle's own players and log."""
    held = read_log(session, circle_id)
    before = _identities(session, circle_id)
    known = {change.id for change in held}
    new_changes = [change for change in arrivals.log if change.id not in known]
    log = sorted([*held, *new_changes])
    given = {**arrivals.names, **{player: each.own_name or each.name for player, each in before.items()}}
    games = set(games_beyond_appearances(session, circle_id))
    groups = possibly_one(given, log)
    for group in groups:
        if len(here := {before[player].merged_into or player for player in group if player in before}) > 1:
            games.update(games_with_two_of(session, circle_id, here))
    seatings = {*arrivals.seatings, *(seating for _, seating in stored_seatings(session, sorted(games)))}
    for each in stored_tournaments(session, circle_id, col(TournamentRow.deleted_at).is_(None)) if groups else ():
        seatings |= entered_together(each.versions)
    naming = last_of(log, CircleChangeKind.CIRCLE_NAME)
    name = naming.facts["name"] if naming and naming.id not in known else None
    return RosterPlan(before, identify(given, log, seatings), new_changes, name)


def bring_roster_into_line(database: Database, circle_id: str, arrivals: Arrivals) -> RosterPlan:
    """Plan and write a merge of players and logs. The games and tournaments that it affects are left stale."""
    return plan_and_write(
        database,
        circle_id,
        lambda session: plan_roster(session, circle_id, arrivals),
        lambda session, plan: write_roster(session, circle_id, plan),
    )


def write_roster(session: Session, circle_id: str, plan: RosterPlan) -> None:
    """Store a plan, and mark the games and tournaments that it affects as stale. The circle must be locked."""
    connection = session.connection()
    add_to_log(connection, circle_id, plan.new_changes)
    if plan.name is not None:
        connection.execute(update(CircleRow).where(col(CircleRow.id) == circle_id).values(name=plan.name))
    changed = [player for player, was in plan.before.items() if plan.after[player] != was]
    if changed:
        one = update(PlayerRow).where(col(PlayerRow.circle_id) == circle_id, col(PlayerRow.id) == bindparam("player"))
        # Names may have changed hands, and no two can be the same even for a moment.
        connection.execute(one, [{"player": player, "name_key": None} for player in changed])
        connection.execute(one, [{"player": player, **_columns(plan.after[player])} for player in changed])
    if new := [player for player in plan.after if player not in plan.before]:
        rows = [{"circle_id": circle_id, "id": player, **_columns(plan.after[player])} for player in new]
        connection.execute(insert(PlayerRow), rows)
    _mark_tournaments(session, circle_id, plan, changed)
    _mark_games(session, circle_id, plan, changed)
    session.expire_all()


def _mark_tournaments(session: Session, circle_id: str, plan: RosterPlan, changed: Sequence[str]) -> None:
    connection, tournaments = (
        session.connection(),
        update(TournamentRow).where(col(TournamentRow.circle_id) == circle_id),
    )
    if changed:
        connection.execute(tournaments.values(stamp=col(TournamentRow.id) + new_id()))
    is_release = any(change.kind is CircleChangeKind.RELEASE for change in plan.new_changes)
    if is_release or any(plan.before[player].merged_into != plan.after[player].merged_into for player in changed):
        connection.execute(tournaments.values(stale=True))
    for part in in_parts([change.subject for change in plan.new_changes if change.kind in _ABOUT_A_GAME]):
        connection.execute(tournaments.values(stale=True).where(col(TournamentRow.origin).in_(part)))


def _mark_games(session: Session, circle_id: str, plan: RosterPlan, changed: Sequence[str]) -> None:
    games = update(GameRow).where(col(GameRow.circle_id) == circle_id).values(stamp=col(GameRow.id) + new_id())
    by_staleness = defaultdict(list)
    for player in changed:
        was = plan.before[player]
        by_staleness[was.merged_into != plan.after[player].merged_into].append(was.merged_into or player)
    for is_stale, players in by_staleness.items():
        for part in in_parts(players):
            theirs = select(AppearanceRow.game_id).where(
                AppearanceRow.circle_id == circle_id, col(AppearanceRow.player_id).in_(part)
            )
            marking = games.values(stale=True) if is_stale else games
            session.connection().execute(marking.where(col(GameRow.id).in_(theirs)))
    if by_staleness[True]:
        forget_all(session, circle_id)
    for part in in_parts([change.subject for change in plan.new_changes if change.kind in _ABOUT_A_GAME]):
        session.connection().execute(games.values(stale=True).where(col(GameRow.origin).in_(part)))


def _columns(identity: Identity) -> dict[str, object]:
    return {**asdict(identity), "name_key": None if identity.merged_into else name_key(identity.name)}


ROWS_AT_A_TIME = 1000


def write_ahead(database: Database, circle_id: str, arrivals: Arrivals) -> RosterPlan | None:
    """Write most of a very large merge in short transactions, so that other tables need not wait for all of it.

    Only what leaves the circle's own players alone is written, and only until another write overtakes the plan.
    `bring_roster_into_line` must do the rest. Returns the plan of the whole, or None if the merge is small or empty.
    """
    if len(arrivals.names) + len(arrivals.log) <= ROWS_AT_A_TIME:
        return None
    with database.reading() as session:
        stamp = plan_stamp(session, circle_id)
        plan = plan_roster(session, circle_id, arrivals)
    with suppress(Overtaken):
        for part in _parts(plan):
            with database.writing() as session:
                stamp = lock_circle(session, circle_id, planned_at=stamp)
                write_roster(session, circle_id, part)
            sleep(PAUSE_SECONDS)
    return plan or None


def _parts(plan: RosterPlan) -> Iterator[RosterPlan]:
    """Split what can be written ahead so that no part names a player who is in a later part."""
    taken = {name_key(each.name) for each in plan.before.values() if not each.merged_into}
    new = {player: each for player, each in plan.after.items() if player not in plan.before}
    kept = {player: each for player, each in new.items() if not each.merged_into and name_key(each.name) not in taken}
    ahead = kept | {player: each for player, each in new.items() if each.merged_into in kept}
    players = list(ahead.items())
    for at in range(0, len(players), ROWS_AT_A_TIME):
        yield RosterPlan({}, dict(players[at : at + ROWS_AT_A_TIME]), (), None)
    # The circle takes its name when that change is first seen.
    naming = last_of(plan.new_changes, CircleChangeKind.CIRCLE_NAME)
    log = [change for change in plan.new_changes if change is not naming and ahead.keys() >= {*change.players}]
    for at in range(0, len(log), ROWS_AT_A_TIME):
        yield RosterPlan({}, {}, log[at : at + ROWS_AT_A_TIME], None)
