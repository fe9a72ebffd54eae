"""Why a move of Scala 40 is allowed or refused. Each comment names the facts that come with the code.

A fact with a question mark is there only where its house rule is played. For the fact `supposing`, see `naming.py`.
"""

from collections.abc import Iterable, Mapping
from enum import StrEnum, auto
from typing import Any, Never

from companion.rules.cards import AnyCard
from companion.rules.referee.ruling import Ruling
from companion.rules.scala40.rule_ids import Rule


class Allowed(StrEnum):
    SET = auto()  # readings, must_name?, without_jokers?
    RUN = auto()  # readings, without_jokers?
    OPENS = auto()
    MELDS = auto()
    LAYS_OFF = auto()  # cards, before, readings
    SWAPS = auto()  # card, must_play
    PICKS_UP = auto()  # card
    PICKS_UP_TO_OPEN = auto()  # card, value
    FITS_NO_MELD = auto()  # card, melds
    ONLY_FREES_A_JOKER = auto()  # card
    NO_BAN = auto()  # card
    BAN_SPARES_OPENED = auto()  # card
    JUST_DRAWN = auto()  # card
    CLOSING_DISCARD = auto()  # card
    EVERY_CARD_BARRED = auto()  # card
    CLOSES = auto()  # opens


class Refused(StrEnum):
    TOO_FEW_CARDS = auto()  # count
    ONLY_JOKERS = auto()
    JOKER_LIMIT = auto()  # count, most
    SUIT_TWICE = auto()  # card, count
    SET_TOO_BIG = auto()  # count, rank
    WRONG_RANK = auto()  # rank
    WRONG_SUIT = auto()  # suit
    RANK_TWICE = auto()  # card, count
    GAP = auto()  # missing, jokers
    ACE_WRAPS = auto()
    RUN_TOO_LONG = auto()  # count, most
    TWO_REAL_ACES = auto()
    MIXTURE = auto()
    SHORT_OF_FORTY = auto()  # value, without_jokers?
    LEFT_OVER = auto()  # melds
    NO_CARD_TO_DISCARD = auto()  # count
    NOT_OPENED = auto()
    JUST_OPENED = auto()
    JOKER_KEEPS_ITS_PLACE = auto()  # card
    NO_JOKER = auto()  # meld
    JOKER_FOR_JOKER = auto()
    NOT_THE_JOKERS_CARD = auto()  # card, wanted
    STOCK_ONLY = auto()  # card
    NO_USE_FOR_DISCARD = auto()  # card
    DISCARD_NOT_IN_OPENING = auto()  # card
    DISCARD_DOES_NOT_OPEN = auto()  # card, value, without_jokers?
    FREED_JOKER_UNPLAYED = auto()
    JOKER_DISCARD = auto()
    PLAYABLE_DISCARD = auto()  # card, meld
    FIRST_TURN = auto()
    CANNOT_OPEN = auto()  # value, without_jokers?
    CARDS_STUCK = auto()  # table_barred
    OPENING_SPOILS_CLOSE = auto()


RULE_BROKEN: Mapping[Refused, Rule] = {
    Refused.TOO_FEW_CARDS: Rule.MELDS,
    Refused.ONLY_JOKERS: Rule.JOKERS,
    Refused.JOKER_LIMIT: Rule.JOKERS,
    Refused.SUIT_TWICE: Rule.SETS,
    Refused.SET_TOO_BIG: Rule.SETS,
    Refused.WRONG_RANK: Rule.SETS,
    Refused.WRONG_SUIT: Rule.RUNS,
    Refused.RANK_TWICE: Rule.RUNS,
    Refused.GAP: Rule.RUNS,
    Refused.ACE_WRAPS: Rule.ACE,
    Refused.RUN_TOO_LONG: Rule.LONGEST_RUN,
    Refused.TWO_REAL_ACES: Rule.LONGEST_RUN,
    Refused.MIXTURE: Rule.MELDS,
    Refused.SHORT_OF_FORTY: Rule.OPENING,
    Refused.LEFT_OVER: Rule.MELDS,
    Refused.NO_CARD_TO_DISCARD: Rule.KEEP_A_DISCARD,
    Refused.NOT_OPENED: Rule.BEFORE_OPENING,
    Refused.JUST_OPENED: Rule.BEFORE_OPENING,
    Refused.JOKER_KEEPS_ITS_PLACE: Rule.JOKER_MEANING,
    Refused.NO_JOKER: Rule.SWAPPING_A_JOKER,
    Refused.JOKER_FOR_JOKER: Rule.SWAPPING_A_JOKER,
    Refused.NOT_THE_JOKERS_CARD: Rule.SWAPPING_A_JOKER,
    Refused.STOCK_ONLY: Rule.BEFORE_OPENING,
    Refused.NO_USE_FOR_DISCARD: Rule.TAKING_THE_DISCARD,
    Refused.DISCARD_NOT_IN_OPENING: Rule.TAKING_THE_DISCARD,
    Refused.DISCARD_DOES_NOT_OPEN: Rule.OPENING,
    Refused.FREED_JOKER_UNPLAYED: Rule.SWAPPING_A_JOKER,
    Refused.JOKER_DISCARD: Rule.DISCARD_BAN,
    Refused.PLAYABLE_DISCARD: Rule.DISCARD_BAN,
    Refused.FIRST_TURN: Rule.CLOSING,
    Refused.CANNOT_OPEN: Rule.CLOSING,
    Refused.CARDS_STUCK: Rule.CLOSING,
    Refused.OPENING_SPOILS_CLOSE: Rule.CLOSING,
}


def refuse(reason: Refused, culprits: Iterable[AnyCard] = (), **facts: Any) -> Ruling[Never]:
    """Return an illegal ruling that cites the rule behind this reason."""
    return Ruling(False, reason, RULE_BROKEN[reason], facts, tuple(culprits))
