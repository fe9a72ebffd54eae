"""From a dispute to its verdict, with what other tables would say."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from companion.rules.house import HouseRules, Value
from companion.rules.problems import Impossible
from companion.rules.referee.elsewhere import Elsewhere, here_and_elsewhere
from companion.rules.referee.question import Answer, C, Position, Question, Rules
from companion.web.referee.contract import referee_of, screen_of
from companion.web.referee.dispute import Dispute
from companion.web.referee.elsewhere import where
from companion.web.referee.taps import check_pack
from companion.web.referee.verdict import Verdict
from companion.web.shared.games.parts import deck_for
from companion.web.shared.languages import _
from companion.web.shared.rates import SOLVER_CALLS
from companion.web.shared.wording.cards import listed
from companion.web.shared.wording.problems import explain


def answer(dispute: Dispute) -> Verdict | None:
    """None while the question waits for cards. Cards that cannot be raise `Impossible`."""
    check_pack(dispute)
    return None if dispute.waiting_for else verdict_on(dispute, dispute.position, screen_of(dispute).verdict)


def verdict_on(dispute: Dispute, position: Position[Any], word: Callable[[Any, Dispute, Any], Verdict]) -> Verdict:
    """Ask the question at this table and at the others, and put its answer into words with `word`."""
    judge = asking(dispute.question, position)
    verdict, others = here_and_elsewhere(
        lambda rules: word(judge(rules), dispute, rules), dispute.rules, lambda verdict: verdict.gist
    )

    def matters(switch: str) -> bool:
        # The solver is not asked again for this: each switch of its questions often matters.
        flipped = replace(position, switches=position.switches | {switch})
        return (
            dispute.question.uses_solver
            or word(dispute.question.judge(flipped, dispute.rules), dispute, dispute.rules).gist != verdict.gist
        )

    return with_assumptions(with_elsewhere(verdict, others, dispute.rules), dispute, matters)


def with_assumptions(verdict: Verdict, dispute: Dispute, matters: Callable[[str], bool]) -> Verdict:
    words, implied = referee_of(dispute).switches, dispute.implied
    off = [name for name in dispute.question.switches if name not in dispute.switches and name not in implied]
    assumed = [words[name].assumed for name in off if matters(name)]
    empty = (each for zone, each in screen_of(dispute).zones.items() if not dispute.cards(zone))
    assumed += [each.assumed for each in empty if verdict.refusal in each.assumed_by]
    inferred = [words[name].inferred for name, on in implied.items() if on != (name in dispute.switches)]
    return replace(verdict, assumed=tuple(map(_, assumed)), inferred=tuple(map(_, inferred)))


def asking(question: Question[C, Rules, Answer], position: Position[C]) -> Callable[[Rules], Answer]:
    """The answer under any house rules. It counts as one call of the solver, however many tables are compared."""
    if question.uses_solver:
        SOLVER_CALLS.spend()
    return partial(question.judge, position)


def cannot_be(problem: Impossible, dispute: Dispute) -> Verdict:
    ruling: Any = problem.facts.get("ruling")
    said = explain(problem, deck=deck_for(dispute.rules))
    verdict = Verdict("no", _("That cannot be"), said)
    return replace(verdict, rule=ruling.rule, culprits=ruling.culprits, refusal=ruling.reason) if ruling else verdict


def with_elsewhere(verdict: Verdict, others: Sequence[Elsewhere[Verdict]], rules: HouseRules) -> Verdict:
    """`illegal where…, or where…`. Of several numbers that give the same answer, the nearest speaks for the rest."""

    def distance(other: Elsewhere[Verdict]) -> int:
        here = getattr(rules, other.option)
        return abs(other.value - here) if isinstance(other.value, int) else 0

    places: dict[str, dict[tuple[str, Value], Elsewhere[Verdict]]] = {}
    for other in sorted(others, key=distance):
        if verdict.in_short and other.answer.in_short:
            key = other.option, other.value if isinstance(other.value, str) else None
            places.setdefault(other.answer.in_short, {}).setdefault(key, other)
    said = "; ".join(
        f"{short} {listed((where(rules, each.option, each.value) for each in tables.values()), either=True)}"
        for short, tables in places.items()
    )
    return replace(
        verdict, elsewhere=said, others=tuple(each for tables in places.values() for each in tables.values())
    )
