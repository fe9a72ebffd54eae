"""What a write adds to the database, for a server that has to refuse it when there is no room."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Protocol

from sqlmodel import Session


class Lack(StrEnum):
    """Which limit on storage a write ran into."""

    CIRCLE_FULL = auto()
    DISK_NEARLY_FULL = auto()
    #: One address has stored its allowance.
    TOO_MUCH_STORED = auto()


class NoRoom(Exception):
    """A write was refused for lack of storage. What was sent is not at fault, so a phone sends it again later."""

    def __init__(self, lack: Lack, *, megabytes: int = 0, seconds: int = 60) -> None:
        super().__init__(lack.value)
        self.lack = lack
        #: The size of a full circle, and how long to wait before trying again.
        self.megabytes, self.seconds = megabytes, seconds


@dataclass
class WriteFacts:
    """What a transaction is doing, as far as the limits on storage need to know."""

    #: The circle that the transaction has locked.
    circle_id: str | None = None
    #: A full circle starts no game, so that those in play can be finished.
    starts_game: bool = False
    #: Making a circle or a tournament counts as a large write, however small either is at first.
    is_bulk: bool = False


def write_facts(session: Session) -> WriteFacts:
    """The session's `WriteFacts`, which a write fills in as it goes."""
    facts: WriteFacts = session.info.setdefault("write_facts", WriteFacts())
    return facts


class StorageLimits(Protocol):
    """A server's limits on storage. A phone and the commands have none."""

    def admit(self, session: Session) -> int:
        """Weigh a transaction just before its commit. Returns the bytes that it adds, or raises `NoRoom`."""

    def note(self, circle_id: str, size: int) -> None:
        """Count the bytes of a committed transaction towards its circle's size."""

    def admit_file(self, circle_id: str | None, size: int) -> None:
        """Raise `NoRoom` if a file of this size cannot fit in this circle or, with no id, in a new one."""
