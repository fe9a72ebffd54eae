"""Rule on the moves of Scala 40.

`melding.py`, `additions.py` and `discard.py` judge single moves. `opening.py` and `turn.py` answer questions about a
whole hand, with the search in `solver/`.
"""

from companion.rules.scala40.referee.additions import judge_layoff, judge_swap
from companion.rules.scala40.referee.discard import judge_discard
from companion.rules.scala40.referee.meld import TO_OPEN, Kind, Meld
from companion.rules.scala40.referee.melding import judge_meld
from companion.rules.scala40.referee.opening import Best, Opening, best_melds, judge_opening, judge_ungrouped
from companion.rules.scala40.referee.plan import Move, MoveType, Plan
from companion.rules.scala40.referee.reasons import Allowed, Refused
from companion.rules.scala40.referee.turn import judge_close, judge_pickup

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
