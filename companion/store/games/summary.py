"""Writes what lists and statistics read instead of a game's changes: its summary, and who appears in it."""

from collections.abc import Iterator, Mapping
from typing import Any

from sqlalchemy import Connection, bindparam
from sqlmodel import Session, col, delete, insert

from companion.rules.sheet.changes import Join, Reseat, Start
from companion.rules.sheet.sheet import Sheet
from companion.rules.sheet.tallies import tallies
from companion.rules.table import order_of_play
from companion.store.circles.players import name_key
from companion.store.database.derived_tables import AppearanceRow, CheckpointRow
from companion.store.database.tables import GameRow
from companion.store.games.kinds import GameKind
from companion.store.log.stamps import restamp_games_where

Summary = dict[str, Any]


def summarise(sheet: Sheet) -> Summary:
    """Sum a sheet up for lists and statistics. A reader must look its player ids up, since they may be merged later."""
    places, winners, never_dealt = sheet.places, sheet.winners, sheet.never_dealt
    # Statistics count finished games only, so a round in mid-game does not pay for them.
    counts = tallies(sheet) if sheet.finished else {}
    seated = {seat.player for seat in order_of_play(sheet.sides)}
    return (
        {
            "rounds": len(sheet.counted_rounds),
            "rules": sheet.rules.values(),
            "best_of": sheet.best_of,
            "sides": [
                {
                    "id": side.id,
                    "name": side.name,
                    "seats": len(side.seats),
                    "players": [seat.player for seat in side.seats if seat.is_named],
                    "total": sheet.totals[side.id],
                    "place": places[side.id],
                    "won": side.id in winners,
                    "took_part": side.id not in never_dealt,
                    "tallies": counts.get(side.id, {}),
                }
                for side in sheet.sides
            ],
            "unseated": sorted(set(_everyone_named(sheet)) - seated),
        }
        | ({} if sheet.own_title is None else {"title": sheet.own_title, "title_key": name_key(sheet.own_title)})
        | ({"forfeits": sorted(sheet.forfeits)} if sheet.forfeits else {})
        | ({"penalties": len(sheet.fines)} if sheet.fines else {})
    )


def write_summary(session: Session, row: GameRow, sheet: Sheet) -> None:
    """Store the game's summary and appearances, and drop the statistics that the change has outdated.

    The circle must be locked. A round in mid-game costs no statement beyond the update of its game.
    """
    before, was_finished = row.summary, row.finished
    row.summary, row.finished = summarise(sheet), sheet.finished
    session.add(row)
    if row.finished != was_finished or (row.finished and row.summary != before):
        forget_since(session, row)
    if row.summary != before:
        restamp_rematches(session, row)
    if not before or _appearances(before) != _appearances(row.summary):
        session.flush()
        if before:
            session.exec(delete(AppearanceRow).where(col(AppearanceRow.game_id) == row.id))
        add_appearances(session.connection(), row.circle_id, row.id, row.summary)


def discard_summary(session: Session, row: GameRow) -> None:
    """Drop a game's summary and appearances, so that `write_summary` makes both afresh and trusts neither."""
    row.summary = {}
    session.exec(delete(AppearanceRow).where(col(AppearanceRow.game_id) == row.id))


def restamp_rematches(session: Session, row: GameRow) -> None:
    """Give the later games of the series new stamps, since their tally of games won counts this one."""
    if row.rematch_id:
        restamp_games_where(session, col(GameRow.series_id) == row.series_id, col(GameRow.started_at) > row.started_at)


def _everyone_named(sheet: Sheet) -> Iterator[str]:
    for change in sheet.changes:
        if isinstance(change, Start | Reseat | Join):
            sides = [change.side] if isinstance(change, Join) else change.sides
            yield from (seat.player for side in sides for seat in side.seats if seat.is_named)


def _appearances(summary: Mapping[str, Any]) -> dict[str, bool]:
    seated = {player: True for side in summary["sides"] for player in side["players"]}
    return dict.fromkeys(summary["unseated"], False) | seated


def add_appearances(connection: Connection, circle_id: str, game_id: str, summary: Summary) -> None:
    """Store a row for each player whom the summary names."""
    rows = [
        {"circle_id": circle_id, "game_id": game_id, "player_id": player, "seated": seated}
        for player, seated in _appearances(summary).items()
    ]
    if rows:
        connection.execute(insert(AppearanceRow), rows)


_FORGET = delete(CheckpointRow).where(
    col(CheckpointRow.circle_id) == bindparam("circle"),
    # The checkpoints of every title go, since the change may have moved the game from one title to another.
    (col(CheckpointRow.game) == bindparam("game")) | col(CheckpointRow.game).startswith(bindparam("titled")),
    col(CheckpointRow.started_at) >= bindparam("since"),
)


def forget_since(session: Session, row: GameRow) -> None:
    """Drop the checkpoints of the statistics from this game on, since ratings depend on the order of games."""
    which = {"circle": row.circle_id, "game": row.game, "titled": GameKind(row.game, "").key, "since": row.started_at}
    session.connection().execute(_FORGET, which)


def forget_all(session: Session, circle_id: str) -> None:
    """Drop every checkpoint of the circle's statistics."""
    session.exec(delete(CheckpointRow).where(col(CheckpointRow.circle_id) == circle_id))
