"""Lets the cards that are given choose among the questions of Scopa."""

from dataclasses import replace

from companion.rules.referee.question import HAND
from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.pack import captures_as
from companion.rules.scopa.questions import CAPTURES, DEAL, PLAY, SCOPA
from companion.rules.scopa.referee import dealt_face_up, sum_to_take
from companion.web.referee.contract import Unfinished
from companion.web.referee.dispute import Dispute
from companion.web.shared.languages import _

_NO_CARDS_DEALT = replace(DEAL, zones=())


def question_about_a_capture(dispute: Dispute) -> Dispute:
    """Ask what the card can take until the player says what it took, and of the last card whether it is a scopa."""
    if dispute.waiting_for:
        return dispute
    table, taken = set(dispute.cards("table")), set(dispute.cards("taken"))
    if dispute.cards(HAND) or "took_nothing" in dispute.switches:
        return replace(dispute, question=PLAY)
    clears_the_table = table in _legal_captures(dispute) and taken in (table, set())
    if clears_the_table and "last_card" in dispute.switches:
        return replace(dispute, question=SCOPA)
    return replace(dispute, question=PLAY if taken else CAPTURES)


def capture_unfinished(dispute: Dispute) -> Unfinished | None:
    """Hold back a refusal while the cards taken may be only half tapped, or a hand waits for what was taken."""
    taken = set(dispute.cards("taken"))
    if dispute.waiting_for or "took_nothing" in dispute.switches:
        return None
    if not taken:
        return Unfinished(_("Tap “Taken” and its cards, or “Took nothing”.")) if dispute.cards(HAND) else None
    is_part = any(taken < capture for capture in _legal_captures(dispute)) or _falls_short(dispute)
    return Unfinished(_("Tap the other cards that were taken."), may_be_all=True) if is_part else None


def question_about_a_deal(dispute: Dispute) -> Dispute:
    """With ten cards each none is dealt to the table, so the verdict waits for none."""
    assert isinstance(dispute.rules, ScopaRules)
    return dispute if dealt_face_up(dispute.rules) else replace(dispute, question=_NO_CARDS_DEALT)


def _falls_short(dispute: Dispute) -> bool:
    """Whether the cards taken add up to too little, while the table has others."""
    assert isinstance(dispute.rules, ScopaRules)
    position, rules = dispute.position, dispute.rules
    total = sum(captures_as(card, rules) for card in position.cards("taken"))
    has_more = len(position.cards("taken")) < len(position.cards("table"))
    return has_more and total < sum_to_take(position.card("played"), rules)


def _legal_captures(dispute: Dispute) -> list[set[object]]:
    assert isinstance(dispute.rules, ScopaRules)
    return [set(group) for group in CAPTURES.judge(dispute.position, dispute.rules)]
