"""Typed cards put to the referee, whose verdict the search box shows as it is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from companion.rules.cards import Joker
from companion.rules.house import HouseRules
from companion.rules.problems import Impossible, Problem
from companion.rules.referee.book import Scala40Rule
from companion.rules.referee.problems import RefereeProblem
from companion.rules.referee.scala40 import Meld, Refused, judge_meld, judge_opening, judge_ungrouped
from companion.rules.scala40.hand import HandCard, check_hand, penalties
from companion.rules.scala40.house import Scala40Rules
from companion.rules.scala40.pack import Seen
from companion.web.languages import _
from companion.web.pages.referee.address import Fields, address, fields
from companion.web.pages.referee.answer import answer, cannot_be, with_elsewhere
from companion.web.pages.referee.dispute import Cards, Dispute
from companion.web.pages.referee.questions import QUESTIONS
from companion.web.pages.referee.verdict import Row, Verdict
from companion.web.rates import SOLVER_CALLS
from companion.web.rulebook.meaning import Asked
from companion.web.wording.referee.scala40 import short_of_forty


@dataclass(frozen=True)
class Ruled:
    #: The question that the cards were taken to ask.
    question: str
    verdict: Verdict
    #: The same dispute on the referee's screen, if it can be shown there.
    fields: Fields | None = None

    def address(self, sheet: str | None) -> str:
        return address(self.fields or [], sheet)


def rule_on(game: str, asked: Asked, rules: HouseRules) -> Ruled:
    question = QUESTIONS[game][asked.name]
    dispute = Dispute(question, rules, asked.zones)
    try:
        _check_sizes(dispute)
        verdict = _verdict(dispute)
    except Impossible as problem:
        return Ruled(_(question.title), cannot_be(problem, dispute))
    return Ruled(_(question.title), verdict, fields(dispute))


def _check_sizes(dispute: Dispute) -> None:
    """The referee's screens stop taking taps at these sizes; typed cards have to be counted."""
    for zone in dispute.question.zones:
        groups = dispute.groups(zone.name)
        for group in groups if zone.repeats > 1 else [dispute.cards(zone.name)]:
            if len(group) > zone.most:
                raise Impossible(RefereeProblem.TOO_MANY_CARDS, count=len(group), most=zone.most)
    for card in (card for zone in dispute.zones for card in dispute.cards(zone)):
        if dispute.question.game == "scopa" and isinstance(card, Joker):
            raise Impossible(Problem.NOT_IN_PACK, card=card)


def _verdict(dispute: Dispute) -> Verdict:
    groups, rules = dispute.groups("cards"), dispute.rules
    if dispute.question.name == "opening":
        SOLVER_CALLS.spend()
        return with_elsewhere(partial(_opening, groups), rules)
    verdict = answer(dispute)
    assert verdict, "Every question that typed cards ask comes with its cards."
    if dispute.question.name == "meld" and isinstance(rules, Scala40Rules):
        meld = judge_meld(groups[0], rules).outcome
        return replace(verdict, rows=_working([meld] if meld else [], groups))
    if dispute.question.name == "primiera" and len(dispute.groups("piles")) == 1 and verdict.rows:
        said = _("To see who has it, add + and the other side’s cards.")
        return Verdict("plain", "Primiera", said, verdict.rule, rows=(verdict.rows[0]._replace(label=""),))
    return verdict


def _opening(groups: Sequence[Cards], rules: Scala40Rules) -> Verdict:
    """Melds that were typed apart are judged as typed, whereas the referee's screen groups cards itself."""
    ruling = judge_opening(groups, rules) if len(groups) > 1 else judge_ungrouped(groups[0], rules)
    value, melds = (ruling.outcome.value, ruling.outcome.melds) if ruling.outcome else (0, ())
    no = short_of_forty(value) if ruling.reason is Refused.SHORT_OF_FORTY else _("No opening")
    return Verdict.of(ruling, _("Opens with %(value)s", value=value), no, rows=_working(melds, ()))


def _working(melds: Sequence[Meld], drawn: Sequence[Cards]) -> tuple[Row, ...]:
    """Cards that are `drawn` already are repeated only if their order changed, or a joker got its meaning."""
    return tuple(Row("", () if meld.cards in drawn else meld.cards, _sum(meld.values)) for meld in melds)


def _sum(values: Sequence[int]) -> str:
    return f"{' + '.join(map(str, values))} = {sum(values)}"


def count_hand(hand: Sequence[HandCard], rules: Scala40Rules) -> Ruled:
    """Cards without suits can only be counted."""
    question = QUESTIONS["scala40"]["hand"]
    try:
        check_hand(hand, Seen(), "q")
    except Impossible as problem:
        return Ruled(_(question.title), cannot_be(problem, Dispute(question, rules)))
    costs = penalties(hand, rules)
    headline = _("%(value)s left in hand", value=sum(costs))
    said = _("To have them judged as a meld, give their suits.")
    rows = (Row("", (), _sum(costs)),)
    return Ruled(_(question.title), Verdict("plain", headline, said, Scala40Rule.HAND_VALUE, rows=rows))
