"""Which players have sat at one table, and so cannot be the same person."""

from collections.abc import Collection, Iterator, Sequence

from sqlmodel import Session, col, func, select

from companion.rules.games import GAMES
from companion.rules.sheet.changes import Change, Join, Redo, Reseat, Start, Undo
from companion.rules.table import order_of_play
from companion.store.circles.identities import Seating
from companion.store.database.derived_tables import AppearanceRow
from companion.store.database.tables import GameRow
from companion.store.games.bulk_reading import small_parts, stored_games
from companion.store.games.shapes import decode


def seatings_in(changes: Sequence[Change]) -> Iterator[Seating]:
    """At every moment of a game. A misspelt name and the one that replaced it in its seat are never in one."""
    seated: list[Seating] = [frozenset()]
    undone: list[Seating] = []
    for change in changes:
        if isinstance(change, Undo):
            undone.append(seated.pop())
        elif isinstance(change, Redo):
            seated.append(undone.pop())
        elif isinstance(change, Start | Join | Reseat):
            stay, sides = (seated[-1], [change.side]) if isinstance(change, Join) else (frozenset(), [*change.sides])
            seated.append(stay | {seat.player for seat in order_of_play(sides) if seat.is_named})
            yield seated[-1]
        else:
            seated.append(seated[-1])


def stored_seatings(session: Session, game_ids: Sequence[str]) -> Iterator[tuple[GameRow, Seating]]:
    """Of every version of these games, since any may come to count."""
    for part in small_parts(session, game_ids):
        for game in stored_games(session, part):
            for version in game.versions:
                changes = [decode(body, GAMES[game.row.game]) for body in version.bodies]
                yield from ((game.row, seating) for seating in seatings_in(changes))


def games_with_two_of(session: Session, circle_id: str, players: Collection[str]) -> list[str]:
    game_id = col(AppearanceRow.game_id)
    theirs = select(game_id).where(AppearanceRow.circle_id == circle_id, col(AppearanceRow.player_id).in_(players))
    return list(session.exec(theirs.group_by(game_id).having(func.count() > 1)))


def games_beyond_appearances(session: Session, circle_id: str) -> list[str]:
    """Appearances tell only of the version that counts, and nothing sure of a game that is waiting to be merged."""
    unsure = (col(GameRow.other_versions) > 0) | col(GameRow.stale)
    return list(session.exec(select(GameRow.id).where(GameRow.circle_id == circle_id, unsure)))
