"""One exchange between a phone and a server. The server remembers nothing of it, and any of it can be sent again."""

import re
from collections.abc import Collection
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from companion.store.circles.circles import circle_name
from companion.store.database.connections import Database
from companion.store.records.contents import contents
from companion.transfer.archive.importing import ExportImport
from companion.transfer.archive.unpacking import open_archive
from companion.transfer.sync.batches import file_of, wanted_next
from companion.transfer.sync.holdings import BUCKETS, Item, bucket_of, digests, holdings, in_buckets

_Item = Annotated[str, StringConstraints(pattern=r"^[a-z]{1,20}(:[A-Za-z0-9_-]{1,64}){1,2}$")]
_FILE = re.compile(rb'"file"\s*:\s*"(?:[^"\\]++|\\.)*+"')


class Offer(BaseModel):
    model_config = ConfigDict(strict=True, defer_build=True)

    digests: list[str] = Field(default=[], max_length=BUCKETS, description="Of what the server is thought to hold.")
    want: list[_Item] = Field(default=[], fail_fast=True, description="Items that the server has listed.")
    file: str | None = Field(default=None, description="An export of what the server lacks.")


class Introduction(BaseModel):
    model_config = ConfigDict(strict=True, defer_build=True)

    id: str
    name: str = Field(description="Empty if it has none.")
    players: list[str]
    games: int


class Reply(BaseModel):
    model_config = ConfigDict(strict=True, defer_build=True)

    buckets: dict[int, list[_Item]] = Field(description="All the items of each bucket whose digest was wrong.")
    file: str | None = Field(description="An export of what was wanted, or of a part of it.")
    circle: Introduction | None = Field(default=None, description="What the key opens, if no digests were sent.")


def values_beside_file(body: bytes) -> int:
    """Count at most how many JSON values an offer has beside its file. Parsed, each can take 100 times its size."""
    return sum(map(_FILE.sub(b"", body, count=1).count, b",[{"))


def fetching(known: frozenset[Item], wanted: Collection[Item]) -> Offer:
    """Make the offer that asks for news and for the first `wanted` items. `known` is what the server last held."""
    return Offer(digests=list(digests(known)), want=wanted_next(wanted))


def sending(database: Database, circle_id: str, known: frozenset[Item], unsent: Collection[Item]) -> Offer:
    """Make the offer that carries the first of the `unsent` items."""
    return Offer(digests=list(digests(known)), file=file_of(database, circle_id, unsent))


def answer(database: Database, circle_id: str, offered: Offer) -> Reply:
    """Answer an offer on the server: merge its file, and reply with the buckets that differ and the wanted items."""
    _merge(database, circle_id, offered.file)
    held = holdings(database, circle_id)
    wrong = [at for at, digest in enumerate(digests(held)) if offered.digests[at : at + 1] != [digest]]
    buckets = in_buckets(held) if wrong else []
    file = file_of(database, circle_id, offered.want) if offered.want else None
    circle = None if offered.digests else _introduce(database, circle_id)
    return Reply(buckets={at: buckets[at] for at in wrong}, file=file, circle=circle)


def _introduce(database: Database, circle_id: str) -> Introduction:
    with database.reading() as session:
        held, name = contents(session, circle_id), circle_name(session, circle_id)
    return Introduction(id=circle_id, name=name or "", players=held.players, games=held.games)


def take(database: Database, circle_id: str, reply: Reply) -> None:
    """Merge what the server has sent into the phone's circle."""
    _merge(database, circle_id, reply.file)


def now_known(known: frozenset[Item], reply: Reply) -> frozenset[Item]:
    """What the server holds, going by what it held before and by the buckets that it has listed anew."""
    if not reply.buckets:
        return known
    still = (item for item in known if bucket_of(item) not in reply.buckets)
    return frozenset(still).union(*reply.buckets.values())


def _merge(database: Database, circle_id: str, file: str | None) -> None:
    if file is not None:
        ExportImport(database, circle_id, open_archive(file.encode()), is_one_of_many=True).finish()
