"""Writes a circle as one JSON file. The file holds no key, and the same circle always gives the same bytes."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col, select

from companion.store.circles.circles import circle_name
from companion.store.circles.log import CircleChange, read_log
from companion.store.database.connections import Database
from companion.store.database.tables import GameRow, TournamentRow
from companion.store.games.bulk_reading import any_game_has, game_ids, games_in_parts, players_of, untouched_games
from companion.store.games.shapes import stored_players
from companion.store.log.change_ids import targets_of
from companion.store.log.storage import GAME_LOG, StoredGame
from companion.store.log.versions import LogVersion
from companion.store.tournaments.entrants import entered_together
from companion.store.tournaments.loading import stored_tournaments
from companion.transfer.archive.format import (
    APP,
    FORMAT,
    MOST_SIDES_IN_FORMAT_2,
    SIGNS_OF_FORMAT_3,
    log_needs_format_3,
    needs_format_3,
)


@dataclass(frozen=True)
class Selection:
    """A part of a circle. The file also gets the players that this part names."""

    origins: Collection[str]
    log: Collection[str]
    players: Collection[str]
    tournaments: Collection[str] = ()


def export_circle(database: Database, circle_id: str, only: Selection | None = None) -> Iterator[bytes]:
    """Yield the circle's export in pieces, with one game a line."""
    with database.reading() as session:
        # The log is read first and the players last, so that whatever a change or a game names is in the file too.
        log = [change for change in read_log(session, circle_id) if only is None or change.id in only.log]
        wanted = [] if only is None else [col(TournamentRow.origin).in_(only.tournaments)]
        # They wait as text, which takes a tenth of the memory.
        tournaments, entered, is_format_3 = [], set[str](), log_needs_format_3(log)
        for held in stored_tournaments(session, circle_id, *wanted):
            filed = {"id": held.row.origin, **_versions(held.versions, with_targets=False)}
            tournaments.append(_line(filed).encode())
            is_format_3 = is_format_3 or needs_format_3(filed)
            entered.update(*entered_together(held.versions))
        ids, untouched = game_ids(session, circle_id), untouched_games(session, circle_id)
        ids = [each for each in ids if each not in untouched]
        origins = dict(session.exec(select(GameRow.id, GameRow.origin).where(GameRow.circle_id == circle_id)).all())
        origins = {game_id: origin for game_id, origin in origins.items() if game_id not in untouched}
        ids = [each for each in ids if only is None or origins.get(each) in only.origins]
        is_format_3 = is_format_3 or any_game_has(session, ids, SIGNS_OF_FORMAT_3, sides=MOST_SIDES_IN_FORMAT_2 + 1)
        name = circle_name(session, circle_id)
    named = f'"name":{json.dumps(name, ensure_ascii=False)},' if name else ""
    yield f'{{"app":"{APP}","format":{FORMAT if is_format_3 else 2},{named}"games":['.encode()
    comma, mentioned = "", {player for change in log for player in change.players}
    for part in games_in_parts(database, ids):
        with database.reading() as session:
            games = GAME_LOG.read(session, part)
        if games:
            yield (comma + ",".join(_line(_game(game, origins)) for game in games)).encode()
            comma = ","
        mentioned.update(stored_players(body for game in games for each in game.versions for body in each.bodies))
    for at, line in enumerate(tournaments):
        yield (b"," if at else _section("tournaments", ())) + line
    mentioned |= entered
    yield _section("log", map(_circle_change, log))
    with database.reading() as session:
        rows = players_of(session, circle_id)
    if only is not None:
        mentioned.update(only.players)
        mentioned.update([row.merged_into for row in rows if row.id in mentioned and row.merged_into])
        rows = [row for row in rows if row.id in mentioned]
    yield _section(
        "players", ({"id": row.id, "name": row.own_name or row.name, "merged_into": row.merged_into} for row in rows)
    )
    yield b"\n]}\n"


def _section(name: str, items: Iterable[object]) -> bytes:
    """Close the list before this section, and write the section with its own list left open."""
    return f'\n],"{name}":[{",".join(map(_line, items))}'.encode()


def _game(game: StoredGame, origins: Mapping[str, str]) -> dict[str, object]:
    row = game.row
    return {
        "id": row.origin,
        "game": row.game,
        "series": origins.get(row.series_id, row.origin),
        "rematch": origins.get(row.rematch_id or ""),
        "simulated": row.simulated,
        "deleted_at": row.deleted_at and _moment(row.deleted_at),
        **_versions(game.versions, with_targets=True),
    }


def _versions(versions: Sequence[LogVersion], *, with_targets: bool) -> dict[str, object]:
    """In format 2 a game's undos and redos name their targets, and a tournament's do not."""
    counted, *rivals = (_changes(version, with_targets) for version in versions)
    return {"changes": counted, **({"versions": rivals} if rivals else {})}


def _changes(version: LogVersion, with_targets: bool) -> list[dict[str, object]]:
    """Each change is its stored body, after its id and its time."""
    changes = zip(version.change_ids, version.times, version.bodies, strict=True)
    filed = [{"id": change_id, "at": _moment(at), **body} for change_id, at, body in changes]
    for place, target in enumerate(targets_of(version.bodies, version.change_ids) if with_targets else ()):
        if target:
            filed[place]["target"] = target
    return filed


def _circle_change(change: CircleChange) -> dict[str, object]:
    about = {"subject": change.subject} if change.subject else {}
    at = change.at and _moment(change.at)
    return {"id": change.id, "clock": change.clock, "at": at, "kind": change.kind, **about, **change.facts}


def _moment(at: datetime) -> str:
    return at.isoformat().replace("+00:00", "Z")


def _line(value: object) -> str:
    return "\n" + json.dumps(value, ensure_ascii=False, separators=(",", ":"))
