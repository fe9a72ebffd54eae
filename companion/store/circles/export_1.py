"""Works out a circle's log for an export of format 1 or a database of format 0002, neither of which holds one."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from companion.store.circles.log import CircleChange, CircleChangeKind
from companion.store.database.ids import short_hash


class UnloggedGame(NamedTuple):
    """What `derived_log` needs to know about a game."""

    origin: str
    changes: int
    last_change: str
    deleted_at: datetime | None
    rematch: str | None


def derived_log(
    name: str, players: Sequence[tuple[str, str, str | None]], games: Sequence[UnloggedGame]
) -> list[CircleChange]:
    """Work out a log for a circle of database format 0005 or earlier, or of export format 1, which have none.

    Each of `players` is an id, a name, and the id that it was merged into. Two copies must derive the same entries
    without meeting, so this function can never change. Those formats do not say when a name was given, so the name from
    the copy in which more had happened counts as the later one.
    """
    progress = sum(game.changes + bool(game.deleted_at) for game in games) + sum(bool(into) for *_, into in players)
    log = [_derived(progress, CircleChangeKind.CIRCLE_NAME, "", name=name)] if name else []
    for player, called, into in players:
        log.append(_derived(progress, CircleChangeKind.PLAYER_NAME, player, name=called))
        if into:
            log.append(_derived(0, CircleChangeKind.MERGE, player, into=into))
    for game in games:
        if game.deleted_at:
            log.append(_derived(0, CircleChangeKind.DELETION, game.origin, game.deleted_at, seen=[game.last_change]))
        if game.rematch:
            log.append(_derived(0, CircleChangeKind.REMATCH, game.origin, rematch=game.rematch))
    return sorted(log)


def _derived(
    clock: int, kind: CircleChangeKind, subject: str, at: datetime | None = None, **facts: object
) -> CircleChange:
    text = json.dumps([clock, kind.value, subject, at and at.astimezone(UTC).isoformat(), facts], sort_keys=True)
    return CircleChange(clock, short_hash(text), kind, subject, at, facts)
