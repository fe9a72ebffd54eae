"""What the store refuses."""

from enum import StrEnum, auto


class NotFound(LookupError):
    """It does not exist, or not for whoever asks."""


class Forbidden(Exception):
    """At a tournament's table, only the organiser may do this. With `is_closed`, that is since the round closed."""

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
