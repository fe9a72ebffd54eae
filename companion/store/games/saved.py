"""Loading a game: its changes folded into a sheet, with its players' names."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from sqlalchemy import Connection, bindparam
from sqlmodel import Session, and_, col, or_, select

from companion.rules.games import GAMES
from companion.rules.sheet.changes import Reseat, Start, undo_places
from companion.rules.sheet.fold import fold
from companion.rules.sheet.sheet import Sheet
from companion.rules.table import Side, SideId
from companion.store.circles.circles import Role, strongest, table_scope
from companion.store.circles.players import current_players
from companion.store.database.connections import Database
from companion.store.database.ids import WELL_FORMED
from companion.store.database.tables import PAPER, ChangeRow, GameRow, LinkRow, PlayerRow, SeatingRow, TournamentRow
from companion.store.games.codec import decode
from companion.store.log.versions import Version
from companion.store.problems import NotFound
from companion.store.sized_cache import SizedCache

#: Counted in changes, which take about 3 kB each. A game without any counts for a few.
_CACHE_ROOM, _EMPTY_GAME = 12_000, 5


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
    #: By player id, for everyone who appears in any change. An unnamed seat goes by its team, as "Noi 1".
    names: Mapping[str, str]
    #: When each change was made, the client's token for it, and its lasting id.
    times: tuple[datetime, ...]
    tokens: tuple[str, ...]
    change_ids: tuple[str, ...]
    #: It was typed in, so only its day is known, and not its time.
    from_paper: bool = False
    #: How many ways it went in other copies, and whether a person has yet to choose.
    other_versions: int = 0
    contested: bool = False
    tournament_id: str | None = None

    @cached_property
    def in_force(self) -> list[str]:
        """The ids of the changes that count, oldest first."""
        return [self.change_ids[place] for place in undo_places(self.sheet.changes)[0]]

    @property
    def undo_target(self) -> str | None:
        return self.in_force[-1] if self.sheet.to_undo else None

    @property
    def redo_target(self) -> str | None:
        return self.change_ids[undo_places(self.sheet.changes)[1][-1]] if self.sheet.to_redo else None

    def players_of(self, side: Side) -> list[str]:
        return [self.names[seat.player] for seat in side.seats]

    def called(self, side: Side) -> list[str]:
        """The team's name or, if it has none, its players' names."""
        return [side.name] if side.name else self.players_of(side)

    @property
    def side_names(self) -> dict[SideId, str]:
        return {side.id: " & ".join(self.called(side)) for side in self.sheet.sides}


@dataclass(frozen=True)
class Access:
    """What some keys may do with a game, and how the game stands, from one query."""

    game_id: str
    stamp: str
    role: Role


_ACCESS = (
    select(GameRow.stamp, LinkRow.role, GameRow.tournament_id)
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
_AT_A_TABLE = (
    select(GameRow.stamp, GameRow.series_id, SeatingRow.number, SeatingRow.round == TournamentRow.rounds)
    .add_columns(col(TournamentRow.id), col(LinkRow.series_id), col(LinkRow.role))
    .join(SeatingRow, col(SeatingRow.series_id) == GameRow.series_id)
    .join(TournamentRow, col(TournamentRow.id) == SeatingRow.tournament_id)
    .join(LinkRow, col(LinkRow.circle_id) == GameRow.circle_id)
    .where(col(GameRow.id) == bindparam("game"), col(LinkRow.key).in_(bindparam("keys", expanding=True)))
)


def access_to(connection: Connection, game_id: str, keys: Sequence[str]) -> Access:
    keys = [key for key in keys if WELL_FORMED.fullmatch(key)]
    if not (keys and WELL_FORMED.fullmatch(game_id)):
        raise NotFound
    rows = connection.execute(_ACCESS, {"game": game_id, "keys": keys}).all()
    role = strongest(role for _, role, _ in rows)
    if role is None or (role is not Role.CIRCLE and rows[0].tournament_id):
        return _access_at_a_table(connection, game_id, keys)
    return Access(game_id, rows[0][0], role)


def _access_at_a_table(connection: Connection, game_id: str, keys: Sequence[str]) -> Access:
    """Once the next round is drawn, only the organiser can change a game."""
    rows, roles = connection.execute(_AT_A_TABLE, {"game": game_id, "keys": keys}).all(), []
    for _, series_id, number, is_current, tournament_id, scope, held in rows:
        if scope in (series_id, tournament_id, table_scope(tournament_id, number)):
            roles.append(Role.SCORE if is_current and held in (Role.SCORE, Role.TABLE) else Role.WATCH)
        elif held == Role.READ:
            roles.append(Role.READ)
    if (role := strongest(roles)) is None:
        raise NotFound
    return Access(game_id, rows[0][0], role)


_cache = SizedCache[SavedGame](_CACHE_ROOM)


def cached(game_id: str, stamp: str) -> SavedGame | None:
    return _cache.get(game_id, stamp)


def remember(saved: SavedGame) -> SavedGame:
    return _cache.put(saved.id, saved.stamp, saved, saved.sheet.version + _EMPTY_GAME)


def game_row(session: Session, game_id: str) -> GameRow:
    row = session.get(GameRow, game_id)
    if row is None:
        raise NotFound
    return row


def live_game_row(session: Session, game_id: str) -> GameRow:
    """A deleted game is not found."""
    row = game_row(session, game_id)
    if row.deleted_at is not None:
        raise NotFound
    return row


def load_game(session: Session, row: GameRow) -> SavedGame:
    if saved := cached(row.id, row.stamp):
        return saved
    # A change may land between reading the game and reading its changes.
    query = select(ChangeRow).where(ChangeRow.game_id == row.id, ChangeRow.version <= row.version)
    changes = session.exec(query.order_by(col(ChangeRow.version))).all()
    version = Version(*zip(*((each.id, each.body, each.at, each.token) for each in changes), strict=True))
    players = current_players(session, row.circle_id, set(stored_players(version.bodies)))
    return remember(fold_version(row, version, players))


def latest_game(database: Database, game: SavedGame) -> SavedGame:
    """As it stands now."""
    with database.reading() as session:
        return load_game(session, live_game_row(session, game.id))


def fold_version(row: GameRow, version: Version, players: Mapping[str, PlayerRow]) -> SavedGame:
    """`players` are those that it names, as `current_players` gives them."""
    sheet = fold([decode(body, GAMES[row.game], lambda stored: players[stored].id) for body in version.bodies])
    names = {player.id: player.name for player in players.values()}
    return saved_game(row, sheet, names, version.times, version.tokens, version.change_ids)


def saved_game(
    row: GameRow,
    sheet: Sheet,
    names: Mapping[str, str],
    times: Iterable[datetime],
    tokens: Iterable[str],
    ids: Iterable[str],
) -> SavedGame:
    return SavedGame(
        row.id, row.circle_id, row.series_id, row.rematch_id, row.stamp, row.started_at, row.simulated,
        sheet, {**names, **_unnamed_seats(sheet)}, tuple(times), tuple(tokens), tuple(ids),
        from_paper=row.origin.startswith(PAPER), other_versions=row.other_versions, contested=row.contested,
        tournament_id=row.tournament_id,
    )  # fmt: skip


def _unnamed_seats(sheet: Sheet) -> dict[str, str]:
    seatings = [change.sides for change in sheet.changes if isinstance(change, Start | Reseat)]
    return {
        seat.player: f"{side.name} {number}"
        for sides in (*seatings, sheet.sides)
        for side in sides
        for number, seat in enumerate(side.seats, start=1)
        if not seat.is_named
    }


def stored_players(bodies: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    for body in bodies:
        sides = (
            [body["side"]] if body["kind"] == "join" else body["sides"] if body["kind"] in ("start", "seats") else ()
        )
        yield from (seat["player"] for side in sides for seat in side["seats"] if seat["player"] is not None)
