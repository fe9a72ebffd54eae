"""Merges a circle's games with another copy's versions of them, and applies what the circle's log says about them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from sqlmodel import Session, col, select, update

from companion.rules.games import GAMES
from companion.rules.sheet.fold import fold
from companion.rules.sheet.sheet import Sheet
from companion.store.circles.log import CircleChange, CircleChangeKind, last_of, read_log
from companion.store.circles.players import current_players
from companion.store.database.connections import Database
from companion.store.database.ids import new_id
from companion.store.database.tables import GameRow, TournamentRow
from companion.store.games.bulk_reading import games_in_parts, is_untouched
from companion.store.games.shapes import decode, stored_players
from companion.store.games.summary import discard_summary, forget_since, restamp_rematches, write_summary
from companion.store.games.writing import new_game_row
from companion.store.log.planning import plan_and_write
from companion.store.log.stamps import check_stamps
from companion.store.log.storage import GAME_LOG, StoredGame
from companion.store.log.versions import LogVersion, MergedLog, merge_copies

#: Games rewritten in one transaction. It is small, so that tables which are playing can save in between.
_STALE_AT_A_TIME = 20


@dataclass(frozen=True)
class ArrivingGame:
    """A checked game from another copy, with the ids that it gets here if it is new."""

    id: str
    origin: str
    series_id: str
    game: str
    simulated: bool
    versions: Sequence[LogVersion]


@dataclass(frozen=True)
class GamePlan:
    """How a game is to stand after a merge."""

    game: ArrivingGame | GameRow
    #: None for a game that is new here.
    held: StoredGame | None
    merged: MergedLog
    started_at: datetime
    #: Whether a person gave it that day. Otherwise it is when the counted version began, which differs between copies.
    is_dated: bool
    #: None if the game stands so already, and there is nothing to write.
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
    """Work out how the games of these origins are to stand, from the circle's log and the `arriving` versions.

    `logging` is about to be added to the circle's log. `at_tables` says, by origin, which games are about to join or
    leave a tournament.
    """
    arriving, at_tables = arriving or {}, at_tables or {}
    held = GAME_LOG.by_origin(session, circle_id, origins)
    logs = defaultdict(list)
    for change in (*read_log(session, circle_id, subjects=origins), *logging):
        logs[change.subject].append(change)
    merged = {
        origin: _merge(held.get(origin), arriving.get(origin), logs[origin], at_tables.get(origin))
        for origin in origins
        if origin in held or origin in arriving
    }
    named = {player for each in merged.values() for player in stored_players(each.versions[0].bodies)}
    today = {stored: player.id for stored, player in current_players(session, circle_id, named).items()}
    games: dict[str, ArrivingGame | GameRow] = {**arriving, **{origin: game.row for origin, game in held.items()}}
    return [_plan(games[origin], held.get(origin), each, logs[origin], today) for origin, each in merged.items()]


def _merge(
    held: StoredGame | None, arriving: ArrivingGame | None, log: Sequence[CircleChange], is_at_a_table: bool | None
) -> MergedLog:
    # Each copy starts a table's game by itself, so an untouched one gives way to the one that was played.
    ours = held.versions if held and not (arriving and is_untouched(held)) else []
    merged = merge_copies([*ours, *(arriving.versions if arriving else ())], log)
    if is_at_a_table is None:
        is_at_a_table = bool(held and held.row.tournament_id)
    # A copy in which the game was an ordinary one may have deleted it, though it counts in a tournament here.
    return replace(merged, deleted_at=None) if is_at_a_table else merged


def _plan(
    game: ArrivingGame | GameRow,
    held: StoredGame | None,
    merged: MergedLog,
    log: Sequence[CircleChange],
    today: Mapping[str, str],
) -> GamePlan:
    counted, dating = merged.versions[0], last_of(log, CircleChangeKind.DATE)
    started_at = (datetime.fromisoformat(dating.facts["started_at"]) if dating else counted.times[0]).astimezone(UTC)
    is_as_held = (
        held is not None
        and not held.row.stale
        and (held.row.started_at, held.row.deleted_at) == (started_at, merged.deleted_at)
        and held.row.contested == merged.contested
        and held.counted.tip == counted.tip
        and {each.tip for each in held.versions} == {each.tip for each in merged.versions}
    )
    sheet = None if is_as_held else fold([decode(body, GAMES[game.game], today.__getitem__) for body in counted.bodies])
    return GamePlan(game, held, merged, started_at, dating is not None, sheet)


def write_games(session: Session, circle_id: str, plans: Sequence[GamePlan]) -> None:
    """Store the planned games. The circle must be locked, and the games as they were when the plans were made."""
    for plan in plans:
        if plan.sheet is not None:
            _write_game(session, circle_id, plan, plan.sheet)


def _write_game(session: Session, circle_id: str, plan: GamePlan, sheet: Sheet) -> None:
    game, moves = plan.game, False
    if plan.held:
        row = session.get_one(GameRow, game.id)
        moves = (row.started_at, row.deleted_at) != (plan.started_at, plan.merged.deleted_at)
    else:
        row = new_game_row(circle_id, game.id, game.origin, game.series_id, game.game, game.simulated)
    # A game that is moved, deleted or brought back disturbs what follows its old place now, and its new place below.
    if moves:
        _disturb_later_games(session, row)
    if row.stale:
        # A merge of players moves appearances and leaves summaries, so the old summary cannot tell which are wrong.
        discard_summary(session, row)
    row.version, row.stamp, row.stale = sheet.version, new_id(), False
    row.started_at, row.updated_at = plan.started_at, plan.merged.versions[0].times[-1]
    write_summary(session, row, sheet)
    GAME_LOG.store_merged(session, row, plan.held, plan.merged)
    if moves:
        _disturb_later_games(session, row)


def _disturb_later_games(session: Session, row: GameRow) -> None:
    """Void the tallies and statistics that come after the game's place in the history."""
    restamp_rematches(session, row)
    if row.finished:
        forget_since(session, row)


def merge_games(
    database: Database, circle_id: str, origins: Sequence[str], arriving: Mapping[str, ArrivingGame] | None = None
) -> list[GamePlan]:
    """Plan and write a few games. The tournaments in which they count are left stale, to be settled afterwards."""

    def write(session: Session, plans: list[GamePlan]) -> None:
        changing = [plan.held.row for plan in plans if plan.held and plan.sheet]
        check_stamps(session, {row.id: row.stamp for row in changing})
        write_games(session, circle_id, plans)
        if ids := {row.tournament_id for row in changing} - {None}:
            tournaments = update(TournamentRow).where(col(TournamentRow.id).in_(ids))
            session.exec(tournaments.values(stale=True, stamp=col(TournamentRow.id) + new_id()))

    return plan_and_write(
        database,
        circle_id,
        lambda session: plan_games(session, circle_id, origins, arriving),
        write,
        is_due=lambda plans: any(plan.sheet is not None for plan in plans),
    )


def refresh_stale_games(database: Database, circle_id: str) -> Iterator[GamePlan]:
    """Rewrite the games that a change to the players or to the circle's log has left stale, and yield each plan."""
    with database.reading() as session:
        query = select(GameRow.id, GameRow.origin).where(GameRow.circle_id == circle_id, GameRow.stale)
        origins = dict(session.exec(query).all())
    for part in games_in_parts(database, list(origins)):
        for at in range(0, len(part), _STALE_AT_A_TIME):
            yield from merge_games(database, circle_id, [origins[each] for each in part[at : at + _STALE_AT_A_TIME]])
