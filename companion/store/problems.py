"""What the store refuses."""

from enum import StrEnum, auto


class NotFound(LookupError):
    """It does not exist, or not for whoever asks."""


class Forbidden(Exception):
    """A phone at a tournament's table has asked for something that only the organiser may do.

    `is_closed` means that the phone could have done it before its round was closed.
    """

    def __init__(self, *, is_closed: bool) -> None:
        self.is_closed = is_closed


class Overtaken(Exception):
    """Something that a plan rests on changed before the plan could be written, so it must be made again."""


class StoreProblem(StrEnum):
    NAME_BLANK = auto()
    NAME_TOO_LONG = auto()  # most
    NAME_UNPRINTABLE = auto()
    NAME_INVISIBLE = auto()
    TEAM_NAME_TWICE = auto()  # text
    NAME_TWICE = auto()  # text
    STALE_VERSION = auto()
    SAVED_BEFORE = auto()
    UNDONE_ALREADY = auto()
    REDONE_ALREADY = auto()
    NOT_NEXT_TO_UNDO = auto()
    NOT_NEXT_TO_REDO = auto()
    GAME_NOT_OVER = auto()
