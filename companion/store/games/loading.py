"""Loads a game: its changes folded into a sheet, with its players' names. Loaded games are cached by their stamps."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from sqlmodel import Session

from companion.rules.games import GAMES
from companion.rules.sheet.changes import Reseat, Start, undo_places
from companion.rules.sheet.fold import fold
from companion.rules.sheet.sheet import Sheet
from companion.rules.table import Side, SideId
from companion.store.circles.players import current_players
from companion.store.database.connections import Database
from companion.store.database.tables import GameRow, PlayerRow
from companion.store.games.shapes import decode, stored_players
from companion.store.log.storage import GAME_LOG
from companion.store.log.versions import LogVersion
from companion.store.problems import NotFound
from companion.store.sized_cache import SizedCache

#: Counted in changes, which take about 3 kB each. A game without any counts for a few.
_CACHE_ROOM, _EMPTY_GAME = 12_000, 5


@dataclass(frozen=True)
class SavedGame:
    """A stored game as it reads: its sheet, its players' names, and the time, token and id of each change."""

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
    #: The game was typed in, so only its day is known.
    from_paper: bool = False
    #: How many rival versions the game has, and whether a person has yet to choose.
    other_versions: int = 0
    contested: bool = False
    tournament_id: str | None = None

    @cached_property
    def in_force(self) -> list[str]:
        """The ids of the changes that count, oldest first."""
        return [self.change_ids[place] for place in undo_places(self.sheet.changes)[0]]

    @property
    def undo_target(self) -> str | None:
        """The id of the change that an undo would take back."""
        return self.in_force[-1] if self.sheet.to_undo else None

    @property
    def redo_target(self) -> str | None:
        """The id of the change that a redo would make again."""
        return self.change_ids[undo_places(self.sheet.changes)[1][-1]] if self.sheet.to_redo else None

    def players_of(self, side: Side) -> list[str]:
        return [self.names[seat.player] for seat in side.seats]

    def called(self, side: Side) -> list[str]:
        """The team's name or, if it has none, its players' names."""
        return [side.name] if side.name else self.players_of(side)

    @property
    def side_names(self) -> dict[SideId, str]:
        return {side.id: " & ".join(self.called(side)) for side in self.sheet.sides}


_cache = SizedCache[SavedGame](_CACHE_ROOM)


def cached(game_id: str, stamp: str) -> SavedGame | None:
    """The game from this process's cache, if it is there under this stamp."""
    return _cache.get(game_id, stamp)


def remember(saved: SavedGame) -> SavedGame:
    """Put the game in this process's cache, and return it."""
    return _cache.put(saved.id, saved.stamp, saved, saved.sheet.version + _EMPTY_GAME)


def game_row(session: Session, game_id: str) -> GameRow:
    """The game's row, deleted or not. Raises `NotFound` if there is none."""
    row = session.get(GameRow, game_id)
    if row is None:
        raise NotFound
    return row


def live_game_row(session: Session, game_id: str) -> GameRow:
    """The game's row. Raises `NotFound` if there is none or the game is deleted."""
    row = game_row(session, game_id)
    if row.deleted_at is not None:
        raise NotFound
    return row


def load_game(session: Session, row: GameRow) -> SavedGame:
    """Load the game as it stood when `row` was read, from the cache if it is there."""
    if saved := cached(row.id, row.stamp):
        return saved
    version = GAME_LOG.counted(session, row)
    players = current_players(session, row.circle_id, set(stored_players(version.bodies)))
    return remember(fold_version(row, version, players))


def latest_game(database: Database, game: SavedGame) -> SavedGame:
    """Load the game as it stands now. Raises `NotFound` if it has been deleted."""
    with database.reading() as session:
        return load_game(session, live_game_row(session, game.id))


def fold_version(row: GameRow, version: LogVersion, players: Mapping[str, PlayerRow]) -> SavedGame:
    """Fold one version of a game. `players` are those whom the version names, as `current_players` gives them."""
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
    """Put a game's row and a sheet that is folded already together as a `SavedGame`."""
    return SavedGame(
        row.id, row.circle_id, row.series_id, row.rematch_id, row.stamp, row.started_at, row.simulated,
        sheet, {**names, **_unnamed_seats(sheet)}, tuple(times), tuple(tokens), tuple(ids),
        from_paper=row.from_paper, other_versions=row.other_versions, contested=row.contested,
        tournament_id=row.tournament_id,
    )  # fmt: skip


def _unnamed_seats(sheet: Sheet) -> dict[str, str]:
    """The names by which seats with no player go, such as "Noi 1"."""
    seatings = [change.sides for change in sheet.changes if isinstance(change, Start | Reseat)]
    return {
        seat.player: f"{side.name} {number}"
        for sides in (*seatings, sheet.sides)
        for side in sides
        for number, seat in enumerate(side.seats, start=1)
        if not seat.is_named
    }
