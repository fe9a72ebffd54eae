"""What a write adds to the database, for a server that has to refuse it when there is no room."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Protocol

from sqlmodel import Session


class Lack(StrEnum):
    CIRCLE_FULL = auto()
    DISK_NEARLY_FULL = auto()
    #: One address has stored its allowance.
    TOO_MUCH_STORED = auto()


class NoRoom(Exception):
    """The write was not made. It is no fault in what was sent, so a phone keeps its rounds and sends them again."""

    def __init__(self, lack: Lack, *, megabytes: int = 0, seconds: int = 60) -> None:
        super().__init__(lack.value)
        self.lack = lack
        #: The size of a full circle, and how long to wait before trying again.
        self.megabytes, self.seconds = megabytes, seconds


@dataclass
class Growth:
    """What one transaction has said about itself."""

    #: The circle that it has locked.
    circle_id: str | None = None
    #: A full circle starts no game, so that those in play can be finished.
    starts_game: bool = False
    #: It makes a circle or a tournament, which counts as bulk however small it is at first.
    is_bulk: bool = False


def growth_of(session: Session) -> Growth:
    growth: Growth = session.info.setdefault("growth", Growth())
    return growth


class Room(Protocol):
    """A server's limits on storage. A phone and the commands have none."""

    def admit(self, session: Session) -> int:
        """Just before a commit: give the bytes that the transaction adds, or raise `NoRoom`."""

    def note(self, circle_id: str, size: int) -> None:
        """After that commit, with the lock let go."""

    def admit_file(self, circle_id: str | None, size: int) -> None:
        """Before a file is read for this circle, or for a new one: raise `NoRoom` if it cannot fit."""
