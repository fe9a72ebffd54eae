"""Writes and reads the link to a verdict on a hand. The link holds no card that the verdict does not show.

Whoever opens the link gets a new ruling on the cards that are shown. About the cards face down, the link gives only
their number, a `HandClaim`, and the house rules that would change the verdict. These are codes and small numbers, which
the page words itself, so a forged link cannot put its own text into a verdict.
"""

from collections import Counter
from dataclasses import replace

from werkzeug.datastructures import MultiDict

from companion.rules.cards import undeclared
from companion.rules.problems import Impossible
from companion.rules.referee.elsewhere import Elsewhere
from companion.rules.referee.problems import RefereeProblem
from companion.rules.referee.question import HAND
from companion.web.referee.address import Fields, fields, read_group, spelt, written
from companion.web.referee.answer import answer, with_assumptions, with_elsewhere
from companion.web.referee.contract import screen_of
from companion.web.referee.dispute import Dispute, Spot
from companion.web.referee.elsewhere import legality
from companion.web.referee.taps import check_pack
from companion.web.referee.verdict import HandClaim, Verdict
from companion.web.shared.rates import SOLVER_CALLS

#: The field for the number of cards face down, which every such link has.
FACE_DOWN = "face_down"
#: The largest figure that a link may claim, since no hand is worth more.
_LARGEST_FIGURE = 200


def sent_fields(dispute: Dispute, verdict: Verdict) -> Fields:
    """The query fields of the link to this verdict, with only those cards of the hand that the verdict uses."""
    hand = undeclared(dispute.cards(HAND))
    # In the verdict's order, since the order of tapping could hint at the cards in between.
    shown = list((Counter(undeclared(verdict.uses)) & Counter(hand)).elements())
    face_down = dispute.face_down + len(hand) - len(shown)
    # The count comes last, so that an address that was cut short is not taken for a whole one.
    some = [*fields(dispute, without=HAND), ("shown", spelt(shown))]
    if face_down:
        some += [("refused", str(verdict.refusal or "")), ("figure", str(verdict.figure or ""))]
        for other in verdict.elsewhere:
            figure = f".{other.gist}" if screen_of(dispute).in_short else ""
            some.append(("elsewhere", f"{other.option}.{written(other.value)}{figure}"))
    return [(name, value) for name, value in (*some, (FACE_DOWN, str(face_down))) if value]


def is_sent(given: "MultiDict[str, str]") -> bool:
    """Whether a query is that of a link to a verdict on a hand, even one that was cut short."""
    return any(name in given for name in (FACE_DOWN, "shown", "refused"))


def with_shown_cards(dispute: Dispute, given: "MultiDict[str, str]") -> Dispute:
    """Give a dispute the hand that a link describes: the cards shown, and how many lie face down."""
    zone, problems = dispute.question.zone(HAND), list[Impossible]()
    if zone is None:
        raise does_not_fit()
    shown = undeclared(read_group(given.get("shown", ""), zone, dispute.game, problems))
    if problems:
        raise problems[0]
    return replace(dispute.put(Spot(HAND), shown), face_down=_number(given.get(FACE_DOWN, ""), zone.most - len(shown)))


def retold(dispute: Dispute, given: "MultiDict[str, str]") -> Verdict:
    """Make the verdict of a link again. Raises `Impossible` if the link claims what its cards contradict."""
    if not dispute.face_down:
        if verdict := answer(dispute):
            return verdict
        raise does_not_fit()
    check_pack(dispute)
    # The cards face down stand for the hand; every other zone needs its own.
    others = replace(dispute.question, zones=tuple(zone for zone in dispute.question.zones if zone.name != HAND))
    retold = screen_of(dispute).retold
    if replace(dispute, question=others).waiting_for or not retold:
        raise does_not_fit()
    if dispute.question.uses_solver:
        SOLVER_CALLS.spend()
    claim = HandClaim(given.get("refused", ""), _number(given.get("figure", "0"), _LARGEST_FIGURE))
    verdict = retold(dispute, claim)
    if HandClaim(verdict.refusal or "", verdict.figure) != claim:
        raise does_not_fit()
    tables = [_other_table(text, dispute, verdict) for text in dict.fromkeys(given.getlist("elsewhere"))]
    if any(_is_disproved(each, dispute, claim) for each in tables):
        raise does_not_fit()
    return with_assumptions(
        with_elsewhere(verdict, tables, dispute),
        dispute,
        lambda _switch: dispute.question.uses_solver or bool(verdict.refusal),
    )


def does_not_fit() -> Impossible:
    """The refusal of a link whose verdict does not fit its cards."""
    return Impossible(RefereeProblem.VERDICT_DOES_NOT_FIT)


def _other_table(text: str, dispute: Dispute, here: Verdict) -> Elsewhere[Verdict]:
    """Read another table's verdict from `jokers_per_meld.1`, or `jokers_per_meld.1.36` if the verdict is a number."""
    name, value, figure, *_rest = (*text.split("."), "", "")
    option = dispute.rules.refereed().get(name)
    choices = (
        {written(choice): choice for choice in option.choices if choice != getattr(dispute.rules, name)}
        if option
        else {}
    )
    if value not in choices:
        raise does_not_fit()
    if in_short := screen_of(dispute).in_short:
        number = _number(figure, _LARGEST_FIGURE)
        there = replace(here, gist=number, in_short=in_short(number))
    else:
        there = replace(here, gist=not here.gist, in_short=legality(not here.gist))
    return Elsewhere(name, choices[value], there)


def _is_disproved(other: Elsewhere[Verdict], dispute: Dispute, claim: HandClaim) -> bool:
    """Whether the shown cards alone prove that the other table's verdict is not what the link says."""
    retold = screen_of(dispute).retold
    assert retold
    try:
        there = retold(replace(dispute, rules=dispute.rules.but(**{other.option: other.value})), claim)
    except Impossible:
        return False
    return not there.on_trust and there.gist != other.answer.gist


def _number(text: str, most: int) -> int:
    """Read a whole number from 0 to `most`, or refuse the link."""
    if text not in map(str, range(most + 1)):
        raise does_not_fit()
    return int(text)
