"""Rules on the cards of Scala 40 that are typed into the search box."""

from collections.abc import Sequence
from dataclasses import replace

from companion.rulebook.scala40.interpreter import INTERPRETER
from companion.rulebook.scala40.meanings import Scala40Assumption
from companion.rulebook.scala40.melds import is_meld
from companion.rulebook.scala40.suits import with_likely_suits
from companion.rulebook.sentences.meaning import Meaning
from companion.rules.cards import Card, Joker
from companion.rules.problems import Impossible
from companion.rules.referee.question import Position
from companion.rules.referee.ruling import Ruling
from companion.rules.scala40.hand import HandCard
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.questions import HAND_VALUE, LAYOFF, MELD, OPENING, SWAP
from companion.rules.scala40.referee import Meld, Opening
from companion.rules.scala40.referee.meld import SMALLEST
from companion.rules.scala40.rule_ids import Rule
from companion.web.games.scala40 import verdicts
from companion.web.games.scala40.box_api import through_its_route
from companion.web.referee.answer import cannot_be, verdict_on
from companion.web.referee.contract import screen_of
from companion.web.referee.dispute import Cards, Dispute
from companion.web.referee.verdict import Verdict, WorkingLine, added_up
from companion.web.rulebook.contract import BoxParts
from companion.web.rulebook.rulings import BoxRuling, as_on_screen, rule_on
from companion.web.shared.languages import N_, _


def _rulings(groups: Sequence[Cards], rules: Scala40Rules) -> list[BoxRuling]:
    """Guess the question from the shape of a list of cards, and rule on it.

    One short group beside whole melds is laid off or swapped for a joker, several melds are an opening, and anything
    else is one meld.
    """
    melds = tuple(group for group in groups if len(group) >= SMALLEST)
    loose = [group for group in groups if len(group) < SMALLEST]
    if len(groups) > 1 and len(loose) == 1:
        zones = {"card": (loose[0],), "melds": melds}
        may_swap = len(loose[0]) == 1 and any(isinstance(card, Joker) for meld in melds for card in meld)
        return [rule_on(Dispute(question, rules, zones)) for question in ([LAYOFF, SWAP] if may_swap else [LAYOFF])]
    # Six cards or more that cannot be one run are several melds with no + between them.
    if len(groups) > 1 or (len(groups[0]) >= 2 * SMALLEST and not is_meld(groups[0], rules) and _mixed(groups[0])):
        return [_rule_on(Dispute(OPENING, rules, {"cards": tuple(groups)}))]
    return [_rule_on(Dispute(MELD, rules, {"cards": tuple(groups)}))]


def _rule_on(dispute: Dispute) -> BoxRuling:
    """Rule on a dispute, with a warning if the referee's screen would regroup an opening and say otherwise."""
    if dispute.question is not OPENING:
        return rule_on(dispute, _meld if dispute.question is MELD else as_on_screen)
    ruled = rule_on(dispute, _opening)
    cards = dispute.cards("cards")
    if ruled.asked and len(dispute.groups("cards")) > 1 and len(cards) >= SMALLEST:
        regrouped = rule_on(replace(dispute, zones={"cards": (cards,)})).verdict
        if regrouped.headline != ruled.verdict.headline:
            said = _(
                "That is as you laid them. The referee’s screen rearranges the cards, and says: %(verdict)s.",
                verdict=regrouped.headline,
            )
            return replace(ruled, on_screen=said)
    return ruled


def _mixed(cards: Cards) -> bool:
    """Whether the cards have two suits or one card twice, and so cannot be meant as one run."""
    real = [card for card in cards if isinstance(card, Card)]
    return len({card.suit for card in real}) > 1 or len(real) > len(set(real))


def _meld(dispute: Dispute) -> Verdict:
    """The screen's verdict on a meld, with the sum of its values added."""

    def word(ruling: Ruling[Meld], dispute: Dispute, rules: Scala40Rules) -> Verdict:
        rows = _working([ruling.outcome] if ruling.outcome else [], dispute.groups("cards"))
        return replace(verdicts.meld(ruling, dispute, rules), rows=rows)

    return verdict_on(dispute, dispute.position, word)


def _opening(dispute: Dispute) -> Verdict:
    """The verdict on an opening. Melds that were typed apart are judged as typed, and are not regrouped."""

    def word(ruling: Ruling[Opening], dispute: Dispute, rules: Scala40Rules) -> Verdict:
        rows = _working(ruling.outcome.melds if ruling.outcome else (), ())
        return replace(verdicts.opening(ruling, dispute, rules), rows=rows)

    groups = dispute.groups("cards")
    return verdict_on(dispute, Position({"melds" if len(groups) > 1 else "cards": groups}), word)


def _working(melds: Sequence[Meld], drawn: Sequence[Cards]) -> tuple[WorkingLine, ...]:
    """A line with the sum of each meld. A meld that is `drawn` already is drawn again only if it has changed."""
    return tuple(WorkingLine("", () if meld.cards in drawn else meld.cards, added_up(meld.values)) for meld in melds)


def _count_hand(hand: Sequence[HandCard], rules: Scala40Rules) -> BoxRuling:
    """Count cards that have no suits as a hand, which is all that can be done with them."""
    dispute = Dispute(HAND_VALUE, rules)
    title = _(screen_of(dispute).title)
    try:
        count = HAND_VALUE.judge(Position({"cards": [hand]}), rules)
    except Impossible as problem:
        return BoxRuling(title, cannot_be(problem, dispute))
    headline = _("%(value)s left in hand", value=count.value)
    said = _("To have them judged as a meld, give their suits.")
    rows = (WorkingLine("", (), added_up(count.values)),)
    counted = replace(dispute, zones=with_likely_suits(Meaning(HAND_VALUE, {"cards": (tuple(hand),)})) or {})
    return BoxRuling(title, Verdict("plain", headline, said, Rule.HAND_VALUE, rows=rows), asked=counted)


BOX = BoxParts(
    suggestions=(N_("two jokers"), N_("Kh Ah 2h"), N_("10s Js Qs + 3h 3c 3d"), N_("Can I add a 9 to 6 7 8 of hearts?")),
    interpreter=INTERPRETER,
    assumptions={
        Scala40Assumption.NOT_OPENED_YET: N_("Assuming that the player has not opened yet."),
        Scala40Assumption.A_CARD_TO_DISCARD: N_("Assuming one more card in hand, to discard."),
    },
    rulings=_rulings,
    without_suits=_count_hand,
    rule_on_sentence=lambda dispute, _meaning: _rule_on(dispute),
    through_its_route=through_its_route,
)
