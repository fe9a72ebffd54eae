"""Lets the cards that are given choose among the questions of Scopa."""

from dataclasses import replace

from companion.rules.referee.question import HAND
from companion.rules.scopa.house import ScopaRules
from companion.rules.scopa.questions import CAPTURES, DEAL, PLAY, SCOPA
from companion.rules.scopa.referee import dealt_face_up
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
    is_part = any(taken < capture for capture in _legal_captures(dispute))
    return Unfinished(_("Tap the other cards that were taken."), may_be_all=True) if is_part else None


def question_about_a_deal(dispute: Dispute) -> Dispute:
    """With ten cards each none is dealt to the table, so the verdict waits for none."""
    assert isinstance(dispute.rules, ScopaRules)
    return dispute if dealt_face_up(dispute.rules) else replace(dispute, question=_NO_CARDS_DEALT)


def _legal_captures(dispute: Dispute) -> list[set[object]]:
    assert isinstance(dispute.rules, ScopaRules)
    return [set(group) for group in CAPTURES.judge(dispute.position, dispute.rules)]
