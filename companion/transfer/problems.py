"""The codes for what can be wrong with an imported file.

The comment beside a code lists the facts that come with it. Rows, games and changes count from 1.
"""

from enum import StrEnum, auto


class ExportProblem(StrEnum):
    """Why an export was refused."""

    NOT_JSON = auto()  # line
    NOT_AN_EXPORT = auto()
    LIST_TOO_LONG = auto()  # path, most
    PART_TOO_LARGE = auto()
    NEWER_FORMAT = auto()  # found, known
    BAD_SHAPE = auto()  # path
    ID_TWICE = auto()  # path
    UNKNOWN_PLAYER = auto()  # path
    BAD_NAME = auto()  # path, cause
    BAD_CHANGE = auto()  # game, change, cause, sides
    ALTERED_CHANGE = auto()  # game, change
    BAD_TOURNAMENT_CHANGE = auto()  # number, change
    TOO_MUCH_REPLAY = auto()  # game
    TOO_MANY_VERSIONS = auto()  # text, count, most
    VERSIONS_TOO_LARGE = auto()  # text, megabytes


class LinkProblem(StrEnum):
    """Why the fragment of a link that shows a score could not be read."""

    DAMAGED = auto()
    NEWER = auto()
    NOT_A_SCORE = auto()


class SheetProblem(StrEnum):
    """Why a score sheet was refused, or what must be answered before it can be read."""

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
    TOO_MANY_CELLS = auto()  # most
    TOO_MANY_HEADINGS = auto()  # row, most
    TOO_MANY_GAMES_IN_SHEET = auto()  # most
    WORKBOOK_TOO_LARGE = auto()  # tabs
    NEEDS_A_NAME = auto()  # row, column
    BAD_ANSWER = auto()  # text
    ALL_LEFT_OUT = auto()
    LIST_BESIDE = auto()  # column
    # The codes below are questions. The refusal's field names the answer that is wanted.
    ONE_GAME_OR_MORE = auto()  # row
    ONE_GAME_OR_BESIDE = auto()  # row
    ROUNDS_OR_GAMES = auto()  # row
    NUMBERS_OR_PLAYER = auto()  # text
    WHICH_NAMES = auto()  # row, other
    DAY_OR_MONTH = auto()  # text
    WHO_WON = auto()  # name
    WHO_WON_OF_FEW = auto()  # name
    UNUSUAL_ROUNDS = auto()  # odd, rounds
    WORDS_OR_GAMES = auto()  # text
    ROUND_OR_NOT = auto()  # text
    GAME_OR_SUMMARY = auto()  # row
    WHICH_TOTAL_WINS = auto()
    TOTALS_OR_ROUND_ACROSS = auto()
    POINTS_OR_RUNNING = auto()
    ROUNDS_OR_PLAYER = auto()  # text
    TOTALS_OR_ROUND = auto()  # row


class Doubt(StrEnum):
    """What a preview points out about a game that can come in as it was read."""

    NO_DATE = auto()
    DATE_FROM_ABOVE = auto()
    OTHER_YEAR = auto()  # title
    ODD_ROUND = auto()  # number
    TOTALS_ONLY = auto()
    TOTALS_UNLABELLED = auto()
    MAY_BE_RUNNING = auto()
    LEFT_EARLY = auto()  # name
    NEVER_PLAYED = auto()  # name
    BLANK_SAT_OUT = auto()  # name
    MARK_CLOSED = auto()
    MARK_SAT_OUT = auto()  # name
