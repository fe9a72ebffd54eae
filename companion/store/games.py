"""Starting games, and appending changes to them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from sqlmodel import Session

from companion.rules.changes import Change, Start
from companion.rules.game import AnyGame, GameProblem
from companion.rules.house import HouseRules
from companion.rules.play import check_table, play, start
from companion.rules.problems import Conflict, Impossible
from companion.rules.sheet import Sheet
from companion.rules.table import Seat, Side, order_of_play
from companion.store.circles import lock_circle
from companion.store.codec import encode
from companion.store.ids import new_id
from companion.store.players import check_distinct, clean_name, name_key, player_named
from companion.store.problems import NotFound, StoreProblem
from companion.store.saved import SavedGame, game_row, load_game, remember, saved_game
from companion.store.summary import write_summary
from companion.store.tables import ChangeRow, GameRow, now


@dataclass
class Editing:
    """A game as it stands under the lock, while a change to it is being made."""

    session: Session
    saved: SavedGame
    new_names: dict[str, str] = field(default_factory=dict)

    @property
    def sheet(self) -> Sheet:
        return self.saved.sheet

    def player(self, name: str, field: str) -> str:
        player = player_named(self.session, self.saved.circle_id, name, field)
        self.new_names[player.id] = player.name
        return player.id


#: Builds the change from the game as it stands, or refuses.
Intent = Callable[[Editing], Change]


def start_game(
    session: Session,
    circle_id: str,
    game: AnyGame,
    sides: Sequence[Sequence[str]],
    rules: HouseRules,
    dealer: str | None = None,
    *,
    series_id: str | None = None,
) -> SavedGame:
    """`sides` and `dealer` are names. The first player deals unless another is named."""
    check_table(game, [len(side) for side in sides])
    check_distinct([clean_name(name, "sides") for side in sides for name in side], "sides")
    lock_circle(session, circle_id)
    players = [[player_named(session, circle_id, name, "sides") for name in side] for side in sides]
    names = {player.id: player.name for side in players for player in side}
    seated = tuple(Side(new_id(), tuple(Seat(new_id(), player.id) for player in side)) for side in players)
    first = seated[0].seats[0] if dealer is None else seat_named(dealer, seated, names)
    sheet = start(Start(game, seated, rules, first.id))
    return remember(insert_game(session, circle_id, sheet, names, [now()], series_id=series_id))


def seat_named(name: str, sides: Sequence[Side], names: Mapping[str, str]) -> Seat:
    for seat in order_of_play(sides):
        if name_key(names[seat.player]) == name_key(name):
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
    simulated: bool = False,
) -> SavedGame:
    """Store a whole game, with a time for each of its changes. The circle must be locked."""
    game_id = new_id()
    row = GameRow(
        id=game_id,
        circle_id=circle_id,
        origin=game_id,
        series_id=series_id or game_id,
        game=sheet.game.name,
        version=sheet.version,
        started_at=times[0],
        updated_at=times[-1],
        simulated=simulated,
    )
    write_summary(session, row, sheet)
    session.flush()
    tokens = [new_id() for _ in sheet.changes]
    for version, (change, token, at) in enumerate(zip(sheet.changes, tokens, times, strict=True), start=1):
        session.add(ChangeRow(game_id=game_id, version=version, token=token, at=at, body=encode(change, sheet.game)))
    return saved_game(row, sheet, names, times, tokens)


def change_game(
    session: Session, game: SavedGame, intent: Intent, *, token: str | None = None, version: int | None = None
) -> tuple[SavedGame, bool]:
    """Append one change. Returns the game, and False if this token was seen before and nothing was added."""
    row, saved = _lock_game(session, game)
    if token in saved.tokens:
        return saved, False
    if version is not None and version != row.version:
        raise Conflict(StoreProblem.STALE_VERSION, "version")
    editing = Editing(session, saved)
    change = intent(editing)
    sheet = play(saved.sheet, change)
    token = token or new_id()
    row.version, row.stamp, row.updated_at = sheet.version, new_id(), now()
    write_summary(session, row, sheet)
    body = encode(change, sheet.game)
    session.add(ChangeRow(game_id=row.id, version=row.version, token=token, at=row.updated_at, body=body))
    names = {**saved.names, **editing.new_names}
    return remember(saved_game(row, sheet, names, (*saved.times, row.updated_at), (*saved.tokens, token))), True


def rematch(session: Session, game: SavedGame) -> tuple[SavedGame, bool]:
    """The same table and rules, with the deal moving on. Two phones that both ask get the same game."""
    row, saved = _lock_game(session, game)
    if row.rematch_id and (existing := game_row(session, row.rematch_id)).deleted_at is None:
        return load_game(session, existing), False
    sheet = saved.sheet
    if not sheet.finished:
        raise Conflict(StoreProblem.GAME_NOT_OVER)
    seats = order_of_play(sheet.sides)
    dealer = seats[([seat.id for seat in seats].index(sheet.deal) + sheet.has_dealt) % len(seats)]
    sides = [saved.players_of(side) for side in sheet.sides]
    again = start_game(
        session, row.circle_id, sheet.game, sides, sheet.rules, saved.names[dealer.player], series_id=row.series_id
    )
    row.rematch_id, row.stamp = again.id, new_id()
    return again, True


def _lock_game(session: Session, game: SavedGame) -> tuple[GameRow, SavedGame]:
    lock_circle(session, game.circle_id)
    row = session.get(GameRow, game.id, populate_existing=True)
    if row is None or row.deleted_at is not None:
        raise NotFound
    return row, load_game(session, row)
