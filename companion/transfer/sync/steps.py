"""What a tied phone does next. Sending and fetching are separate steps, so that one goes on when the other fails."""

import json
import re
import time
from dataclasses import dataclass, field
from enum import StrEnum, auto

from companion.store.database.connections import Database
from companion.store.database.tables import TieRow
from companion.transfer.archive.format import FORMAT, needs_format_3
from companion.transfer.problems import ExportProblem
from companion.transfer.sync.holdings import Item, holdings, lacking, subject_of
from companion.transfer.sync.ties import Trouble, known_to

#: How long a step waits after a refusal. A server counts refused keys and files against the phone's whole network.
REST_SECONDS = 60
#: The same for a server that is only busy. This is less than the time between turns, so the next turn tries again.
BUSY_SECONDS = 5
#: The refusal that is noted for an answer which the app could not have given.
NO_REASON = ""

_KINDS = {"games": "game", "tournaments": "tournament", "log": "log", "players": "player"}
_PLACE_IN_FILE = re.compile(rf"({'|'.join(_KINDS)})\.(\d{{1,6}})\b")
_TOO_LARGE = ("too_large", ExportProblem.PART_TOO_LARGE)


class Direction(StrEnum):
    SEND = auto()
    #: With nothing to fetch, this asks for news.
    FETCH = auto()


@dataclass
class SyncStep:
    """How one direction of a tie has fared."""

    #: The export that was sent last. A refusal names a game by its place in it.
    file: str | None = None
    #: Why the latest try failed as a whole. None if it did not.
    refusal: str | None = None
    #: The subjects that were refused, each with the reason. They are left out, so that the rest can sync.
    set_aside: dict[str, str] = field(default_factory=dict)
    rests_until: float = 0

    def rest(self) -> None:
        self.rests_until = time.monotonic() + REST_SECONDS

    def put_off(self, why: str) -> None:
        """Wait for the next turn, because the server is busy."""
        self.refusal, self.rests_until = why, time.monotonic() + BUSY_SECONDS

    def refuse(self, why: str, subject: str | None = None) -> None:
        """Set aside the subject that a refusal is about. If it is about no single one, the whole step rests."""
        if subject and subject not in self.set_aside:
            self.set_aside[subject] = why
        else:
            self.refusal = why
            self.rest()


@dataclass
class SyncProgress:
    """How a tie has fared since the app was launched, or since a person asked to sync."""

    steps: dict[Direction, SyncStep] = field(default_factory=lambda: {each: SyncStep() for each in Direction})
    #: What the server held at its latest reply. With this, a phone that can store nothing still sends all its games.
    heard: frozenset[Item] = frozenset()


def items_due(database: Database, tie: TieRow, direction: Direction, progress: SyncProgress) -> set[Item]:
    """The items that are still to be sent or fetched, without those that were set aside."""
    known = known_to(tie)
    if known is None:
        return set()
    if direction is Direction.SEND:
        items = holdings(database, tie.circle_id) - known - progress.heard
    else:
        items = lacking(database, tie.circle_id, known)
    return {item for item in items if subject_of(item) not in progress.steps[direction].set_aside}


def sent_first(database: Database, tie: TieRow, due: set[Item]) -> set[Item]:
    """Pick, from what is due, the games that the server has and this phone has played on. With none, pick everything.

    A server that is short of room refuses a backlog but still takes rounds, so rounds must not wait behind a backlog.
    """
    known = known_to(tie) or frozenset()
    awaited = set(map(subject_of, lacking(database, tie.circle_id, known)))
    held_there = {subject_of(item) for item in known if item.startswith("game:")}
    played_on = {item for item in due if subject_of(item) in held_there - awaited}
    return played_on or due


def directions_due(database: Database, tie: TieRow, progress: SyncProgress) -> list[Direction]:
    """The steps that are worth taking now, the more urgent first."""
    unsent, awaited = (
        set(map(subject_of, items_due(database, tie, each, progress))) for each in (Direction.SEND, Direction.FETCH)
    )
    if not unsent or tie.trouble == Trouble.LINK_REFUSED:
        due = [Direction.FETCH]
    elif unsent & awaited:
        # The server's version of a game may have all of ours in it, and then there is nothing to send.
        due = [Direction.FETCH, Direction.SEND]
    else:
        due = [Direction.SEND, Direction.FETCH]
    return [each for each in due if progress.steps[each].rests_until <= time.monotonic()]


def blamed(file: str | None, code: str, at_field: str) -> str | None:
    """Find the subject that a refusal is about.

    That is the one at the refused field, the largest in too large a file, or one that needs too new a format.
    """
    try:
        parts = json.loads(file or "")
        if place := _PLACE_IN_FILE.match(at_field):
            return f"{_KINDS[place[1]]}:{parts[place[1]][int(place[2])]['id']}"
        if code == ExportProblem.NEWER_FORMAT and parts["format"] == FORMAT:
            played = ((name, each) for name in ("games", "tournaments") for each in parts.get(name, ()))
            return next((f"{_KINDS[name]}:{each['id']}" for name, each in played if needs_format_3(each)), None)
        if code in _TOO_LARGE:
            sizes = {f"{_KINDS[name]}:{each['id']}": len(str(each)) for name in _KINDS for each in parts.get(name, ())}
            return max(sizes, key=sizes.__getitem__)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        # There was no file, or what the server sent is no export.
        pass
    return None
