"""What can be wrong with a file. Rows count from 1, as in a spreadsheet; so do games and changes."""

from enum import StrEnum, auto


class ExportProblem(StrEnum):
    NOT_JSON = auto()  # line
    NOT_AN_EXPORT = auto()
    NEWER_FORMAT = auto()  # found, known
    BAD_SHAPE = auto()  # path
    ID_TWICE = auto()  # path
    UNKNOWN_PLAYER = auto()  # path
    BAD_NAME = auto()  # path, cause
    BAD_CHANGE = auto()  # game, change, cause, sides
    SAME_PLAYER_HERE = auto()  # game, text
    TOO_MUCH_REPLAY = auto()  # game
    TOO_MANY_GAMES = auto()  # most


class SheetProblem(StrEnum):
    EMPTY_FILE = auto()
    FILE_TOO_LARGE = auto()  # megabytes
    WORKBOOK = auto()
    NOT_TEXT = auto()
    OPEN_QUOTE = auto()  # row
    SHEET_TOO_LARGE = auto()  # rows, columns
    TOO_MANY_NAMES = auto()  # most
    TOO_MANY_ROUNDS = auto()  # most
    NO_NAMES = auto()
    NO_ROUNDS = auto()
    NAMELESS_COLUMN = auto()  # row, text
    BLANK_SCORE = auto()  # row, name
    NOT_A_SCORE = auto()  # row, name, text, most
    RUNNING_TOTAL_FALLS = auto()  # row, name, before, after
    WRONG_TOTAL = auto()  # row, name, written, total
    ROUND_AFTER_TOTALS = auto()  # row
    BAD_CELL = auto()  # row, text
    BAD_ROW = auto()  # row, cause, sides
    OTHER_GAME = auto()  # row, game
    UNCLEAR_DATE = auto()  # row, text
    BAD_DATE = auto()  # year
    # The three below are questions: the field names the answer that is wanted.
    POINTS_OR_RUNNING = auto()
    ROUNDS_OR_PLAYER = auto()  # text
    TOTALS_OR_ROUND = auto()  # row
