"""Starting a game's rematch, and keeping the link from each game to its rematch right."""

from collections import defaultdict
from collections.abc import Mapping

from sqlmodel import Session, col, select, update

from companion.rules.house import HouseRules
from companion.rules.problems import Conflict
from companion.rules.sheet.changes import SetDealer, SetRules, Start
from companion.rules.sheet.play import play, start
from companion.rules.sheet.sheet import Sheet
from companion.rules.table import order_of_play
from companion.rules.tournament.problems import TournamentProblem
from companion.store.circles.log import CircleChangeKind, log_change, read_log
from companion.store.circles.players import confirm_namesakes
from companion.store.database.connections import Database
from companion.store.database.ids import new_id
from companion.store.database.room import write_facts
from companion.store.database.tables import GameRow
from companion.store.games.kinds import GameKind, last_summary
from companion.store.games.loading import SavedGame, game_row, live_game_row, load_game, remember
from companion.store.games.writing import append_to_game, insert_game, just_after
from companion.store.log.planning import plan_and_write
from companion.store.log.stamps import check_stamps
from companion.store.problems import StoreProblem


def rematch(database: Database, game: SavedGame) -> tuple[SavedGame, bool]:
    """Start a finished game's rematch, with the same table and rules and the deal moving on.

    Returns the rematch, and False if the game had one already: two phones that both ask get the same game.
    """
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
        write_facts(session).starts_game = True
        row = game_row(session, saved.id)
        times = [just_after(row)]
        remember(
            insert_game(session, row.circle_id, fresh, saved.names, times, series_id=row.series_id, game_id=game_id)
        )
        row.rematch_id, row.stamp = game_id, new_id()
        log_change(session, row.circle_id, CircleChangeKind.REMATCH, row.origin, rematch=game_id)
        confirm_namesakes(session, row.circle_id, list(saved.names))

    saved, fresh = plan_and_write(database, game.circle_id, plan, write, is_due=lambda planned: bool(planned[1]))
    if fresh is None:
        return saved, False
    with database.reading() as session:
        return load_game(session, game_row(session, game_id)), True


def _rules_for_rematch(session: Session, saved: SavedGame, sheet: Sheet) -> HouseRules:
    """The game's rules. A typed-in game has no end only so that its rows fit, so its rematch gets the usual end."""
    if not saved.from_paper:
        return sheet.rules
    values, usual = sheet.rules.values(), sheet.game.rules().values()
    if last := last_summary(session, saved.circle_id, GameKind(sheet.game.name, sheet.own_title)):
        usual |= last["rules"]
    return sheet.rules.but(**{name: usual[name] for name, value in sheet.game.endless.items() if values[name] == value})


def rematch_after_correction(session: Session, game: SavedGame, ended: Sheet) -> tuple[SavedGame, Sheet] | None:
    """Plan to give an untouched rematch the dealer and the rules that its corrected game has now `ended` with.

    Returns the rematch and its new sheet, or None if a person has changed the rematch or nothing differs.
    """
    row = session.get(GameRow, game.rematch_id)
    if row is None or row.deleted_at or (row.version > 1 and not row.followed_tip):
        return None
    again = load_game(session, row)
    if row.version > 1 and again.change_ids[-1] != row.followed_tip:
        return None
    sheet, rules = again.sheet, _rules_for_rematch(session, game, ended)
    seats = {seat.player: seat.id for seat in order_of_play(sheet.sides)}
    if (dealer := seats.get(ended.dealer_of_rematch.player, sheet.dealer.id)) != sheet.dealer.id:
        sheet = play(sheet, SetDealer(dealer))
    if rules != sheet.rules:
        sheet = play(sheet, SetRules(rules))
    return None if sheet is again.sheet else (again, sheet)


def write_rematch_after_correction(session: Session, again: SavedGame, sheet: Sheet) -> None:
    """Store what `rematch_after_correction` planned. The rematch still counts as untouched afterwards."""
    row = game_row(session, again.id)
    row.followed_tip = append_to_game(session, row, again, sheet).change_ids[-1]


def plan_rematches(session: Session, circle_id: str, series_id: str | None = None) -> dict[str, str]:
    """Find the games that point at the wrong rematch, and map the id of each to the id of the right one.

    Copies may each have started a rematch of one game. The latest that is not deleted is the right one.
    """
    query = select(GameRow.origin, GameRow.id, GameRow.series_id, GameRow.rematch_id).add_columns(
        col(GameRow.deleted_at), col(GameRow.tournament_id)
    )
    query = query.where(col(GameRow.circle_id) == circle_id)
    if series_id:
        query = query.where(col(GameRow.series_id) == series_id)
    games = {row.origin: row for row in session.connection().execute(query)}
    made = defaultdict(list)
    for change in read_log(session, circle_id, CircleChangeKind.REMATCH, subjects=list(games) if series_id else None):
        game, again = games.get(change.subject), games.get(change.facts["rematch"])
        if game and game.tournament_id:
            continue
        if game and again and game.series_id == again.series_id and again.id not in (game.id, game.series_id):
            made[game].append(again)
    wanted = {game: max(reversed(rematches), key=lambda each: not each.deleted_at) for game, rematches in made.items()}
    return {game.id: again.id for game, again in wanted.items() if game.rematch_id != again.id}


def write_rematches(session: Session, links: Mapping[str, str]) -> None:
    """Point each game at its rematch, as `plan_rematches` found them. The circle must be locked."""
    for game_id, again in links.items():
        session.exec(update(GameRow).where(col(GameRow.id) == game_id).values(rematch_id=again, stamp=new_id()))
