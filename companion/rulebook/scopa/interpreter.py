"""How Scopa understands typed cards and sentences."""

from companion.rulebook.scopa.meanings import meanings_of
from companion.rulebook.scopa.suits import with_likely_suits
from companion.rulebook.sentences.interpreter import Fit, Interpreter
from companion.rulebook.typed.cards import TypedCards
from companion.rules.cards import AnyCard, Card, Rank
from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.pack import RE_BELLO, SETTEBELLO, ranks
from companion.rules.scopa.questions import PRIMIERA


def _fit(typed: TypedCards) -> Fit:
    """Italian suits and the settebello belong to Scopa, while its pack has no 8, 9 or 10."""
    if typed.italian_suits or typed.named & {SETTEBELLO, RE_BELLO}:
        return Fit.CERTAIN
    if any(isinstance(card, Card) and Rank.EIGHT <= card.rank <= Rank.TEN for card in typed.cards):
        return Fit.FOREIGN
    groups = typed.suited_groups
    one_played_on_others = len(groups) > 1 and len(groups[0]) == 1
    return Fit.LIKELY if typed.suited_count == len(typed.cards) and one_played_on_others else Fit.UNLIKELY


def _card_meant(card: AnyCard | Rank, rules: ScopaRules) -> AnyCard | Rank:
    """Read an 8, a 9 or a 10 as the court card that captures with that value."""
    if isinstance(card, Card) and Rank.EIGHT <= card.rank <= Rank.TEN:
        return Card(ranks(rules)[card.rank - 1], card.suit)
    if isinstance(card, Rank) and Rank.EIGHT <= card <= Rank.TEN:
        return ranks(rules)[card - 1]
    return card


INTERPRETER = Interpreter(
    fit=_fit,
    card_meant=_card_meant,
    meanings_of=meanings_of,
    with_likely_suits=with_likely_suits,
    suitless_questions=(PRIMIERA,),
)
