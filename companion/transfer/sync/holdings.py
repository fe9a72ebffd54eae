"""Describes what a copy of a circle holds as a set of short names, the items, which two copies can compare."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from zlib import crc32

from sqlmodel import col, select

from companion.store.circles.locking import circle_stamp
from companion.store.database.connections import Database
from companion.store.database.ids import short_hash
from companion.store.database.tables import CircleChangeRow, GameRow, PlayerRow, TournamentRow
from companion.store.games.bulk_reading import in_parts, untouched_games
from companion.store.log.storage import GAME_LOG, TOURNAMENT_LOG
from companion.store.log.versions import LogVersion
from companion.store.tournaments.loading import stored_tournaments

#: Copies compare a digest of each bucket of items, and list only the buckets that differ.
BUCKETS = 64

#: `game:ORIGIN:TIP` or `tournament:ORIGIN:TIP` for each version of one, `log:ID` or `player:ID`.
Item = str


def holdings(database: Database, circle_id: str) -> frozenset[Item]:
    """Every item that the circle holds. The set is cached until the circle's stamp changes."""
    with database.reading() as session:
        stamp = circle_stamp(session, circle_id)
    return _holdings(database, circle_id, stamp)


@lru_cache(8)
def _holdings(database: Database, circle_id: str, _stamp: str) -> frozenset[Item]:
    with database.reading() as session:
        games = GAME_LOG.tips(session, circle_id, col(GameRow.id).not_in(untouched_games(session, circle_id)))
        tournaments = TOURNAMENT_LOG.tips(session, circle_id)
        log = session.exec(select(CircleChangeRow.id).where(CircleChangeRow.circle_id == circle_id)).all()
        players = session.exec(select(PlayerRow.id).where(PlayerRow.circle_id == circle_id)).all()
    return frozenset().union(
        (f"game:{origin}:{tip}" for origin, tip in games),
        (f"tournament:{origin}:{tip}" for origin, tip in tournaments),
        (f"log:{each}" for each in log),
        (f"player:{each}" for each in players),
    )


def ids_of(kind: str, items: Iterable[Item]) -> set[str]:
    """The origins or ids in the items of one kind, such as `game`."""
    return {item.split(":")[1] for item in items if item.startswith(f"{kind}:")}


def subject_of(item: Item) -> str:
    """The item without its tip, such as `game:ORIGIN`. All versions of a game or a tournament have one subject."""
    return ":".join(item.split(":")[:2])


def bucket_of(item: Item) -> int:
    """The item's bucket. It goes by the subject, so a game stays in its bucket as it is played."""
    return crc32(subject_of(item).encode()) % BUCKETS


def in_buckets(items: Iterable[Item]) -> list[list[Item]]:
    """Sort the items into their buckets."""
    buckets = defaultdict(list)
    for item in sorted(items):
        buckets[bucket_of(item)].append(item)
    return [buckets[at] for at in range(BUCKETS)]


@lru_cache(8)
def digests(items: frozenset[Item]) -> tuple[str, ...]:
    """A short hash of each bucket of the items."""
    return tuple(short_hash(" ".join(bucket), 12) for bucket in in_buckets(items))


def lacking(database: Database, circle_id: str, theirs: frozenset[Item]) -> frozenset[Item]:
    """The items of another copy that this one lacks, without the games and tournaments that went further here."""
    return _lacking(database, circle_id, holdings(database, circle_id), theirs)


# One step of a sync asks several times. A tip names all the changes before it, so the two sets decide the answer.
@lru_cache(8)
def _lacking(database: Database, circle_id: str, ours: frozenset[Item], theirs: frozenset[Item]) -> frozenset[Item]:
    missing = set(theirs - ours)
    for origins in in_parts(sorted(ids_of("game", missing) & ids_of("game", ours))):
        with database.reading() as session:
            for origin, game in GAME_LOG.by_origin(session, circle_id, origins).items():
                missing -= _items_passed(f"game:{origin}", game.versions)
    if in_both := ids_of("tournament", missing) & ids_of("tournament", ours):
        with database.reading() as session:
            for held in stored_tournaments(session, circle_id, col(TournamentRow.origin).in_(in_both)):
                missing -= _items_passed(f"tournament:{held.row.origin}", held.versions)
    return frozenset(missing)


def _items_passed(subject: str, versions: Iterable[LogVersion]) -> set[Item]:
    """Every item that a game or a tournament has been at some point, one for each change."""
    return {f"{subject}:{change_id}" for version in versions for change_id in version.change_ids}
