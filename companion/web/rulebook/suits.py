"""Rulings on a sentence that leaves out suits: whether the suits matter, and a verdict that does not mention them."""

from dataclasses import replace
from enum import Enum, auto
from itertools import islice

from companion.rulebook.sentences.meaning import Meaning
from companion.rulebook.sentences.suits import named_suits, suit_choices, with_suits
from companion.rulebook.typed.cards import Group
from companion.rules.cards import Card
from companion.rules.problems import Impossible
from companion.web.referee.contract import screen_of
from companion.web.referee.dispute import Dispute
from companion.web.referee.taps import check_pack
from companion.web.rulebook.contract import box_parts
from companion.web.rulebook.rulings import BoxRuling
from companion.web.shared.wording.cards import leaving_out_suits

#: How many ways to give the suits are tried. If there are more, the verdict says that its suits are assumed.
MOST_TRIED = 200
#: The same limit for a question that needs the solver, which takes much longer over each try.
MOST_TRIED_WITH_SOLVER = 24


class SuitEffect(Enum):
    """What the suits that a sentence leaves out could do to its verdict."""

    NONE = auto()
    #: Other suits might change the verdict, but the likely ones are what the player had in mind.
    ASSUMED = auto()
    #: Other suits would turn a "no" into a "yes", so the player must give the suits.
    DECISIVE = auto()


def effect_of_suits(meaning: Meaning, dispute: Dispute) -> SuitEffect:
    """Compare the verdict on `dispute`, which has the likely suits, with the verdicts under the other suits."""
    interpreter = box_parts(dispute.game).interpreter
    if meaning.question in interpreter.suitless_questions:
        return SuitEffect.NONE
    most = MOST_TRIED_WITH_SOLVER if meaning.question.uses_solver else MOST_TRIED
    choices = list(islice(suit_choices(meaning), most + 1))
    likely = _tone_and_headline(dispute)
    effect = SuitEffect.NONE if len(choices) <= most else SuitEffect.ASSUMED
    unwelcome = likely is not None and likely[0] == "no" and meaning.question not in interpreter.expects_no
    for suits in choices[:most]:
        other = _tone_and_headline(replace(dispute, zones=with_suits(meaning, suits)))
        if other is not None and other != likely:
            if not unwelcome:
                return SuitEffect.ASSUMED
            if other[0] == "yes":
                return SuitEffect.DECISIVE
            effect = SuitEffect.ASSUMED
    return effect


def rule_by_rank(meaning: Meaning, dispute: Dispute) -> BoxRuling:
    """The ruling, worded and drawn without the suits that were made up in order to ask the referee."""
    given = {card for groups in meaning.zones.values() for group in groups for card in group}
    made_up = {card for zone in dispute.zones for card in dispute.cards(zone)} - given
    suits = named_suits(meaning)

    def hides_suit(card: Card) -> bool:
        return card in made_up or card.suit not in suits

    def drawn(cards: Group) -> Group:
        return tuple(card.rank if isinstance(card, Card) and hides_suit(card) else card for card in cards)

    with leaving_out_suits(hides_suit):
        ruled = box_parts(dispute.game).rule_on_sentence(dispute, meaning)
        said = ruled.verdict.sentences
    rows = tuple(row._replace(cards=drawn(row.cards)) for row in ruled.verdict.rows)
    return replace(ruled, verdict=replace(ruled.verdict, said=said, rows=rows))


def _tone_and_headline(dispute: Dispute) -> tuple[str, str] | None:
    """The verdict in short, or None for cards that no table could hold."""
    try:
        check_pack(dispute)
        answer = dispute.question.judge(dispute.position, dispute.rules)
        verdict = screen_of(dispute).verdict(answer, dispute, dispute.rules)
    except Impossible:
        return None
    return verdict.tone, verdict.headline
