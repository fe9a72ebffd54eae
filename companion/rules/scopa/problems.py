"""Why a table or a round of Scopa is refused. Each comment names the facts that come with the code."""

from enum import StrEnum, auto


class ScopaProblem(StrEnum):
    DEAL_NEEDS_FOUR = auto()  # count
    SHORT_PACK_NEEDS_THREE = auto()
    CARD_IN_TWO_PILES = auto()  # card
    TWO_RESTS = auto()
    CARDS_UNCLAIMED = auto()  # cards, count
    CARDS_DO_NOT_ADD_UP = auto()  # count, total
    COINS_DO_NOT_ADD_UP = auto()  # count, total
    MORE_COINS_THAN_CARDS = auto()  # coins, cards
    TOO_FEW_COINS_FOR_CARDS = auto()  # coins, cards
    TWO_BEST_IN_A_SUIT = auto()  # suit
    NOBODY_HAS_THE_SEVEN = auto()  # card
    BEST_CONTRADICTS_COUNT = auto()
    DIFFERS_FROM_PILES = auto()
    POINT_LEFT_OUT = auto()  # point
    SOMEBODY_HAS_IT = auto()  # point
    WINNER_CONTRADICTED = auto()  # point
    NOT_PLAYED = auto()  # point
    NEEDS_A_COIN = auto()  # point
    NEEDS_MORE_COINS = auto()  # count
    NEEDS_MORE_CARDS = auto()  # count
    TOO_MANY_SCOPE = auto()  # count, most
    SCOPE_NEED_CARDS = auto()  # count, most
    NAPOLA_LENGTH = auto()  # high
    TWO_NAPOLE = auto()
    NAPOLA_CONTRADICTED = auto()  # point, count
    CAPPOTTO_CONTRADICTED = auto()
    NO_SUCH_SPLIT = auto()  # claims
    NAPOLA_UNTOLD = auto()  # claims
    TOO_MANY_COURTS = auto()  # suit, count
    CARDS_AND_NO_CARDS = auto()
