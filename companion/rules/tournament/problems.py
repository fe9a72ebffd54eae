"""Why a tournament or a change to one is refused. Each comment names the facts that come with the code."""

from enum import StrEnum, auto


class TournamentProblem(StrEnum):
    NEEDS_A_NAME = auto()
    TOO_FEW_ENTRANTS = auto()  # least
    TOO_MANY_ENTRANTS = auto()  # most
    ENTERED_TWICE = auto()  # player
    UNEVEN_ENTRANTS = auto()
    TABLE_CANNOT_BE_DEALT = auto()  # allowed, players
    MORE_ROUNDS_THAN_CAN_BE_DRAWN = auto()  # most
    ROUNDS_ALREADY_DRAWN = auto()  # count
    TOO_MANY_GO_ON = auto()  # most
    SETUP_IS_FIXED = auto()
    TOURNAMENT_OVER = auto()
    TABLES_UNFINISHED = auto()  # round, numbers, count
    DRAWN_ALREADY = auto()  # number
    NOT_THE_NEXT_DRAW = auto()  # due
    PLAY_HAS_BEGUN = auto()
    NOT_THE_LAST_DRAW = auto()
    NO_SUCH_TABLE = auto()
    NO_SUCH_ENTRANT = auto()
    NOT_AT_THAT_TABLE = auto()
    SAME_ENTRANT = auto()
    OTHER_GROUP = auto()
    TOO_LATE_TO_ENTER = auto()
    LAST_ROUND_DRAWN = auto()
    NO_ROUND_LEFT = auto()
    NO_THIRD_PLACE = auto()
    CONTESTED = auto()
    ALREADY_WITHDRAWN = auto()
    NO_WINNER_GIVEN = auto()
    NO_CLOCK = auto()
    CHANGED_ELSEWHERE = auto()
    SET_BY_THE_DRAW = auto()
    GAME_COUNTS = auto()
    SEASON_NEEDS_A_NAME = auto()
    SEASON_TOO_LONG = auto()  # most
    BOTH_ENTERED = auto()  # text
