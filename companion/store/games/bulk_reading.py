"""Reads many games of a circle, a few at a time, without filling the cache that games in play rely on."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Text, cast
from sqlalchemy.orm import Mapped
from sqlmodel import Session, col, func, or_, select

from companion.store.circles.players import current_players
from companion.store.database.connections import Database
from companion.store.database.tables import ChangeRow, GameRow, PlayerRow, VersionRow
from companion.store.games.loading import SavedGame, fold_version
from companion.store.games.shapes import stored_players
from companion.store.log.storage import GAME_LOG, StoredGame
from companion.store.log.versions import SHOWN_AT_ONCE

_AT_A_TIME = 100
_CHANGES_AT_A_TIME = 2000
#: About as many letters as one change takes in a version that does not count.
_A_CHANGE = 300
_SITTING_DOWN = ("start", "seats", "dealer", "side_forfeit", "side_forfeit_lifted")


def is_untouched(game: StoredGame) -> bool:
    """Whether the game is one of the `untouched_games`."""
    return bool(game.row.tournament_id) and all(body["kind"] in _SITTING_DOWN for body in game.counted.bodies)


def untouched_games(session: Session, circle_id: str, also: Collection[str] = ()) -> set[str]:
    """The ids of the games at tournaments' tables in which people have only sat down.

    Exports leave them out, since each copy starts its own. `also` are games that are about to be at a table.
    """
    played = select(ChangeRow.id).where(
        ChangeRow.game_id == GameRow.id, col(ChangeRow.body)["kind"].as_string().not_in(_SITTING_DOWN)
    )
    at_a_table = col(GameRow.tournament_id).is_not(None) | col(GameRow.id).in_(also)
    query = select(GameRow.id).where(GameRow.circle_id == circle_id, at_a_table, ~col(GameRow.finished))
    return set(session.exec(query.where(~played.exists())))


def any_game_has(session: Session, ids: Sequence[str], texts: Collection[str], sides: int) -> bool:
    """Whether any of these games has at least so many sides or, in any version, one of `texts` in its JSON."""

    def has_text(stored: Mapped[Any]) -> ColumnElement[bool]:
        return or_(*(cast(stored, Text).contains(text, autoescape=True) for text in texts))

    counted = select(ChangeRow.id).where(ChangeRow.game_id == GameRow.id, has_text(col(ChangeRow.body)))
    rivals = select(VersionRow.tip).where(VersionRow.game_id == GameRow.id, has_text(col(VersionRow.changes)))
    last_side = col(GameRow.summary)["sides", sides - 1, "id"].as_string()
    query = select(GameRow.id).where(last_side.is_not(None) | counted.exists() | rivals.exists()).limit(1)
    return any(session.exec(query.where(col(GameRow.id).in_(some))).first() for some in in_parts(ids))


def players_of(session: Session, circle_id: str) -> list[PlayerRow]:
    """Every player of the circle, merged or not, in order of id."""
    return sorted(session.exec(select(PlayerRow).where(PlayerRow.circle_id == circle_id)), key=lambda row: row.id)


def game_ids(session: Session, circle_id: str, *conditions: ColumnElement[bool]) -> list[str]:
    """The ids of the circle's games that meet the conditions, oldest first."""
    query = select(GameRow.started_at, GameRow.origin, GameRow.id).where(GameRow.circle_id == circle_id, *conditions)
    return [game_id for _, _, game_id in sorted(session.exec(query))]


def in_parts(ids: Sequence[str]) -> Iterator[Sequence[str]]:
    """Split ids into parts that are short enough for one query."""
    return (ids[at : at + _AT_A_TIME] for at in range(0, len(ids), _AT_A_TIME))


def games_in_parts(database: Database, ids: Sequence[str]) -> Iterator[Sequence[str]]:
    """Split games' ids as `small_parts` does, holding no connection while the caller works on a part."""
    for some in in_parts(ids):
        with database.reading() as session:
            parts = list(small_parts(session, some))
        yield from parts


def small_parts(session: Session, ids: Sequence[str]) -> Iterator[Sequence[str]]:
    """Split games' ids into parts with few enough changes to read at once: a long game takes megabytes."""
    others = select(func.coalesce(func.sum(func.length(cast(col(VersionRow.changes), Text))), 0))
    size_of = col(GameRow.version) + others.where(VersionRow.game_id == GameRow.id).scalar_subquery() // _A_CHANGE
    for some in in_parts(ids):
        sizes = dict(session.exec(select(GameRow.id, size_of).where(col(GameRow.id).in_(some))).all())
        first = changes = 0
        for at, game_id in enumerate(some):
            changes += (size := sizes.get(game_id, 0))
            if changes > _CHANGES_AT_A_TIME and at > first:
                yield some[first:at]
                first, changes = at, size
        yield some[first:]


def saved_games(database: Database, circle_id: str, ids: Sequence[str]) -> Iterator[SavedGame]:
    """Load these games one after another. No connection is held between parts, so a slow download ties up none."""
    for part in games_in_parts(database, ids):
        with database.reading() as session:
            games = GAME_LOG.read(session, part)
            players = current_players(
                session, circle_id, {p for game in games for p in stored_players(game.counted.bodies)}
            )
        for game in games:
            named = {each: players[each] for each in stored_players(game.counted.bodies)}
            yield fold_version(game.row, game.counted, named)


def saved_versions(session: Session, game_id: str) -> list[SavedGame]:
    """Load the game as each of its first `SHOWN_AT_ONCE` versions reads. The version that counts comes first."""
    [game] = GAME_LOG.read(session, [game_id])
    saved = []
    for each in game.versions[:SHOWN_AT_ONCE]:
        players = current_players(session, game.row.circle_id, set(stored_players(each.bodies)))
        saved.append(fold_version(game.row, each, players))
    return saved
