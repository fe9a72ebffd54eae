"""From a dispute to its verdict, with what other tables would say."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from companion.rules.house import HouseRules, Value
from companion.rules.problems import Impossible
from companion.rules.referee.elsewhere import Elsewhere, here_and_elsewhere
from companion.web.languages import _
from companion.web.pages.referee import scala40, scopa
from companion.web.pages.referee.dispute import Dispute
from companion.web.pages.referee.taps import check_pack
from companion.web.pages.referee.verdict import Verdict
from companion.web.rates import SOLVER_CALLS
from companion.web.wording.cards import deck_for, listed
from companion.web.wording.problems import explain
from companion.web.wording.referee.elsewhere import where

_ANSWERS: Mapping[str, Mapping[str, Callable[[Dispute, Any], Verdict]]] = {
    "scala40": scala40.ANSWERS,
    "scopa": scopa.ANSWERS,
}
_SOLVED = ("opening", "best", "pickup", "close")


def answer(dispute: Dispute) -> Verdict | None:
    """None while the question waits for cards. Cards that cannot be raise `Impossible`."""
    check_pack(dispute)
    if dispute.waiting_for:
        return None
    if dispute.question.name in _SOLVED:
        SOLVER_CALLS.spend()
    return with_elsewhere(partial(_ANSWERS[dispute.question.game][dispute.question.name], dispute), dispute.rules)


def with_elsewhere(ask: Callable[[Any], Verdict], rules: HouseRules) -> Verdict:
    verdict, others = here_and_elsewhere(ask, rules, lambda verdict: verdict.gist)
    return replace(verdict, elsewhere=_elsewhere(others, rules) if verdict.in_short else "")


def cannot_be(problem: Impossible, dispute: Dispute) -> Verdict:
    ruling: Any = problem.facts.get("ruling")
    said = explain(problem, deck=deck_for(dispute.rules))
    return Verdict("no", _("That cannot be"), said, ruling and ruling.rule, culprits=ruling.culprits if ruling else ())


def _elsewhere(others: Sequence[Elsewhere[Verdict]], rules: HouseRules) -> str:
    """`illegal where…, or where…`. Of several numbers that give the same answer, the nearest speaks for the rest."""

    def distance(other: Elsewhere[Verdict]) -> int:
        here = getattr(rules, other.option)
        return abs(other.value - here) if isinstance(other.value, int) else 0

    places: dict[str, dict[tuple[str, Value], str]] = {}
    for other in sorted(others, key=distance):
        if other.answer.in_short:
            key = other.option, other.value if isinstance(other.value, str) else None
            places.setdefault(other.answer.in_short, {}).setdefault(key, where(other.option, other.value))
    return "; ".join(f"{short} {listed(clauses.values(), either=True)}" for short, clauses in places.items())
