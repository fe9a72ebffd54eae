"""Draws and checks the stamps of games. A sheet is cached under its game's stamp, and phones poll for a new one."""

from collections.abc import Mapping

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, select, update

from companion.store.database.ids import new_id
from companion.store.database.tables import GameRow
from companion.store.problems import Overtaken


def restamp_games_where(session: Session, *conditions: ColumnElement[bool]) -> None:
    """Give each game that meets the conditions a new stamp, also in the rows that the session has loaded."""
    games = update(GameRow).where(*conditions).values(stamp=col(GameRow.id) + new_id())
    session.exec(games.execution_options(synchronize_session="fetch"))


def check_stamps(session: Session, stamps: Mapping[str, str]) -> None:
    """Raise `Overtaken` unless each of these games, by id, still has this stamp. The circle must be locked."""
    query = select(GameRow.id, GameRow.stamp).where(col(GameRow.id).in_(stamps))
    if stamps and dict(session.exec(query).all()) != stamps:
        raise Overtaken
