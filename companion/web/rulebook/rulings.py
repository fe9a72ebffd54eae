"""Puts typed cards to the referee, for the search box."""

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
    """A verdict in the search box, with what is needed to open the same cards on the referee's screen."""

    #: The title of the question that the cards were taken to ask.
    question: str
    verdict: Verdict
    #: The query fields of the same dispute on the referee's screen, if the screen can show it.
    fields: Fields | None = None
    #: What was ruled on, unless no table could hold those cards.
    asked: Dispute | None = None

    def address(self, sheet: str | None) -> str:
        """The address of the referee's screen for these cards. `sheet` is the id of the game that is open, if any."""
        return address(self.fields or [], sheet)


def as_on_screen(dispute: Dispute) -> Verdict:
    """The verdict that the referee's screen would give on a dispute that has all its cards."""
    verdict = answer(dispute)
    assert verdict, "Every question that typed cards ask comes with its cards."
    return verdict


def rule_on(dispute: Dispute, verdict_on: Callable[[Dispute], Verdict] = as_on_screen) -> BoxRuling:
    """Rule on a dispute with `verdict_on`. Cards that cannot be get a verdict that says so."""
    title = _(screen_of(dispute).title)
    try:
        _check_sizes(dispute)
        return BoxRuling(title, verdict_on(dispute), fields(dispute), dispute)
    except Impossible as problem:
        return BoxRuling(title, cannot_be(problem, dispute))


def _check_sizes(dispute: Dispute) -> None:
    """Refuse more cards or groups than a zone holds. The referee's screen stops taps there, but typing has no stop."""
    for zone in dispute.question.zones:
        groups = dispute.groups(zone.name)
        if len(groups) > zone.repeats > 1:
            raise Impossible(RefereeProblem.TOO_MANY_GROUPS, count=len(groups), most=zone.repeats)
        for group in groups if zone.repeats > 1 else [dispute.cards(zone.name)]:
            if len(group) > zone.most:
                raise Impossible(RefereeProblem.TOO_MANY_CARDS, count=len(group), most=zone.most)
