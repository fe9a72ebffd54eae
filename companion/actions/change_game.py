"""Making a change without holding up other tables: it is worked out first, and only written under the lock."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, replace

from sqlmodel import Session

from companion.actions.players import renumber, respell_player
from companion.rules.problems import Conflict, Impossible
from companion.rules.sheet.changes import AddRound, Change, CorrectRound, End, Penalty, SetRules
from companion.rules.sheet.play import play
from companion.rules.sheet.sheet import Sheet
from companion.rules.tournament.problems import TournamentProblem
from companion.store.circles.locking import lock_circle, plan_stamp
from companion.store.circles.players import check_visible
from companion.store.database.connections import Database, too_busy
from companion.store.database.tables import GameRow
from companion.store.games.edits import Editing, Intent
from companion.store.games.loading import SavedGame, game_row, latest_game, remember
from companion.store.games.rematches import FOLLOWS, rematch_after_correction
from companion.store.games.writing import append_to_game
from companion.store.log.planning import MOST_TRIES, turn_in
from companion.store.log.stamps import check_stamps
from companion.store.problems import NotFound, Overtaken, StoreProblem
from companion.store.tournaments.settling import Settling, note_play, plan_for_result

Play = Callable[[Sheet, Change], Sheet]


@dataclass(frozen=True)
class _Plan:
    """A change that has been scored, with all that follows from it."""

    editing: Editing
    sheet: Sheet
    #: The game's untouched rematch, and the sheet that it is to have.
    rematch: tuple[SavedGame, Sheet] | None
    settling: Settling | None

    @property
    def only_scores(self) -> bool:
        """Whether it leaves alone who sits where, and which games there are."""
        is_score = isinstance(self.sheet.changes[-1], AddRound | CorrectRound | Penalty | End)
        return is_score and not (self.settling and self.settling.changes_games)


def make_change(
    database: Database,
    game: SavedGame,
    intent: Intent,
    *,
    token: str | None = None,
    version: int | None = None,
    play: Play = play,
) -> tuple[SavedGame, bool]:
    """Append one change. Returns the game, and False if this token was seen before and nothing was added."""
    for _ in range(MOST_TRIES):
        if token in game.tokens:
            return latest_game(database, game), False
        try:
            if version not in (None, game.sheet.version):
                raise Conflict(StoreProblem.STALE_VERSION, "version")
            changed, respelled = _try_once(database, game, intent, play, token)
        except Overtaken:
            game = latest_game(database, game)
        except (Impossible, NotFound):
            if (latest := latest_game(database, game)).stamp == game.stamp:
                raise
            game = latest
        else:
            if respelled:
                renumber(database, game.circle_id)
            return changed, True
    raise too_busy()


def _try_once(
    database: Database, game: SavedGame, intent: Intent, play: Play, token: str | None
) -> tuple[SavedGame, bool]:
    """Gives the changed game, and whether a player's name was respelled."""
    with database.reading() as session:
        editing = Editing(game, session)
        sheet = _scored(editing, intent, play)
        rematch = rematch_after_correction(editing.session, game, sheet) if game.rematch_id and sheet.finished else None
    # A tournament hears of a game's first round and of its result, but of no round in between.
    has_result = sheet.finished or game.sheet.finished
    is_news = has_result or not game.sheet.rounds
    with turn_in(game.tournament_id) if game.tournament_id and is_news else nullcontext():
        settling = None
        if game.tournament_id and has_result:
            with database.reading() as session:
                if editing.plan_stamp is None:
                    editing.plan_stamp = plan_stamp(session, game.circle_id)
                settling = plan_for_result(session, game.tournament_id, game.id, sheet)
        with database.writing() as session:
            return _write(session, _Plan(editing, sheet, rematch, settling), token), bool(editing.respelled)


def _scored(editing: Editing, intent: Intent, play: Play) -> Sheet:
    """Score the change now, so that no scoring happens while the lock is held."""
    game, change = editing.saved, intent(editing)
    sheet = play(game.sheet, change)
    if sheet.own_title != game.sheet.own_title and isinstance(change, SetRules):
        check_visible(sheet.own_title, "rules.title")
    if game.tournament_id and _as_drawn(sheet) != _as_drawn(game.sheet):
        raise Conflict(TournamentProblem.SET_BY_THE_DRAW)
    return sheet


def _as_drawn(sheet: Sheet) -> object:
    """What a tournament's table may not change by itself."""
    return sheet.best_of, {side.id: {seat.player for seat in side.seats} for side in sheet.sides}


def _write(session: Session, plan: _Plan, token: str | None) -> SavedGame:
    editing, game = plan.editing, plan.editing.saved
    row = _lock_as_planned(session, plan)
    editing.naming.write(session)
    for player, name in editing.respelled.items():
        respell_player(session, game.circle_id, player, name)
    summary_before = row.summary
    named = replace(game, names={**game.names, **editing.naming.names, **editing.respelled})
    changed = append_to_game(session, row, named, plan.sheet, token=token)
    if plan.rematch:
        again, sheet = plan.rematch
        append_to_game(session, game_row(session, again.id), again, sheet, token_prefix=FOLLOWS)
    if plan.settling:
        plan.settling.write(session)
        # The table may have gained or lost its next game.
        return remember(replace(changed, stamp=row.stamp, rematch_id=row.rematch_id))
    if row.tournament_id:
        note_play(session, row, summary_before)
    return changed


def _lock_as_planned(session: Session, plan: _Plan) -> GameRow:
    """Lock the circle and give the game's row, or raise `Overtaken` if anything that the plan read has changed."""
    game = plan.editing.saved
    lock_circle(session, game.circle_id, only_scoring=True)
    row = session.get(GameRow, game.id)
    if row is None or row.deleted_at or row.stamp != game.stamp:
        raise Overtaken
    if plan.editing.plan_stamp is not None and plan.editing.plan_stamp != plan_stamp(session, game.circle_id):
        raise Overtaken
    if plan.rematch:
        check_stamps(session, {plan.rematch[0].id: plan.rematch[0].stamp})
    if plan.settling:
        plan.settling.check(session)
    if not plan.only_scores:
        lock_circle(session, game.circle_id)
    return row
