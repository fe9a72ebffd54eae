"""Starts games, and appends changes to them."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import TypeVar

from sqlmodel import Session

from companion.rules.house import HouseRules
from companion.rules.problems import Impossible
from companion.rules.sheet.changes import Start
from companion.rules.sheet.game import AnyGame, GameProblem
from companion.rules.sheet.play import check_table, start
from companion.rules.sheet.sheet import Sheet
from companion.rules.table import Seat, Side, order_of_play
from companion.store.circles.locking import lock_circle
from companion.store.circles.players import (
    check_distinct,
    check_visible,
    clean_name,
    name_key,
    player_named,
    team_names,
)
from companion.store.database.connections import Database
from companion.store.database.ids import new_id
from companion.store.database.room import write_facts
from companion.store.database.tables import GameRow, now
from companion.store.games.loading import SavedGame, latest_game, load_game, remember, saved_game
from companion.store.games.origins import read_origin
from companion.store.games.shapes import encode
from companion.store.games.summary import write_summary
from companion.store.log.planning import retry_if_overtaken
from companion.store.log.storage import GAME_LOG
from companion.store.log.versions import LogVersion
from companion.store.problems import NotFound, Overtaken

T = TypeVar("T")
_AN_INSTANT = timedelta(microseconds=1)


def start_game(
    session: Session,
    circle_id: str,
    game: AnyGame,
    sides: Sequence[Sequence[str]],
    rules: HouseRules,
    dealer: str | None = None,
    *,
    game_id: str | None = None,
    teams: Sequence[str | None] | None = None,
    best_of: int | None = None,
) -> SavedGame:
    """Start a game, adding any new players to the circle. If the game of `game_id` exists already, return that.

    `sides` and `dealer` are names, and the first player deals unless another is named. If all the `teams` have names,
    every name in `sides` may be blank.
    """
    check_table(game, [len(side) for side in sides])
    teams = team_names([""] * len(sides) if teams is None else teams, sides)
    typed = [name for side in sides for name in side]
    has_names = any(map(name_key, typed)) or not all(teams)
    if has_names:
        check_distinct([clean_name(name, "sides") for name in typed], "sides")
    check_visible(game.own_title(rules), "rules.title")
    lock_circle(session, circle_id)
    if game_id and (started := session.get(GameRow, game_id)):
        if started.circle_id == circle_id and started.deleted_at is None:
            return load_game(session, started)
        game_id = None
    write_facts(session).starts_game = True
    names: dict[str, str] = {}

    def seat(name: str) -> Seat:
        if not has_names:
            return Seat.unnamed(new_id())
        player = player_named(session, circle_id, name, "sides")
        names[player.id] = player.name
        return Seat(new_id(), player.id)

    seated = tuple(Side(new_id(), tuple(map(seat, side)), team) for side, team in zip(sides, teams, strict=True))
    first = seated[0].seats[0] if dealer is None else seat_named(dealer, seated, names)
    sheet = start(Start(game, seated, rules, first.id, best_of))
    return remember(insert_game(session, circle_id, sheet, names, [now()], game_id=game_id))


def seat_named(name: str, sides: Sequence[Side], names: Mapping[str, str]) -> Seat:
    """The seat of the player who is named as dealer. Refuses a name that is not at the table."""
    for seat in order_of_play(sides):
        if seat.player in names and name_key(names[seat.player]) == name_key(name):
            return seat
    raise Impossible(GameProblem.NO_SUCH_DEALER, "dealer")


def insert_game(
    session: Session,
    circle_id: str,
    sheet: Sheet,
    names: Mapping[str, str],
    times: Sequence[datetime],
    *,
    series_id: str | None = None,
    game_id: str | None = None,
    origin: str | None = None,
    simulated: bool = False,
    tournament_id: str | None = None,
) -> SavedGame:
    """Store a new game with all the changes of `sheet`, each at its time. The circle must be locked."""
    game_id = game_id or new_id()
    row = new_game_row(circle_id, game_id, origin or game_id, series_id or game_id, sheet.game.name, simulated)
    row.started_at, row.tournament_id = times[0], tournament_id
    version = LogVersion.new([encode(change, sheet.game) for change in sheet.changes], times)
    store_changes(session, row, sheet, version)
    return saved_game(row, sheet, names, version.times, version.tokens, version.change_ids)


def retry_with_latest(database: Database, game: SavedGame, write: Callable[[SavedGame], T]) -> T:
    """Call `write` with the game as the caller read it, and again with the latest whenever that was out of date.

    A refusal stands only if the game has not changed meanwhile, since another phone's change may have made it wrong.
    """

    def attempt() -> T:
        nonlocal game
        try:
            return write(game)
        except (Overtaken, Impossible, NotFound) as problem:
            tried, game = game, latest_game(database, game)
            if game.stamp == tried.stamp:
                raise
            raise Overtaken from problem

    return retry_if_overtaken(attempt)


def append_to_game(
    session: Session, row: GameRow, game: SavedGame, sheet: Sheet, token: str | None = None
) -> SavedGame:
    """Store the changes that `sheet` has beyond `game`. The circle must be locked, and `game` up to date."""
    bodies, first = [encode(change, sheet.game) for change in sheet.changes[game.sheet.version :]], just_after(row)
    added = LogVersion.new(bodies, [first + _AN_INSTANT * place for place in range(len(bodies))], token)
    store_changes(session, row, sheet, added)
    times, tokens, ids = (
        (*game.times, *added.times),
        (*game.tokens, *added.tokens),
        (*game.change_ids, *added.change_ids),
    )
    return remember(saved_game(row, sheet, game.names, times, tokens, ids))


def just_after(row: GameRow) -> datetime:
    """The time for what follows the game's last change: now or, if the clock was set back, just after that change."""
    return max(now(), max(row.started_at, row.updated_at) + _AN_INSTANT)


def new_game_row(circle_id: str, game_id: str, origin: str, series_id: str, game: str, simulated: bool) -> GameRow:
    """Make the row of a game that has no changes yet. The caller gives it its `started_at`."""
    facts = read_origin(origin)._asdict()
    return GameRow(
        id=game_id, circle_id=circle_id, origin=origin, series_id=series_id, game=game, simulated=simulated, **facts
    )


def store_changes(session: Session, row: GameRow, sheet: Sheet, added: LogVersion) -> None:
    """Append the last changes of `sheet` to the game's log, and bring the game's row up to date with them."""
    row.version, row.stamp, row.updated_at = sheet.version, new_id(), added.times[-1]
    write_summary(session, row, sheet)
    GAME_LOG.append(session, row, added)
