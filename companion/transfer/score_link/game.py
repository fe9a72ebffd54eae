"""Packs one game for a link, and turns a link back into an export of that game."""

import json
from datetime import UTC, datetime
from itertools import accumulate, pairwise
from typing import NamedTuple

from sqlmodel import Session

from companion.rules.problems import Impossible
from companion.store.circles.players import current_players
from companion.store.database.tables import GameRow
from companion.store.games.shapes import stored_players
from companion.store.log.storage import GAME_LOG
from companion.transfer.archive.format import APP
from companion.transfer.archive.unpacking import Archive, Replayer, open_archive, unpack
from companion.transfer.problems import LinkProblem
from companion.transfer.score_link.fragment import read_fragment
from companion.transfer.score_link.packing import pack_plain, pack_tight, unpack_plain, unpack_tight

#: Later formats only add kinds of change. Naming the first with ids lets an older app take any game that it can read.
_EXPORT_FORMAT = 2


class LinkedGame(NamedTuple):
    """The game in a link, which has passed an import's checks."""

    archive: Archive
    origin: str
    #: The id of its last change.
    tip: str


def pack_game(session: Session, row: GameRow, shown: object) -> bytes:
    """Pack what the page is to show, and after it the version of the game that counts, with its players' names.

    Nothing else of the circle goes in: no rival version, no rematch and no entry of the circle's log.
    """
    version = GAME_LOG.counted(session, row)
    seated = list(dict.fromkeys(stored_players(version.bodies)))
    players = current_players(session, row.circle_id, seated)
    waits = [now - before for before, now in pairwise([0, *(int(at.timestamp()) for at in version.times)])]
    changes = [
        {"id": change_id, "at": wait, **body}
        for change_id, wait, body in zip(version.change_ids, waits, version.bodies, strict=True)
    ]
    names = [{"id": player, "name": players[player].name} for player in seated]
    plain = pack_plain(shown)
    return plain + pack_tight([_EXPORT_FORMAT, row.origin, row.game, row.simulated, changes, names], plain)


def open_link(fragment: str) -> LinkedGame:
    """Read the game in a fragment and check it as an export is checked. What the page showed is passed over."""
    archive = open_archive(_as_export(read_fragment(fragment)))
    filed = unpack(archive, 0)
    Replayer(archive).replay(filed, 0)
    return LinkedGame(archive, filed.origin, filed.versions[0].tip)


def _as_export(data: bytes) -> bytes:
    """Write the packed game as an export. Its log is empty, so it can rename, merge or delete nothing."""
    try:
        _shown, size = unpack_plain(data)
        number, origin, name, simulated, changes, players = unpack_tight(data[size:], data[:size])
        times = (datetime.fromtimestamp(at, UTC) for at in accumulate(change["at"] for change in changes))
        dated = [{**change, "at": at.isoformat()} for change, at in zip(changes, times, strict=True)]
    except (ValueError, TypeError, KeyError, OverflowError, OSError) as error:
        raise Impossible(LinkProblem.DAMAGED, "link") from error
    game = {"id": origin, "game": name, "simulated": simulated, "changes": dated}
    return json.dumps({"app": APP, "format": number, "games": [game], "log": [], "players": players}).encode()
