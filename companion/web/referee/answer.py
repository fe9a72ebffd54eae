"""Rules on a dispute, and adds to the verdict what it assumes and what other tables would say."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from companion.rules.house import Value
from companion.rules.problems import Impossible
from companion.rules.referee.elsewhere import Elsewhere, here_and_elsewhere
from companion.rules.referee.problems import RefereeProblem
from companion.rules.referee.question import Answer, C, Position, Question, Rules
from companion.web.referee.contract import chosen_by_cards, referee_of, screen_of
from companion.web.referee.dispute import Dispute
from companion.web.referee.elsewhere import where
from companion.web.referee.taps import check_pack
from companion.web.referee.verdict import OtherTable, Verdict
from companion.web.shared.games.parts import deck_for
from companion.web.shared.languages import _
from companion.web.shared.rates import SOLVER_CALLS
from companion.web.shared.wording.problems import explain


def answer(dispute: Dispute) -> Verdict | None:
    """The verdict on a dispute, or None while the question lacks cards. Cards that cannot be raise `Impossible`."""
    check_pack(dispute)
    dispute = chosen_by_cards(dispute)
    return None if dispute.waiting_for else verdict_on(dispute, dispute.position, screen_of(dispute).verdict)


def verdict_on(dispute: Dispute, position: Position[Any], word: Callable[[Any, Dispute, Any], Verdict]) -> Verdict:
    """Judge a position under the dispute's house rules and under other tables', wording each answer with `word`."""
    judge = asking(dispute.question, position)
    verdict, others = here_and_elsewhere(
        lambda rules: word(judge(rules), dispute, rules), dispute.rules, lambda verdict: verdict.gist
    )

    def matters(switch: str) -> bool:
        # The solver is too slow to ask again, so every switch of its questions is taken to matter.
        if dispute.question.uses_solver:
            return True
        try:
            flipped = dispute.question.judge(replace(position, switches=position.switches | {switch}), dispute.rules)
        except Impossible:
            return False
        return bool(word(flipped, dispute, dispute.rules).gist != verdict.gist)

    return with_assumptions(with_elsewhere(verdict, others, dispute), dispute, matters)


def with_assumptions(verdict: Verdict, dispute: Dispute, matters: Callable[[str], bool]) -> Verdict:
    """Add to a verdict what it takes for granted, and what it worked out from the size of the hand.

    `matters` says whether turning a switch on could change the verdict. Only such switches are mentioned.
    """
    words, implied = referee_of(dispute).switches, dispute.implied
    off = [name for name in dispute.question.switches if name not in dispute.switches and name not in implied]
    assumed = [words[name].assumed for name in off if words[name].bears_on(verdict) and matters(name)]
    empty = (each for zone, each in screen_of(dispute).zones.items() if not dispute.cards(zone))
    assumed += [each.assumed for each in empty if verdict.refusal in each.assumed_by]
    inferred = [words[name].inferred for name, on in implied.items() if on != (name in dispute.switches)]
    return replace(verdict, assumed=tuple(map(_, assumed)), inferred=tuple(map(_, inferred)))


def asking(question: Question[C, Rules, Answer], position: Position[C]) -> Callable[[Rules], Answer]:
    """A function that judges the position under any house rules.

    The rate limit counts one call of the solver, however many tables are then compared.
    """
    if question.uses_solver:
        SOLVER_CALLS.spend()
    return partial(question.judge, position)


def cannot_be(problem: Impossible, dispute: Dispute) -> Verdict:
    """The verdict that explains why no table could hold the dispute's cards, or why they get no ruling as they are."""
    ruling: Any = problem.facts.get("ruling")
    said = explain(problem, deck=deck_for(dispute.rules))
    if problem.code in (RefereeProblem.TOO_HARD, *referee_of(dispute).asks_for_more):
        return Verdict("plain", _("No verdict yet"), said)
    verdict = Verdict("no", _("That cannot be"), said)
    return replace(verdict, rule=ruling.rule, culprits=ruling.culprits, refusal=ruling.reason) if ruling else verdict


def with_elsewhere(verdict: Verdict, others: Sequence[Elsewhere[Verdict]], dispute: Dispute) -> Verdict:
    """Add to a verdict what it would be under each house rule that such a table might play: "illegal where…".

    If several values of a numeric house rule give the same answer, only the value nearest this table's is named.
    """
    rules, might_play = dispute.rules, referee_of(dispute).might_play

    def distance(other: Elsewhere[Verdict]) -> int:
        return abs(other.value - getattr(rules, other.option)) if isinstance(other.value, int) else 0

    tables: dict[tuple[str, str, Value], OtherTable] = {}
    for other in sorted(others, key=distance):
        option, value, short = other.option, other.value, other.answer.in_short
        if verdict.in_short and short and might_play(rules, option, value):
            table = OtherTable(option, value, other.answer.gist, f"{short} {where(rules, option, value)}")
            tables.setdefault((short, option, value if isinstance(value, str) else None), table)
    return replace(verdict, elsewhere=tuple(tables.values()))
