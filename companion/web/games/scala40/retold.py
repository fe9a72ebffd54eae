"""Makes the verdicts of Scala 40 again from a link, in which part of the hand lies face down.

What the shown cards can prove is ruled on again. The rest is taken on trust, provided that some hand could make it
true. Each function raises `does_not_fit()` otherwise.
"""

from dataclasses import replace
from functools import partial
from typing import Any

from companion.rules.problems import Impossible
from companion.rules.referee.question import HAND
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.questions import DISCARD
from companion.rules.scala40.referee import TO_OPEN, Refused, judge_pickup, judge_ungrouped
from companion.rules.scala40.referee.melding import read_table
from companion.rules.scala40.referee.naming import NamingProblem
from companion.rules.scala40.referee.reasons import refuse
from companion.web.games.scala40 import verdicts
from companion.web.games.scala40.ruling_words import stay_in_hand
from companion.web.referee.dispute import Dispute
from companion.web.referee.phrases import number
from companion.web.referee.sent import does_not_fit
from companion.web.referee.verdict import HandClaim, Verdict
from companion.web.shared.languages import _

#: The figures that a refusal with no number may have, which is only 0.
_NO_FIGURE = range(1)


def best(dispute: Dispute, _claim: HandClaim) -> Verdict:
    """The verdict on a hand's best melds, which are the cards shown."""
    shown = dispute.cards(HAND)
    laid = judge_ungrouped(shown, _rules(dispute)).outcome if shown else None
    if shown and not laid:
        raise does_not_fit()
    return replace(verdicts.best_of(laid.melds if laid else (), dispute.face_down, _rules(dispute)), on_trust=True)


def pickup(dispute: Dispute, claim: HandClaim) -> Verdict:
    """The verdict on taking the top discard: a yes that the shown cards prove, or the refusal that the link claims."""
    rules, card, opened = _rules(dispute), dispute.position.card("card"), _opened(dispute)
    table = dispute.groups("melds")
    judge = partial(judge_pickup, card, dispute.cards(HAND), table=table, opened=opened, more_in_hand=True)
    try:
        ruling = judge(rules)
        if ruling.legal or ruling.reason is Refused.STOCK_ONLY:
            return verdicts.pickup(ruling, dispute, rules)
    except Impossible as problem:
        if problem.code is not NamingProblem.JOKER_NOT_NAMED:
            raise
        # The shown cards prove it for one suit that the joker may have named. The others need cards that lie face down.
        if not claim.refusal:
            verdict = verdicts.pickup(judge(rules.but(joker_names_suit=False)), dispute, rules)
            supposed = _("This is the way for one of the suits that a joker on the table may have named.")
            return replace(verdict, said=f"{verdict.sentences} {supposed}", on_trust=True)
    possible = {Refused.NO_CARD_TO_DISCARD: _NO_FIGURE}
    if opened:
        possible |= {Refused.NO_USE_FOR_DISCARD: _NO_FIGURE, **_freed_joker(rules)}
    else:
        short = range(0 if rules.open_without_jokers else 1, TO_OPEN)
        possible |= {Refused.DISCARD_NOT_IN_OPENING: _NO_FIGURE, Refused.DISCARD_DOES_NOT_OPEN: short}
    reason = _claimed(dispute, claim, possible)
    ruling = refuse(reason, [card], card=card, count=dispute.face_down + 1, **_figure(reason, claim, rules))
    return replace(verdicts.pickup(ruling, dispute, rules), on_trust=True)


def discard(dispute: Dispute, _claim: HandClaim) -> Verdict:
    """The verdict on a discard, which shows no card of the hand. A refusal trusts that another card could be thrown."""
    if dispute.cards(HAND):
        raise does_not_fit()
    ruling = DISCARD.judge(dispute.position, _rules(dispute))
    return replace(verdicts.discard(ruling, dispute, _rules(dispute)), on_trust=not ruling.legal)


def close(dispute: Dispute, claim: HandClaim) -> Verdict:
    """The claimed refusal to close. A hand that closes shows every card, and so is never retold."""
    rules, held, opened = _rules(dispute), dispute.face_down, _opened(dispute)
    table = read_table(dispute.groups("melds"), rules)
    possible: dict[Refused, range] = {}
    if "first_turn" in dispute.switches:
        possible = {Refused.FIRST_TURN: _NO_FIGURE}
    elif held > 1:
        possible = {Refused.NO_CARD_TO_DISCARD: _NO_FIGURE, Refused.CARDS_STUCK: range(2, held + 1)}
        possible |= _freed_joker(rules)
    if not opened and Refused.FIRST_TURN not in possible:
        possible |= {Refused.CANNOT_OPEN: range(TO_OPEN), Refused.OPENING_SPOILS_CLOSE: _NO_FIGURE}
    reason = _claimed(dispute, claim, possible)
    verdict = verdicts.close(refuse(reason, count=held, **_figure(reason, claim, rules)), dispute, rules)
    if reason is Refused.CARDS_STUCK:
        table_barred = bool(table) and not opened and not rules.layoff_when_opening
        said = stay_in_hand(_("%(number)s cards", number=number(claim.figure)), table_barred)
        verdict = replace(verdict, said=said, figure=claim.figure)
    return replace(verdict, on_trust=reason is not Refused.FIRST_TURN)


def _claimed(dispute: Dispute, claim: HandClaim, possible: dict[Refused, range]) -> Refused:
    """The refusal that the link claims, if it is among `possible` with one of the figures listed there."""
    for reason, figures in possible.items():
        if reason == claim.refusal and claim.figure in figures and not dispute.cards(HAND):
            return reason
    raise does_not_fit()


def _figure(reason: Refused, claim: HandClaim, rules: Scala40Rules) -> dict[str, Any]:
    """The link's figure as the facts of its refusal, with the rule by which an opening was counted."""
    counts_an_opening = reason in (Refused.DISCARD_DOES_NOT_OPEN, Refused.CANNOT_OPEN)
    return {"value": claim.figure, "without_jokers": counts_an_opening and rules.open_without_jokers}


def _freed_joker(rules: Scala40Rules) -> dict[Refused, range]:
    """The refusal for keeping a freed joker, at a table where that refusal is possible."""
    return {Refused.FREED_JOKER_UNPLAYED: _NO_FIGURE} if rules.freed_joker == "play" else {}


def _opened(dispute: Dispute) -> bool:
    return "unopened" not in dispute.switches_on


def _rules(dispute: Dispute) -> Scala40Rules:
    assert isinstance(dispute.rules, Scala40Rules)
    return dispute.rules
