"""Loading a game: its changes folded into a sheet, with its players' names."""

from collections import OrderedDict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from threading import Lock
from typing import Any

from sqlalchemy import Connection, bindparam
from sqlmodel import Session, and_, col, or_, select

from companion.rules.fold import fold
from companion.rules.games import GAMES
from companion.rules.sheet import Sheet
from companion.rules.table import Side, SideId
from companion.store.circles import Role, strongest
from companion.store.codec import decode
from companion.store.ids import WELL_FORMED
from companion.store.players import current_players
from companion.store.problems import NotFound
from companion.store.tables import ChangeRow, GameRow, LinkRow

_CACHED_GAMES = 200


@dataclass(frozen=True)
class SavedGame:
    id: str
    circle_id: str
    series_id: str
    rematch_id: str | None
    stamp: str
    started_at: datetime
    simulated: bool
    sheet: Sheet
    #: By player id, for everyone who appears in any change.
    names: Mapping[str, str]
    #: When each change was made, and the client's token for it.
    times: tuple[datetime, ...]
    tokens: tuple[str, ...]

    def players_of(self, side: Side) -> list[str]:
        return [self.names[seat.player] for seat in side.seats]

    @property
    def side_names(self) -> dict[SideId, str]:
        return {side.id: " & ".join(self.players_of(side)) for side in self.sheet.sides}


@dataclass(frozen=True)
class Access:
    """What some keys may do with a game, and how the game stands, from one query."""

    game_id: str
    stamp: str
    role: Role


_ACCESS = (
    select(GameRow.stamp, LinkRow.role)
    .join(
        LinkRow,
        and_(
            LinkRow.circle_id == GameRow.circle_id, or_(LinkRow.series_id == "", LinkRow.series_id == GameRow.series_id)
        ),
    )
    .where(
        GameRow.id == bindparam("game"),
        col(GameRow.deleted_at).is_(None),
        col(LinkRow.key).in_(bindparam("keys", expanding=True)),
    )
)


def access_to(connection: Connection, game_id: str, keys: Sequence[str]) -> Access:
    keys = [key for key in keys if WELL_FORMED.fullmatch(key)]
    if not (keys and WELL_FORMED.fullmatch(game_id)):
        raise NotFound
    rows = connection.execute(_ACCESS, {"game": game_id, "keys": keys}).all()
    role = strongest(role for _, role in rows)
    if role is None:
        raise NotFound
    return Access(game_id, rows[0][0], role)


# A stamp names one state of one game for ever, so an entry here can be old but never wrong.
_cache: OrderedDict[str, SavedGame] = OrderedDict()
_cache_lock = Lock()


def cached(game_id: str, stamp: str) -> SavedGame | None:
    saved = _cache.get(game_id)
    return saved if saved and saved.stamp == stamp else None


def remember(saved: SavedGame) -> SavedGame:
    with _cache_lock:
        _cache[saved.id] = saved
        _cache.move_to_end(saved.id)
        if len(_cache) > _CACHED_GAMES:
            _cache.popitem(last=False)
    return saved


def game_row(session: Session, game_id: str) -> GameRow:
    row = session.get(GameRow, game_id)
    if row is None:
        raise NotFound
    return row


def load_game(session: Session, row: GameRow) -> SavedGame:
    if saved := cached(row.id, row.stamp):
        return saved
    # A change may land between reading the game and reading its changes.
    query = select(ChangeRow).where(ChangeRow.game_id == row.id, ChangeRow.version <= row.version)
    changes = session.exec(query.order_by(col(ChangeRow.version))).all()
    players = current_players(session, row.circle_id, set(stored_players(change.body for change in changes)))
    sheet = fold([decode(change.body, GAMES[row.game], lambda stored: players[stored].id) for change in changes])
    names = {player.id: player.name for player in players.values()}
    return remember(saved_game(row, sheet, names, [c.at for c in changes], [c.token for c in changes]))


def saved_game(
    row: GameRow, sheet: Sheet, names: Mapping[str, str], times: Iterable[datetime], tokens: Iterable[str]
) -> SavedGame:
    return SavedGame(
        row.id, row.circle_id, row.series_id, row.rematch_id, row.stamp, row.started_at, row.simulated,
        sheet, names, tuple(times), tuple(tokens),
    )  # fmt: skip


def stored_players(bodies: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    for body in bodies:
        sides = (
            [body["side"]] if body["kind"] == "join" else body["sides"] if body["kind"] in ("start", "seats") else ()
        )
        yield from (seat["player"] for side in sides for seat in side["seats"])
