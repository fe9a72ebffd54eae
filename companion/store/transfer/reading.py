"""Reading a whole circle, a few games at a time, without the cache that live games rely on."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, select

from companion.rules.fold import fold
from companion.rules.games import GAMES
from companion.store.codec import Body, decode
from companion.store.database import Database
from companion.store.saved import SavedGame, saved_game, stored_players
from companion.store.tables import ChangeRow, GameRow, PlayerRow

_AT_A_TIME = 100


@dataclass(frozen=True)
class StoredGame:
    row: GameRow
    bodies: Sequence[Body]
    times: Sequence[datetime]
    tokens: Sequence[str]


def players_of(session: Session, circle_id: str) -> list[PlayerRow]:
    return sorted(session.exec(select(PlayerRow).where(PlayerRow.circle_id == circle_id)), key=lambda row: row.id)


def game_ids(session: Session, circle_id: str, *conditions: ColumnElement[bool]) -> list[str]:
    """Oldest first."""
    query = select(GameRow.started_at, GameRow.origin, GameRow.id).where(GameRow.circle_id == circle_id, *conditions)
    return [game_id for _, _, game_id in sorted(session.exec(query))]


def stored_games(session: Session, ids: Sequence[str]) -> list[StoredGame]:
    rows = {row.id: row for row in session.exec(select(GameRow).where(col(GameRow.id).in_(ids)))}
    query = select(ChangeRow.game_id, ChangeRow.body, ChangeRow.at, ChangeRow.token).where(
        col(ChangeRow.game_id).in_(rows)
    )
    changes = defaultdict(list)
    for game_id, *change in session.exec(query.order_by(col(ChangeRow.game_id), col(ChangeRow.version))):
        changes[game_id].append(change)
    # A change may land between the two queries, and a circle may be deleted.
    return [
        StoredGame(rows[each], *zip(*changes[each][: rows[each].version], strict=True))
        for each in ids
        if each in changes
    ]


def in_parts(ids: Sequence[str]) -> Iterator[Sequence[str]]:
    return (ids[at : at + _AT_A_TIME] for at in range(0, len(ids), _AT_A_TIME))


def saved_games(database: Database, circle_id: str, ids: Sequence[str]) -> Iterator[SavedGame]:
    """No connection is held while the caller works, so a slow download costs the server none."""
    for part in in_parts(ids):
        with database.reading() as session:
            games = stored_games(session, part)
            players = {row.id: row for row in players_of(session, circle_id)}
        today = {row.id: row.merged_into or row.id for row in players.values()}
        for game in games:
            sheet = fold([decode(body, GAMES[game.row.game], today.__getitem__) for body in game.bodies])
            names = {today[each]: players[today[each]].name for each in stored_players(game.bodies)}
            yield saved_game(game.row, sheet, names, game.times, game.tokens)
