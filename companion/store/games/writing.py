"""Starting games, and appending changes to them."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime, timedelta

from sqlmodel import Session, select

from companion.rules.house import HouseRules
from companion.rules.problems import Conflict, Impossible
from companion.rules.sheet.changes import Change, Redo, SetDealer, SetRules, Start, Undo
from companion.rules.sheet.game import AnyGame, GameProblem
from companion.rules.sheet.play import check_table, play, start
from companion.rules.sheet.sheet import Sheet
from companion.rules.table import Seat, Side, order_of_play
from companion.rules.tournament.problems import TournamentProblem
from companion.store.circles.locking import lock_circle, plan_stamp
from companion.store.circles.log import Kind, log_change
from companion.store.circles.naming import Naming
from companion.store.circles.players import (
    check_distinct,
    check_visible,
    clean_name,
    confirm_namesakes,
    name_key,
    player_named,
    team_names,
)
from companion.store.database.connections import Database
from companion.store.database.ids import new_id
from companion.store.database.room import growth_of
from companion.store.database.tables import ChangeRow, GameRow, now
from companion.store.games.bulk import change_rows
from companion.store.games.codec import encode
from companion.store.games.saved import SavedGame, game_row, live_game_row, load_game, remember, saved_game
from companion.store.games.stamps import check_stamps
from companion.store.games.summary import write_summary
from companion.store.log.planning import plan_and_write
from companion.store.log.versions import Version
from companion.store.problems import StoreProblem
from companion.store.records.kinds import GameKind
from companion.store.records.recent import last_summary

#: Starts the token of a change that was made to a rematch because the game before it was corrected.
FOLLOWS = "follows-"


class Editing:
    """A game as it was read, while a change to it is worked out. Nothing is written until that is done."""

    def __init__(self, saved: SavedGame, reading: Session) -> None:
        self.saved, self._reading = saved, reading
        self.naming = Naming(saved.circle_id)
        #: Better spellings of players' names, by id.
        self.respelled: dict[str, str] = {}
        #: The circle's, if the change has read more than its own game. An ordinary round does not.
        self.plan_stamp: str | None = None

    @property
    def sheet(self) -> Sheet:
        return self.saved.sheet

    @property
    def session(self) -> Session:
        if self.plan_stamp is None:
            self.plan_stamp = plan_stamp(self._reading, self.saved.circle_id)
        return self._reading

    def player(self, name: str, field: str) -> str:
        return self.naming.player(self.session, name, field)

    def respell(self, player: str, name: str) -> None:
        self.respelled[player] = name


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
    game_id: str | None = None,
    teams: Sequence[str | None] | None = None,
    best_of: int | None = None,
) -> SavedGame:
    """`sides` and `dealer` are names. The first player deals unless another is named.

    If all the `teams` have names, every name in `sides` may be blank.
    If the game of `game_id` has been started already, that is the answer.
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
    growth_of(session).starts_game = True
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
    """Store a whole game, with a time for each of its changes. The circle must be locked."""
    game_id = game_id or new_id()
    row = GameRow(
        id=game_id,
        circle_id=circle_id,
        origin=origin or game_id,
        series_id=series_id or game_id,
        game=sheet.game.name,
        version=sheet.version,
        started_at=times[0],
        updated_at=times[-1],
        simulated=simulated,
        tournament_id=tournament_id,
    )
    write_summary(session, row, sheet)
    session.flush()
    bodies = [encode(change, sheet.game) for change in sheet.changes]
    ids, tokens = [new_id() for _ in bodies], [new_id() for _ in bodies]
    session.add_all(ChangeRow(**each) for each in change_rows(game_id, Version(ids, bodies, times, tokens)))
    return saved_game(row, sheet, names, times, tokens, ids)


def append_to_game(
    session: Session, row: GameRow, game: SavedGame, sheet: Sheet, *, token: str | None = None, token_prefix: str = ""
) -> SavedGame:
    """Store the changes that `sheet` has beyond `game`. The circle must be locked, and `game` up to date."""
    times, tokens, ids = [*game.times], [*game.tokens], [*game.change_ids]
    added = []
    for change in sheet.changes[game.sheet.version :]:
        row.updated_at = just_after(row)
        times.append(row.updated_at)
        tokens.append(token or token_prefix + new_id())
        ids.append(new_id())
        added.append(
            ChangeRow(
                game_id=row.id,
                version=len(ids),
                id=ids[-1],
                target=game.undo_target if change == Undo() else game.redo_target if change == Redo() else None,
                token=tokens[-1],
                at=times[-1],
                body=encode(change, sheet.game),
            )
        )
    row.version, row.stamp = sheet.version, new_id()
    write_summary(session, row, sheet)
    session.add_all(added)
    return remember(saved_game(row, sheet, game.names, times, tokens, ids))


