"""What a copy of a circle holds, as a set of short names that two copies can compare."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from zlib import crc32

from sqlmodel import Session, and_, col, select

from companion.store.circles.locking import circle_stamp
from companion.store.database.connections import Database
from companion.store.database.ids import short_hash
from companion.store.database.tables import (
    ChangeRow,
    CircleChangeRow,
    GameRow,
    PlayerRow,
    TournamentChangeRow,
    TournamentRow,
    VersionRow,
)
from companion.store.games.bulk_reading import in_parts, untouched_games
from companion.store.games.merging import held_games
from companion.store.tournaments.entrants import stored_tournaments

#: Copies compare a digest of each bucket of items, and list only the buckets that differ.
BUCKETS = 64

#: `game:ORIGIN:TIP` or `tournament:ORIGIN:TIP` for each version of one, `log:ID` or `player:ID`.
Item = str


def holdings(database: Database, circle_id: str) -> frozenset[Item]:
    with database.reading() as session:
        stamp = circle_stamp(session, circle_id)
    return _holdings(database, circle_id, stamp)


@lru_cache(8)
def _holdings(database: Database, circle_id: str, _stamp: str) -> frozenset[Item]:
    is_last = and_(ChangeRow.game_id == GameRow.id, ChangeRow.version == GameRow.version)
    counted = select(GameRow.origin, ChangeRow.id).join(ChangeRow, is_last)
    others = select(GameRow.origin, VersionRow.tip).join(VersionRow)
    with database.reading() as session:
        untouched = untouched_games(session, circle_id)
        games = [
            f"game:{origin}:{tip}"
            for versions in (counted, others)
            for origin, tip in session.exec(
                versions.where(GameRow.circle_id == circle_id, col(GameRow.id).not_in(untouched))
            )
        ]
        games += _tournaments(session, circle_id)
        log = session.exec(select(CircleChangeRow.id).where(CircleChangeRow.circle_id == circle_id)).all()
        players = session.exec(select(PlayerRow.id).where(PlayerRow.circle_id == circle_id)).all()
    return frozenset([*games, *(f"log:{each}" for each in log), *(f"player:{each}" for each in players)])


def _tournaments(session: Session, circle_id: str) -> list[Item]:
    change = TournamentChangeRow
    is_last = and_(change.tournament_id == TournamentRow.id, change.version == TournamentRow.version)
    query = select(TournamentRow.origin, change.id, TournamentRow.others).join(change, is_last)
    return [
        f"tournament:{origin}:{tip}"
        for origin, counted, others in session.exec(query.where(TournamentRow.circle_id == circle_id))
        for tip in (counted, *(each["change_ids"][-1] for each in others))
    ]


def ids_of(kind: str, items: Iterable[Item]) -> set[str]:
    return {item.split(":")[1] for item in items if item.startswith(f"{kind}:")}


def subject_of(item: Item) -> str:
    """The item without its tip, such as `game:ORIGIN`. All versions of a game or a tournament have one subject."""
    return ":".join(item.split(":")[:2])


def bucket_of(item: Item) -> int:
    """A game stays in its bucket as it is played."""
    return crc32(subject_of(item).encode()) % BUCKETS


def in_buckets(items: Iterable[Item]) -> list[list[Item]]:
    buckets = defaultdict(list)
    for item in sorted(items):
        buckets[bucket_of(item)].append(item)
    return [buckets[at] for at in range(BUCKETS)]


@lru_cache(8)
def digests(items: frozenset[Item]) -> tuple[str, ...]:
    return tuple(short_hash(" ".join(bucket), 12) for bucket in in_buckets(items))


def lacking(database: Database, circle_id: str, theirs: frozenset[Item]) -> frozenset[Item]:
    """Their items that this copy has not, leaving out games and tournaments that have merely gone further here."""
    ours = holdings(database, circle_id)
    if not (missing := set(theirs - ours)):
        return frozenset()
    for origins in in_parts(sorted(ids_of("game", missing) & ids_of("game", ours))):
        with database.reading() as session:
            for origin, game in held_games(session, circle_id, origins).items():
                missing -= {f"game:{origin}:{each}" for version in game.versions for each in version.change_ids}
    if in_both := ids_of("tournament", missing) & ids_of("tournament", ours):
        with database.reading() as session:
            for held in stored_tournaments(session, circle_id, col(TournamentRow.origin).in_(in_both)):
                missing -= {
                    f"tournament:{held.row.origin}:{each}" for version in held.versions for each in version.change_ids
                }
    return frozenset(missing)
