"""Typed cards put to the referee, whose verdict the search box shows as it is."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.rules.problems import Impossible
from companion.rules.referee.problems import RefereeProblem
from companion.web.referee.address import Fields, address, fields
from companion.web.referee.answer import answer, cannot_be
from companion.web.referee.contract import screen_of
from companion.web.referee.dispute import Dispute
from companion.web.referee.verdict import Verdict
from companion.web.shared.languages import _


@dataclass(frozen=True)
class BoxRuling:
    #: The question that the cards were taken to ask.
    question: str
    verdict: Verdict
    #: The same dispute on the referee's screen, if it can be shown there.
    fields: Fields | None = None
    #: What was ruled on, unless no table could hold those cards.
    asked: Dispute | None = None
    #: How the referee's screen will take the same cards otherwise.
    on_screen: str = ""

    def address(self, sheet: str | None) -> str:
        return address(self.fields or [], sheet)


def as_on_screen(dispute: Dispute) -> Verdict:
    verdict = answer(dispute)
    assert verdict, "Every question that typed cards ask comes with its cards."
    return verdict


def rule_on(dispute: Dispute, verdict_on: Callable[[Dispute], Verdict] = as_on_screen) -> BoxRuling:
    title = _(screen_of(dispute).title)
    try:
        _check_sizes(dispute)
        return BoxRuling(title, verdict_on(dispute), fields(dispute), dispute)
    except Impossible as problem:
        return BoxRuling(title, cannot_be(problem, dispute))


def _check_sizes(dispute: Dispute) -> None:
    """The referee's screens stop taking taps at these sizes; typed cards have to be counted."""
    for zone in dispute.question.zones:
        groups = dispute.groups(zone.name)
        if len(groups) > zone.repeats > 1:
            raise Impossible(RefereeProblem.TOO_MANY_GROUPS, count=len(groups), most=zone.repeats)
        for group in groups if zone.repeats > 1 else [dispute.cards(zone.name)]:
            if len(group) > zone.most:
                raise Impossible(RefereeProblem.TOO_MANY_CARDS, count=len(group), most=zone.most)
