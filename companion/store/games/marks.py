"""Reads and writes a game's marks. A mark gives the game a new stamp, so that phones hear of it, but is no change."""

from dataclasses import replace
from enum import StrEnum, auto

from sqlmodel import Session, col, func, select

from companion.rules.problems import Conflict, Impossible
from companion.rules.sheet.game import GameProblem
from companion.rules.sheet.marks import Mark, deal_in_play, is_spare
from companion.rules.sheet.play import MOST_CHANGES
from companion.store.circles.locking import lock_circle
from companion.store.database.connections import Database
from companion.store.database.ids import new_id
from companion.store.database.tables import MarkRow
from companion.store.games.loading import SavedGame, game_row, remember
from companion.store.games.writing import retry_with_latest
from companion.store.log.stamps import check_stamps


class Action(StrEnum):
    """What a phone asks to have done with a mark."""

    ADD = auto()
    WITHDRAW = auto()
    MOVE = auto()
    #: Withdraw it unless a saved round needs it. Two phones that entered the same round may each have marked it.
    RELEASE = auto()


def marks_of(session: Session, game_id: str) -> tuple[Mark, ...]:
    """The game's marks in the order in which they arrived, including the withdrawn ones."""
    rows = session.exec(select(MarkRow).where(MarkRow.game_id == game_id).order_by(col(MarkRow.position)))
    return tuple(Mark(row.token, row.deal, row.side, row.withdrawn, row.late) for row in rows)


def write_mark(database: Database, game: SavedGame, action: Action, mark: Mark) -> None:
    """Add, withdraw or move a mark. Requests may repeat or cross: a mark is made once, and stays withdrawn."""

    def attempt(read: SavedGame) -> None:
        with database.writing() as session:
            lock_circle(session, game.circle_id, only_scoring=True)
            check_stamps(session, {game.id: read.stamp})
            _write(session, read, action, mark)

    retry_with_latest(database, game, attempt)


def _write(session: Session, game: SavedGame, action: Action, mark: Mark) -> None:
    if mark.side not in game.sheet.side_ids:
        raise Impossible(GameProblem.NOT_IN_PLAY, "side", side=mark.side)
    late = mark.deal < deal_in_play(game.sheet)
    row = session.get(MarkRow, (game.id, mark.token))
    if row is None:
        count = session.exec(select(func.count()).select_from(MarkRow).where(MarkRow.game_id == game.id)).one()
        if count >= MOST_CHANGES:
            raise Conflict(GameProblem.TOO_MANY_CHANGES, most=MOST_CHANGES)
        row = MarkRow(game_id=game.id, token=mark.token, position=count, deal=mark.deal, side=mark.side, late=late)
        session.add(row)
    elif action is Action.ADD or row.withdrawn:
        return
    if action is Action.MOVE:
        row.deal, row.late = mark.deal, late
    if action is Action.RELEASE:
        row.withdrawn = is_spare(game.sheet, marks_of(session, game.id), replace(mark, deal=row.deal))
    else:
        row.withdrawn = action is Action.WITHDRAW
    stamp = game_row(session, game.id).stamp = new_id()
    remember(replace(game, stamp=stamp))
