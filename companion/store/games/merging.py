"""Bringing a circle's games into line with its log, and with the versions that another copy has of them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from sqlmodel import Session, col, delete, insert, select, update

from companion.rules.games import GAMES
from companion.rules.sheet.fold import fold
from companion.rules.sheet.sheet import Sheet
from companion.store.circles.log import CircleChange, Kind, last_of, read_log
from companion.store.circles.players import current_players
from companion.store.database.connections import Database
from companion.store.database.derived_tables import AppearanceRow
from companion.store.database.ids import new_id
from companion.store.database.tables import ChangeRow, GameRow, TournamentRow, VersionRow
from companion.store.games.bulk_reading import StoredGame, games_in_parts, stored_games
from companion.store.games.bulk_writing import change_rows
from companion.store.games.loading import stored_players
from companion.store.games.shapes import decode
from companion.store.games.summary import forget_since, restamp_rematches, write_summary
from companion.store.log.planning import plan_and_write
from companion.store.log.stamps import check_stamps
from companion.store.log.versions import Body, Version, deleted_at, merge_versions, undecided

_STALE_AT_A_TIME = 20


@dataclass(frozen=True)
class ArrivingGame:
    """A checked game from another copy, with the ids that it gets here if it is new."""

    id: str
    origin: str
    series_id: str
    game: str
    simulated: bool
    versions: Sequence[Version]


@dataclass(frozen=True)
class GamePlan:
    """How a game is to stand."""

    id: str
    game: ArrivingGame | GameRow
    held: StoredGame | None
    #: The one that counts is first.
    versions: Sequence[Version]
    contested: bool
    started_at: datetime
    deleted_at: datetime | None
    #: None if there is nothing to write.
    sheet: Sheet | None


def plan_games(
    session: Session,
    circle_id: str,
    origins: Sequence[str],
    arriving: Mapping[str, ArrivingGame] | None = None,
    *,
    logging: Sequence[CircleChange] = (),
    at_tables: Mapping[str, bool] | None = None,
) -> list[GamePlan]:
    """It writes nothing, so it needs no lock.

    `logging` is about to be added to the log. `at_tables` says, by origin, which games are about to join or leave a
    tournament.
    """
    arriving = arriving or {}
    held = held_games(session, circle_id, origins)
    logs = defaultdict(list)
    for change in (*read_log(session, circle_id, subjects=origins), *logging):
        logs[change.subject].append(change)
    kept = {origin: game for origin, game in held.items() if not (game.is_untouched and origin in arriving)}
    merged = {
        origin: merge_versions(
            [version for copy in (kept, arriving) if origin in copy for version in copy[origin].versions], logs[origin]
        )
        for origin in origins
        if origin in held or origin in arriving
    }
    named = {player for versions in merged.values() for player in stored_players(versions[0].bodies)}
    today = {stored: player.id for stored, player in current_players(session, circle_id, named).items()}
    counts = {origin: bool(game.row.tournament_id) for origin, game in held.items()} | dict(at_tables or {})
    games: dict[str, ArrivingGame | GameRow] = {**arriving, **{origin: game.row for origin, game in held.items()}}
    return [
        _plan(games[origin], held.get(origin), versions, logs[origin], today, counts.get(origin, False))
        for origin, versions in merged.items()
    ]


def held_games(session: Session, circle_id: str, origins: Sequence[str]) -> dict[str, StoredGame]:
    ids = session.exec(select(GameRow.id).where(GameRow.circle_id == circle_id, col(GameRow.origin).in_(origins)))
    return {game.row.origin: game for game in stored_games(session, ids.all())}


def _plan(
    game: ArrivingGame | GameRow,
    held: StoredGame | None,
    versions: Sequence[Version],
    log: Sequence[CircleChange],
    today: Mapping[str, str],
    is_at_a_table: bool,
) -> GamePlan:
    counted, dating = versions[0], last_of(log, Kind.DATE)
    contested = any(not _adds_nothing(other, counted) for other in undecided(versions, log))
    started_at = datetime.fromisoformat(dating.facts["started_at"]) if dating else counted.times[0]
    # A copy in which it was an ordinary game may have deleted one that counts in a tournament here.
    deleted = None if is_at_a_table else deleted_at(versions, log)
    state = contested, started_at.astimezone(UTC), deleted
    is_as_held = (
        held is not None
        and not held.row.stale
        and state == (held.row.contested, held.row.started_at, held.row.deleted_at)
        and counted.tip == held.versions[0].tip
        and {each.tip for each in versions} == {each.tip for each in held.versions}
    )
    sheet = None if is_as_held else fold([decode(body, GAMES[game.game], today.__getitem__) for body in counted.bodies])
    return GamePlan(game.id, game, held, versions, *state, sheet)


def _adds_nothing(other: Version, counted: Version) -> bool:
    """The same rounds were entered in both places, so there is nothing to choose."""

    def entered(bodies: Sequence[Body]) -> list[Body]:
        return [{**body, "round": None} for body in bodies]

    return entered(other.bodies) == entered(counted.bodies[: len(other.bodies)])


def write_games(session: Session, circle_id: str, plans: Sequence[GamePlan]) -> None:
    """For `plan_and_write`. The tournaments in which these games count are left stale, to be settled afterwards."""
    check_stamps(session, {plan.id: plan.held.row.stamp for plan in plans if plan.held and plan.sheet})
    write_rows(session, circle_id, plans)
    if ids := {plan.held.row.tournament_id for plan in plans if plan.held and plan.sheet} - {None}:
        tournaments = update(TournamentRow).where(col(TournamentRow.id).in_(ids))
        session.exec(tournaments.values(stale=True, stamp=col(TournamentRow.id) + new_id()))


def write_rows(session: Session, circle_id: str, plans: Sequence[GamePlan]) -> None:
    """The circle must be locked, and as it was when the plans were made."""
    changes, others = [], []
    for plan in plans:
        if plan.sheet is None:
            continue
        counted, kept = plan.versions[0], 0
        stored = {each.tip for each in plan.held.others} if plan.held else set()
        if plan.held:
            kept = counted.shared_with(plan.held.versions[0])
            session.exec(delete(ChangeRow).where(col(ChangeRow.game_id) == plan.id, col(ChangeRow.version) > kept))
        if gone := stored - {each.tip for each in plan.versions[1:]}:
            session.exec(delete(VersionRow).where(col(VersionRow.game_id) == plan.id, col(VersionRow.tip).in_(gone)))
        _write_row(session, circle_id, plan, plan.sheet)
        changes += change_rows(plan.id, counted, kept)
        new = [each for each in plan.versions[1:] if each.tip not in stored]
        others += [{"game_id": plan.id, "tip": each.tip, "changes": each.as_json()} for each in new]
    session.flush()
    for table, rows in ((ChangeRow, changes), (VersionRow, others)):
        if rows:
            session.connection().execute(insert(table), rows)


def _write_row(session: Session, circle_id: str, plan: GamePlan, sheet: Sheet) -> None:
    game = plan.game
    row = session.get(GameRow, plan.id) if plan.held else None
    moves = row is not None and (row.started_at, row.deleted_at) != (plan.started_at, plan.deleted_at)
    if row is None:
        born = {name: getattr(game, name) for name in ("id", "origin", "series_id", "game", "simulated")}
        row = GameRow(circle_id=circle_id, **born)
    elif moves:
        _leave_its_place(session, row)
    if row.stale:
        # A merge moves appearances and leaves summaries, so the old summary cannot tell which of them are wrong.
        session.exec(delete(AppearanceRow).where(col(AppearanceRow.game_id) == row.id))
        row.summary = {}
    row.version, row.stamp, row.updated_at = sheet.version, new_id(), plan.versions[0].times[-1]
    row.started_at, row.deleted_at = plan.started_at, plan.deleted_at
    row.other_versions, row.contested, row.stale = len(plan.versions) - 1, plan.contested, False
    write_summary(session, row, sheet)
    if moves:
        _leave_its_place(session, row)


def _leave_its_place(session: Session, row: GameRow) -> None:
    restamp_rematches(session, row)
    if row.finished:
        forget_since(session, row)


def merge_games(
    database: Database, circle_id: str, origins: Sequence[str], arriving: Mapping[str, ArrivingGame] | None = None
) -> list[GamePlan]:
    """Plan and write a few games."""
    return plan_and_write(
        database,
        circle_id,
        lambda session: plan_games(session, circle_id, origins, arriving),
        lambda session, plans: write_games(session, circle_id, plans),
        is_due=lambda plans: any(plan.sheet is not None for plan in plans),
    )


def refresh_stale_games(database: Database, circle_id: str) -> Iterator[GamePlan]:
    """Write them a few at a time, giving the plan of each."""
    with database.reading() as session:
        query = select(GameRow.id, GameRow.origin).where(GameRow.circle_id == circle_id, GameRow.stale)
        origins = dict(session.exec(query).all())
    for part in games_in_parts(database, list(origins)):
        for at in range(0, len(part), _STALE_AT_A_TIME):
            yield from merge_games(database, circle_id, [origins[each] for each in part[at : at + _STALE_AT_A_TIME]])