def rematch(database: Database, game: SavedGame) -> tuple[SavedGame, bool]:
    """The same table and rules, with the deal moving on. Two phones that both ask get the same game."""
    game_id = new_id()

    def plan(session: Session) -> tuple[SavedGame, Sheet | None]:
        """The game and its rematch's first sheet, or else the rematch that it has already."""
        saved = load_game(session, live_game_row(session, game.id))
        if saved.rematch_id and (existing := game_row(session, saved.rematch_id)).deleted_at is None:
            return load_game(session, existing), None
        sheet = saved.sheet
        if not sheet.finished:
            raise Conflict(StoreProblem.GAME_NOT_OVER)
        if saved.tournament_id:
            raise Conflict(TournamentProblem.SET_BY_THE_DRAW)
        # The sides keep their ids, so that the tally of games outlasts a corrected name.
        rules = _rules_for_rematch(session, saved, sheet)
        return saved, start(Start(sheet.game, sheet.sides, rules, sheet.dealer_of_rematch.id, sheet.best_of))

    def write(session: Session, planned: tuple[SavedGame, Sheet | None]) -> None:
        saved, fresh = planned
        assert fresh
        check_stamps(session, {saved.id: saved.stamp})
        growth_of(session).starts_game = True
        row = game_row(session, saved.id)
        times = [just_after(row)]
        remember(
            insert_game(session, row.circle_id, fresh, saved.names, times, series_id=row.series_id, game_id=game_id)
        )
        row.rematch_id, row.stamp = game_id, new_id()
        log_change(session, row.circle_id, Kind.REMATCH, row.origin, rematch=game_id)
        confirm_namesakes(session, row.circle_id, list(saved.names))

    saved, fresh = plan_and_write(database, game.circle_id, plan, write, is_due=lambda planned: bool(planned[1]))
    if fresh is None:
        return saved, False
    with database.reading() as session:
        return load_game(session, game_row(session, game_id)), True


def just_after(row: GameRow) -> datetime:
    """Now, unless the clock has been set back: changes and rematches are put in order by their times."""
    return max(now(), max(row.started_at, row.updated_at) + timedelta(microseconds=1))


def _rules_for_rematch(session: Session, saved: SavedGame, sheet: Sheet) -> HouseRules:
    """A typed-in game has no end only so that its rows fit. Its rematch ends as the circle's games usually do."""
    if not saved.from_paper:
        return sheet.rules
    values, usual = sheet.rules.values(), sheet.game.rules().values()
    if last := last_summary(session, saved.circle_id, GameKind(sheet.game.name, sheet.own_title)):
        usual |= last["rules"]
    return sheet.rules.but(**{name: usual[name] for name, value in sheet.game.endless.items() if values[name] == value})


def rematch_after_correction(session: Session, game: SavedGame, ended: Sheet) -> tuple[SavedGame, Sheet] | None:
    """A rematch that nobody has touched yet gets the dealer and the rules that its game has now ended with.

    Gives the rematch and the sheet that it is to have, if that is another. It writes nothing.
    """
    row = session.get(GameRow, game.rematch_id)
    tokens = select(ChangeRow.token).where(ChangeRow.game_id == game.rematch_id, ChangeRow.version > 1)
    if row is None or row.deleted_at or not all(token.startswith(FOLLOWS) for token in session.exec(tokens).all()):
        return None
    again = load_game(session, row)
    sheet, rules = again.sheet, _rules_for_rematch(session, game, ended)
    seats = {seat.player: seat.id for seat in order_of_play(sheet.sides)}
    if (dealer := seats.get(ended.dealer_of_rematch.player, sheet.dealer.id)) != sheet.dealer.id:
        sheet = play(sheet, SetDealer(dealer))
    if rules != sheet.rules:
        sheet = play(sheet, SetRules(rules))
    return None if sheet is again.sheet else (again, sheet)
