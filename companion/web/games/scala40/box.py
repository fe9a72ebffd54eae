"""Rules on the cards of Scala 40 that are typed into the search box."""

from collections.abc import Sequence
from dataclasses import replace

from companion.rulebook.scala40.interpreter import INTERPRETER
from companion.rulebook.scala40.meanings import Scala40Assumption
from companion.rulebook.scala40.suits import with_likely_suits
from companion.rulebook.sentences.meaning import Meaning
from companion.rulebook.typed.cards import TypedCards
from companion.rules.cards import JOKER, Joker
from companion.rules.problems import Impossible
from companion.rules.referee.question import Position
from companion.rules.referee.ruling import Ruling
from companion.rules.scala40.hand import HandCard
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.questions import CARDS, HAND_VALUE, MELD, OPENING, OPENING_AS_LAID
from companion.rules.scala40.referee import Meld, Opening, judge_meld
from companion.rules.scala40.referee.meld import SMALLEST, jokers
from companion.rules.scala40.rule_ids import Rule
from companion.web.games.scala40 import verdicts
from companion.web.games.scala40.box_api import through_its_route
from companion.web.games.scala40.choosing import laying, question_for
from companion.web.referee.address import fields
from companion.web.referee.answer import cannot_be, verdict_on
from companion.web.referee.contract import screen_of
from companion.web.referee.dispute import Cards, Dispute
from companion.web.referee.verdict import Verdict, WorkingLine, added_up
from companion.web.referee.words import verdict_from
from companion.web.rulebook.contract import BoxParts
from companion.web.rulebook.rulings import BoxRuling, rule_on
from companion.web.shared.languages import N_, _


def _rulings(typed: TypedCards, rules: Scala40Rules) -> list[BoxRuling]:
    """Let a list of cards choose its question, and rule on it.

    One short group beside whole melds is played on them, and several groups are otherwise an opening.
    """
    groups, empty = typed.suited_groups, Dispute(CARDS, rules)
    melds = tuple(group for group in groups if len(group) >= SMALLEST)
    loose = tuple(group for group in groups if len(group) < SMALLEST)
    if len(groups) == 1:
        return [_rule_on(laying(empty, groups[0], typed.pauses))]
    if len(loose) == 1:
        return [_rule_on(question_for(replace(empty, zones={"cards": loose, "melds": melds})))]
    return [_rule_on(Dispute(OPENING_AS_LAID, rules, {"melds": tuple(groups)}))]


def _rule_on(dispute: Dispute) -> BoxRuling:
    """Rule on a dispute, with the working of a meld or an opening, which the referee's screen draws on its cards."""
    if dispute.question is MELD:
        return rule_on(dispute, _meld)
    if dispute.question not in (OPENING, OPENING_AS_LAID):
        return rule_on(dispute)
    ruled = rule_on(dispute, _opening)
    return replace(ruled, fields=fields(_on_screen(dispute))) if ruled.asked else ruled


def _on_screen(opening: Dispute) -> Dispute:
    """The screen that shows an opening as it was laid: with every joker declared, or else only its illegal meld."""
    assert isinstance(opening.rules, Scala40Rules)
    cards = list(opening.cards("cards"))
    for laid in opening.groups("melds"):
        meld = judge_meld(laid, opening.rules).outcome
        if meld is None:
            return replace(opening, question=MELD, zones={"cards": (laid,)})
        missing = iter(meld.missing)
        cards += [Joker(next(missing)) if card == JOKER else card for card in meld.cards]
    return replace(opening, question=OPENING, zones={"cards": (tuple(cards),)})


def _meld(dispute: Dispute) -> Verdict:
    """The screen's verdict on a meld, with the sum of its values added."""

    def word(ruling: Ruling[Meld], dispute: Dispute, rules: Scala40Rules) -> Verdict:
        rows = _working([ruling.outcome] if ruling.outcome else [], dispute.groups("cards"), rules)
        # On the screen more cards may be coming, but a text has all its cards.
        verdict = verdicts.meld(ruling, dispute, rules) if ruling.legal else verdict_from(ruling, "", _("Not a meld"))
        return replace(verdict, rows=rows)

    return verdict_on(dispute, dispute.position, word)


def _opening(dispute: Dispute) -> Verdict:
    """The screen's verdict on an opening, with the sum of each meld added."""

    def word(ruling: Ruling[Opening], dispute: Dispute, rules: Scala40Rules) -> Verdict:
        rows = _working(ruling.outcome.melds if ruling.outcome else (), dispute.groups("melds"), rules)
        return replace(verdicts.opening(ruling, dispute, rules), rows=rows)

    return verdict_on(dispute, dispute.position, word)


def _working(melds: Sequence[Meld], drawn: Sequence[Cards], rules: Scala40Rules) -> tuple[WorkingLine, ...]:
    """A line with the sum of each meld, unless jokers that do not count would make the sum mislead.

    A meld that is `drawn` already is drawn again only if it has changed.
    """
    if rules.open_without_jokers and any(jokers(meld.cards) for meld in melds):
        return ()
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
