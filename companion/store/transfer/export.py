"""A whole circle as one JSON file. It holds no key, and the same circle always gives the same bytes."""

import json
from collections.abc import Iterator, Mapping
from datetime import datetime

from sqlmodel import select

from companion.store.database import Database
from companion.store.tables import GameRow
from companion.store.transfer.format import APP, FORMAT
from companion.store.transfer.reading import StoredGame, game_ids, in_parts, players_of, stored_games


def export_circle(database: Database, circle_id: str) -> Iterator[bytes]:
    """The file in pieces, with one game a line."""
    with database.reading() as session:
        ids = game_ids(session, circle_id)
        origins = dict(session.exec(select(GameRow.id, GameRow.origin).where(GameRow.circle_id == circle_id)).all())
    yield f'{{"app":"{APP}","format":{FORMAT},"games":['.encode()
    comma = ""
    for part in in_parts(ids):
        with database.reading() as session:
            games = stored_games(session, part)
        if games:
            yield (comma + ",".join(_line(_game(game, origins)) for game in games)).encode()
            comma = ","
    # Players come last, so that someone who joins a game during the export is among them.
    with database.reading() as session:
        rows = players_of(session, circle_id)
    players = (_line({"id": row.id, "name": row.name, "merged_into": row.merged_into}) for row in rows)
    yield f'\n],"players":[{",".join(players)}\n]}}\n'.encode()


def _game(game: StoredGame, origins: Mapping[str, str]) -> dict[str, object]:
    row = game.row
    return {
        "id": row.origin,
        "game": row.game,
        "series": origins.get(row.series_id, row.origin),
        "rematch": origins.get(row.rematch_id or ""),
        "simulated": row.simulated,
        "deleted_at": row.deleted_at and _moment(row.deleted_at),
        "changes": [{"at": _moment(at), **body} for at, body in zip(game.times, game.bodies, strict=True)],
    }


def _moment(at: datetime) -> str:
    return at.isoformat().replace("+00:00", "Z")


def _line(value: object) -> str:
    return "\n" + json.dumps(value, ensure_ascii=False, separators=(",", ":"))
