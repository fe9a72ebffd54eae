"""What the store refuses."""

from enum import StrEnum, auto


class NotFound(LookupError):
    """It does not exist, or not for whoever asks."""


class StoreProblem(StrEnum):
    NAME_BLANK = auto()
    NAME_TOO_LONG = auto()  # most
    NAME_UNPRINTABLE = auto()
    NAME_TWICE = auto()  # text
    STALE_VERSION = auto()
    GAME_NOT_OVER = auto()
