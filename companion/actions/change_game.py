"""Makes one change to a game, with all that follows for its players, its rematch and its tournament.

The change is scored first and only written under the lock, so that other tables are not held up.
"""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import NamedTuple

from sqlmodel import Session

from companion.actions.players import renumber, respell_player
from companion.rules.problems import Conflict
from companion.rules.sheet.changes import AddRound, Change, CorrectRound, End, Penalty, SetRules
from companion.rules.sheet.play import play
from companion.rules.sheet.sheet import Sheet
from companion.rules.tournament.problems import TournamentProblem
from companion.store.circles.links import Role
from companion.store.circles.locking import lock_circle, plan_stamp
from companion.store.circles.players import check_visible
from companion.store.database.connections import Database
from companion.store.database.tables import GameRow
from companion.store.games.access import Access, access_to
from companion.store.games.edits import Editing, Intent
from companion.store.games.loading import SavedGame, latest_game, remember
from companion.store.games.rematches import rematch_after_correction, write_rematch_after_correction
from companion.store.games.writing import append_to_game, retry_with_latest
from companion.store.log.planning import turn_in
from companion.store.log.stamps import check_stamps
from companion.store.problems import Forbidden, Overtaken, StoreProblem
from companion.store.tournaments.settling import Settling, note_ordinary_play, note_play, plan_for_result

Play = Callable[[Sheet, Change], Sheet]


@dataclass(frozen=True)
class _ScoredChange:
    """A change that has been scored, with all that follows from it."""

    editing: Editing
    sheet: Sheet
    #: The game's untouched rematch, and the sheet that it is to have.
    rematch: tuple[SavedGame, Sheet] | None
    settling: Settling | None

    @property
    def only_scores(self) -> bool:
        """Whether the change leaves alone who sits where, and which games there are."""
        is_score = isinstance(self.sheet.changes[-1], AddRound | CorrectRound | Penalty | End)
        return is_score and not (self.settling and self.settling.changes_games)


class _Written(NamedTuple):
    game: SavedGame
    respelled_a_name: bool


def make_change(
    database: Database,
    game: SavedGame,
    intent: Intent,
    *,
    token: str | None = None,
    version: int | None = None,
    play: Play = play,
    keys: Sequence[str] | None = None,
) -> tuple[SavedGame, bool]:
    """Append one change to a game. Returns the game, and False if `token` was seen before and nothing was added.

    With `version`, the change is refused unless the game has exactly that many changes. `keys` are those of a phone
    that may not be the organiser's: at a tournament's table, its right is checked again under the lock.
    """

    def attempt(read: SavedGame) -> _Written | None:
        if token in read.tokens:
            return None
        if version not in (None, read.sheet.version):
            raise Conflict(StoreProblem.STALE_VERSION, "version")
        return _score_and_write(database, read, intent, play, token, keys)

    written = retry_with_latest(database, game, attempt)
    if written is None:
        return latest_game(database, game), False
    # This is outside the retries, so that its failure cannot make the change a second time.
    if written.respelled_a_name:
        renumber(database, game.circle_id)
    return written.game, True


def _score_and_write(
    database: Database, game: SavedGame, intent: Intent, play: Play, token: str | None, keys: Sequence[str] | None
) -> _Written:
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
            changed = _write(session, _ScoredChange(editing, sheet, rematch, settling), token, keys)
    return _Written(changed, bool(editing.respelled))


def _scored(editing: Editing, intent: Intent, play: Play) -> Sheet:
    """Score the change now, so that no scoring happens while the lock is held."""
    game, change = editing.saved, intent(editing)
    sheet = play(game.sheet, change)
    if sheet.own_title != game.sheet.own_title and isinstance(change, SetRules):
        check_visible(sheet.own_title, "rules.title")
    if game.tournament_id and as_drawn(sheet) != as_drawn(game.sheet):
        raise Conflict(TournamentProblem.SET_BY_THE_DRAW)
    return sheet


def as_drawn(sheet: Sheet) -> object:
    """What a tournament's table may not change by itself."""
    return sheet.best_of, sheet.forfeits, {side.id: {seat.player for seat in side.seats} for side in sheet.sides}


def _check_right(access: Access, change: _ScoredChange) -> None:
    """Refuse a table's phone once its round is closed, and refuse it any change to a name."""
    teams = [{side.id: side.name for side in sheet.sides} for sheet in (change.editing.sheet, change.sheet)]
    renames = bool(change.editing.respelled) or teams[0] != teams[1]
    if not access.role.includes(Role.CIRCLE if renames else Role.SCORE):
        raise Forbidden(is_closed=access.is_closed)


def _write(session: Session, change: _ScoredChange, token: str | None, keys: Sequence[str] | None) -> SavedGame:
    editing, game = change.editing, change.editing.saved
    lock_circle(session, game.circle_id, only_scoring=change.only_scores, planned_at=editing.plan_stamp)
    row = session.get(GameRow, game.id)
    if row is None or row.deleted_at or row.stamp != game.stamp:
        raise Overtaken
    if row.tournament_id and keys is not None:
        _check_right(access_to(session.connection(), game.id, keys), change)
    if change.settling:
        change.settling.check(session)
    if change.rematch:
        check_stamps(session, {change.rematch[0].id: change.rematch[0].stamp})

    if not row.tournament_id:
        note_ordinary_play(session, row)
    editing.naming.write(session)
    for player, name in editing.respelled.items():
        respell_player(session, game.circle_id, player, name)
    summary_before = row.summary
    named = replace(game, names={**game.names, **editing.naming.names, **editing.respelled})
    changed = append_to_game(session, row, named, change.sheet, token)
    if change.rematch:
        write_rematch_after_correction(session, *change.rematch)
    if change.settling:
        change.settling.write(session)
        # The table may have gained or lost its next game.
        return remember(replace(changed, stamp=row.stamp, rematch_id=row.rematch_id))
    if row.tournament_id:
        note_play(session, row, summary_before)
    return changed
