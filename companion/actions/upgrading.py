"""Upgrades a database: first the migrations, and then the work that they leave because it needs the rules."""

from dataclasses import asdict

from sqlmodel import col, select, update

from companion.actions.merge_rosters import Arrivals, bring_roster_into_line
from companion.actions.players import refresh_stale
from companion.store.circles.locking import lock_circle
from companion.store.circles.players import name_key
from companion.store.database.connections import Database
from companion.store.database.ids import new_id
from companion.store.database.migrate import migrate
from companion.store.database.tables import CircleRow, PlayerRow, TournamentRow
from companion.store.tournaments.loading import read_tournament

_UNSETTLED = col(PlayerRow.name_key).is_(None), col(PlayerRow.merged_into).is_(None)


def upgrade(database: Database) -> None:
    """Create the database, or make one from an earlier release ready for use."""
    migrate(database)
    settle_namesakes(database)
    _note_announced_results(database)


def _note_announced_results(database: Database) -> None:
    """Record what each tournament of an earlier release has announced, so that its first correction is noticed."""
    unnoted = col(TournamentRow.announced).is_(None)
    with database.reading() as session:
        ids = session.exec(select(TournamentRow.id).where(unnoted, col(TournamentRow.deleted_at).is_(None))).all()
    for tournament_id in ids:
        with database.reading() as session:
            saved = read_tournament(session, session.get_one(TournamentRow, tournament_id))
        announced = saved.announced_now()
        with database.writing() as session:
            noting = update(TournamentRow).where(col(TournamentRow.id) == tournament_id, unnoted)
            session.exec(noting.values(announced=asdict(announced), stamp=new_id()))


def settle_namesakes(database: Database) -> None:
    """Merge or number, as an import would, the players whose names a migration has made the same.

    The migration leaves those players without a `name_key`. A deleted circle cannot be written to, so its players wait
    until it is brought back.
    """
    with database.reading() as session:
        circles = select(PlayerRow.circle_id).join(CircleRow).where(col(CircleRow.deleted_at).is_(None))
        unsettled = session.exec(circles.where(*_UNSETTLED).distinct()).all()
    for circle_id in unsettled:
        bring_roster_into_line(database, circle_id, Arrivals())
        refresh_stale(database, circle_id)
        # Whoever kept the name gets a key last, so that if this is interrupted, the next start takes it up again.
        with database.writing() as session:
            lock_circle(session, circle_id)
            for player in session.exec(select(PlayerRow).where(PlayerRow.circle_id == circle_id, *_UNSETTLED)).all():
                player.name_key = name_key(player.name)
