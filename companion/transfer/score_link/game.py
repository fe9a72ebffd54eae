"""Packs a game for a link, with the games that it is a rematch of, and turns a link back into an export of them."""

import json
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from sqlmodel import Session

from companion.rules.problems import Impossible
from companion.store.circles.export_1 import UnloggedGame, derived_log
from companion.store.circles.players import current_players
from companion.store.database.tables import GameRow
from companion.store.games.shapes import stored_players
from companion.store.log.storage import GAME_LOG
from companion.store.log.versions import LogVersion
from companion.transfer.archive.format import APP
from companion.transfer.archive.unpacking import Archive, Replayer, open_archive, unpack
from companion.transfer.problems import LinkProblem
from companion.transfer.score_link.fragment import read_fragment
from companion.transfer.score_link.packing import pack_plain, pack_tight, unpack_plain, unpack_tight

#: A link always names format 2, the first with ids. Later formats only add to it, so an older app refuses a link only
#: if its game holds something that the app does not know.
_EXPORT_FORMAT = 2


class LinkedGame(NamedTuple):
    """The game in a link, which has passed an import's checks."""

    #: It holds the game, after any earlier games of its match.
    archive: Archive
    origin: str
    #: The id of its last change.
    tip: str


def pack_game(session: Session, row: GameRow, shown: object, earlier: Sequence[GameRow] = ()) -> bytes:
    """Pack what the page is to show, and after it the game, its players' names and the `earlier` games of its series.

    Nothing else of the circle goes in: no rival version, no later game and no entry of the circle's log.
    """
    *before, version = versions = [GAME_LOG.counted(session, each) for each in (*earlier, row)]
    seated = list(dict.fromkeys(player for each in versions for player in stored_players(each.bodies)))
    players = current_players(session, row.circle_id, seated)
    names = [{"id": player, "name": players[player].name} for player in seated]
    series = [[each.origin, _changes(played)] for each, played in zip(earlier, before, strict=True)]
    plain = pack_plain(shown)
    game = [_EXPORT_FORMAT, row.origin, row.game, row.simulated, _changes(version), names, *series]
    return plain + pack_tight(game, plain)


def _changes(version: LogVersion) -> list[dict[str, object]]:
    """List a game's changes, each with the seconds since the one before."""
    waits = [now - before for before, now in pairwise([0, *(int(at.timestamp()) for at in version.times)])]
    return [
        {"id": change_id, "at": wait, **body}
        for change_id, wait, body in zip(version.change_ids, waits, version.bodies, strict=True)
    ]


def open_link(fragment: str) -> LinkedGame:
    """Read the games in a fragment and check them as an export is checked. What the page showed is passed over.

    The export's log only makes each game the rematch of the one before, so it can rename, merge or delete nothing.
    """
    archive = open_archive(_as_export(read_fragment(fragment)))
    replayer, games = Replayer(archive), [unpack(archive, at) for at in range(len(archive.games))]
    for at, filed in enumerate(games):
        replayer.replay(filed, at)
    rematched = [UnloggedGame(first.origin, 0, "", None, again.origin) for first, again in pairwise(games)]
    archive = replace(archive, log=derived_log("", [], rematched))
    return LinkedGame(archive, games[-1].origin, games[-1].versions[0].tip)


def _as_export(data: bytes) -> bytes:
    """Write the packed games as an export, oldest first."""
    try:
        _shown, size = unpack_plain(data)
        number, origin, name, simulated, changes, players, *earlier = unpack_tight(data[size:], data[:size])
        games = [
            {"id": its_origin, "game": name, "simulated": simulated, "changes": _dated(its_changes, place)}
            for place, (its_origin, its_changes) in enumerate([*earlier, (origin, changes)])
        ]
    except (ValueError, TypeError, KeyError, OverflowError, OSError) as error:
        raise Impossible(LinkProblem.DAMAGED, "link") from error
    for game in games[1:]:
        game["series"] = games[0]["id"]
    return json.dumps({"app": APP, "format": number, "games": games, "log": [], "players": players}).encode()


def _dated(changes: Sequence[dict[str, Any]], place: int) -> list[dict[str, Any]]:
    """Give each change its time. `place` is the number of games before this one in the link."""
    # A series is ordered by time, and a link has whole seconds. A rematch goes at the very end of its second, so that
    # it follows a game of that second whose exact time this copy has.
    fraction = timedelta(milliseconds=999, microseconds=place) if place else timedelta()
    seconds = accumulate(change["at"] for change in changes)
    times = (datetime.fromtimestamp(at, UTC) + fraction for at in seconds)
    return [{**change, "at": at.isoformat()} for change, at in zip(changes, times, strict=True)]
