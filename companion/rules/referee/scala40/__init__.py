"""Rulings of Scala 40."""

from companion.rules.referee.scala40.additions import judge_layoff, judge_swap
from companion.rules.referee.scala40.discard import judge_discard
from companion.rules.referee.scala40.meld import TO_OPEN, Kind, Meld
from companion.rules.referee.scala40.opening import Best, Opening, best_melds, judge_opening, judge_ungrouped
from companion.rules.referee.scala40.plan import Move, MoveType, Plan
from companion.rules.referee.scala40.reading import judge_meld
from companion.rules.referee.scala40.reasons import Allowed, Refused
from companion.rules.referee.scala40.turn import judge_close, judge_pickup

__all__ = [
    "TO_OPEN",
    "Allowed",
    "Best",
    "Kind",
    "Meld",
    "Move",
    "MoveType",
    "Opening",
    "Plan",
    "Refused",
    "best_melds",
    "judge_close",
    "judge_discard",
    "judge_layoff",
    "judge_meld",
    "judge_opening",
    "judge_pickup",
    "judge_swap",
    "judge_ungrouped",
]
