"""Shows the versions of a tournament that went on differently in two copies, and chooses the one that counts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlmodel import Session

from companion.rules.problems import Conflict
from companion.rules.tournament.carrying import Carrier
from companion.rules.tournament.changes import Change
from companion.rules.tournament.problems import TournamentProblem
from companion.store.circles.log import CircleChangeKind, new_entry
from companion.store.database.connections import Database
from companion.store.database.tables import TournamentRow
from companion.store.log.planning import plan_and_write
from companion.store.log.storage import TOURNAMENT_LOG
from companion.store.log.versions import SHOWN_AT_ONCE, LogVersion
from companion.store.tournaments.left_out import played_tips
from companion.store.tournaments.loading import SavedTournament, read_version, tournament_row
from companion.store.tournaments.merging import Merging, plan_merging, write_merging
from companion.store.tournaments.table_games import drawn_games


@dataclass(frozen=True)
class SavedVersion:
    """One version of a tournament, as it is offered to a person who must choose."""

    saved: SavedTournament
    #: How many of its changes all the versions have.
    shared: int
    #: As it will stand if it is chosen, with what it takes from the others.
    chosen: SavedTournament

    @property
    def gains(self) -> Sequence[Change]:
        """The changes that this version would take over from the others if it were chosen."""
        return self.chosen.now.changes[self.saved.version :]


def saved_versions(session: Session, tournament: SavedTournament) -> list[SavedVersion]:
    """Load the tournament as each of its first `SHOWN_AT_ONCE` versions reads. The version that counts comes first."""
    row = tournament_row(session, tournament.id)
    versions = TOURNAMENT_LOG.read(session, [row.id])[0].versions[:SHOWN_AT_ONCE]
    read = _read(session, row, versions)
    shared = min(each.shared_with(versions[0]) for each in versions)
    names = {player: name for each in read for player, name in each.names.items()}
    carrier = Carrier([each.now for each in read])
    return [SavedVersion(each, shared, replace(each, now=carrier.onto(each.now), names=names)) for each in read]


def choose_version(
    database: Database, tournament: SavedTournament, chosen: str, seen: Sequence[str], token: str
) -> None:
    """Make one version count, and append to it the results and penalties that only the others have.

    `chosen` and `seen` are tips, as the person was shown them. The choice is refused if the versions have changed.
    """

    def plan(session: Session) -> Merging | None:
        row = tournament_row(session, tournament.id)
        stored = TOURNAMENT_LOG.read(session, [row.id])[0].versions
        versions = stored[:SHOWN_AT_ONCE]
        tips = [each.tip for each in versions]
        if not row.contested and (chosen == tips[0] or token in versions[0].tokens):
            return None
        if chosen not in tips or set(seen) != set(tips):
            raise Conflict(TournamentProblem.CHANGED_ELSEWHERE, "version")
        read = [each.now for each in _read(session, row, versions)]
        kept = read[tips.index(chosen)]
        gains = Carrier(read).onto(kept).changes[len(kept.changes) :]
        facts = {"chosen": chosen, "seen": sorted(each.tip for each in stored), "games": played_tips(session, row)}
        choice = new_entry(session, row.circle_id, CircleChangeKind.CHOICE, row.origin, **facts)
        return plan_merging(session, row, [choice], gains=gains, before=kept, token=token)

    plan_and_write(database, tournament.circle_id, plan, write_merging)


def _read(session: Session, row: TournamentRow, versions: Sequence[LogVersion]) -> list[SavedTournament]:
    """Read each version with the games that it would have if it counted."""
    games = [game._replace(counts=True) for game in drawn_games(session, row)]
    return [read_version(session, row, each, games) for each in versions]
