"""How Scala 40 understands typed cards and sentences."""

from companion.rulebook.scala40.meanings import may_be_meant, meanings_of
from companion.rulebook.scala40.melds import is_meld
from companion.rulebook.scala40.suits import with_likely_suits
from companion.rulebook.sentences.interpreter import Fit, Interpreter
from companion.rulebook.typed.cards import TypedCards
from companion.rules.scala40.house import CLASSIC
from companion.rules.scala40.questions import DISCARD, HAND_VALUE
from companion.rules.scala40.referee import Refused


def _fit(typed: TypedCards) -> Fit:
    """Any cards may be about Scala 40, and those with a meld after a `+` very likely are."""
    groups = typed.suited_groups
    return Fit.VERY_LIKELY if len(groups) > 1 and is_meld(groups[1], CLASSIC) else Fit.POSSIBLE


INTERPRETER = Interpreter(
    fit=_fit,
    meanings_of=meanings_of,
    may_be_meant=may_be_meant,
    with_likely_suits=with_likely_suits,
    expects_no=(DISCARD,),
    refusals_about_suits=(Refused.SUIT_TWICE, Refused.WRONG_SUIT, Refused.RANK_TWICE),
    suitless_questions=(HAND_VALUE,),
)
