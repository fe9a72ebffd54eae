"""Which players have sat at one table, and so cannot be the same person."""

from collections.abc import Collection, Iterator, Sequence

from sqlmodel import Session, col, func, select

from companion.rules.games import GAMES
from companion.rules.sheet.changes import Change, Join, RemoveJoin, Reseat, Start, states_after
from companion.rules.table import Side, order_of_play
from companion.store.circles.identities import Together
from companion.store.database.derived_tables import AppearanceRow
from companion.store.database.tables import GameRow
from companion.store.games.bulk_reading import small_parts
from companion.store.games.shapes import decode
from companion.store.log.storage import GAME_LOG


def seatings_in(changes: Sequence[Change]) -> set[Together]:
    """Every group of players who sat in a game at one moment. A misspelt name and its replacement never did."""

    def seated_after(seated: tuple[Side, ...], change: Change) -> tuple[Side, ...]:
        match change:
            case Start() | Reseat():
                return change.sides
            case Join():
                return *seated, change.side
            case RemoveJoin():
                return tuple(side for side in seated if side.id != change.side)
        return seated

    nobody: tuple[Side, ...] = ()
    return set(map(_named, set(states_after(changes, nobody, seated_after))))


def stored_seatings(session: Session, game_ids: Sequence[str]) -> Iterator[tuple[GameRow, Together]]:
    """Yield each game with every group who sat in it together, in any version, since any may come to count."""
    for part in small_parts(session, game_ids):
        for game in GAME_LOG.read(session, part):
            for version in game.versions:
                changes = [decode(body, GAMES[game.row.game]) for body in version.bodies]
                yield from ((game.row, seating) for seating in seatings_in(changes))


def games_with_two_of(session: Session, circle_id: str, players: Collection[str]) -> list[str]:
    """The ids of the games in which at least two of these players appear."""
    game_id = col(AppearanceRow.game_id)
    theirs = select(game_id).where(AppearanceRow.circle_id == circle_id, col(AppearanceRow.player_id).in_(players))
    return list(session.exec(theirs.group_by(game_id).having(func.count() > 1)))


def games_beyond_appearances(session: Session, circle_id: str) -> list[str]:
    """The ids of the games whose appearances may miss a player: those with rival versions, and the stale ones."""
    unsure = (col(GameRow.other_versions) > 0) | col(GameRow.stale)
    return list(session.exec(select(GameRow.id).where(GameRow.circle_id == circle_id, unsure)))


def _named(sides: Sequence[Side]) -> Together:
    return frozenset(seat.player for seat in order_of_play(sides) if seat.is_named)
