"""Follows a learner's taps in one step of a lesson, and has the referee rule on them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from companion.rules.cards import AnyCard
from companion.web.learn.contract import LessonStep, Pile, Task
from companion.web.learn.practice import verdict_of
from companion.web.referee.dispute import Cards
from companion.web.referee.phrases import all_of
from companion.web.referee.taps import less
from companion.web.referee.verdict import Verdict
from companion.web.shared.languages import _
from companion.web.shared.wording.cards import Deck


@dataclass(frozen=True)
class Attempt:
    """How far the learner has got with a step's task."""

    picked: Cards = ()
    #: The referee's verdict on the latest tap, if that tap completed a move.
    verdict: Verdict | None = None
    #: The cards of a move that failed. They are put back, so that the next tap starts another go.
    missed: Cards = ()

    @property
    def is_done(self) -> bool:
        return self.verdict is not None and not self.missed


def after_taps(step: LessonStep, attempt: Attempt, taps: Iterable[str]) -> Attempt:
    """The attempt after each tap in turn. A tap on no card of the step, or after the task is done, changes nothing."""
    offered = {str(card): (pile, card) for pile in step.piles if pile.picks for card in pile.cards}
    for tap in taps:
        if step.task and tap in offered and not attempt.is_done:
            attempt = _judged(step.task, _toggled(attempt.picked, *offered[tap]))
    return attempt


def _toggled(picked: Cards, pile: Pile, card: AnyCard) -> Cards:
    """Pick a card or put it back. Where no more can be picked from its pile, it takes the place of the oldest."""
    if card in picked:
        return less(picked, card)
    from_pile = [each for each in picked if each in pile.cards]
    return (*(less(picked, from_pile[0]) if len(from_pile) == pile.picks else picked), card)


def _judged(task: Task, picked: Cards) -> Attempt:
    move = task.asks(picked) if picked else None
    if move is None:
        return Attempt(picked)
    verdict = verdict_of(move)
    if task.is_done(verdict):
        return Attempt(picked, replace(verdict, said=task.praise or verdict.said))
    return Attempt((), verdict, missed=picked)


def told(before: Attempt, after: Attempt, deck: Deck) -> str:
    """Say which cards the latest taps picked and put back, for someone who cannot see them move."""
    held = after.missed or after.picked
    said = []
    if put_back := [card for card in before.picked if card not in held]:
        said.append(_("You put back %(cards)s.", cards=all_of(put_back, deck)))
    if picked := [card for card in held if card not in before.picked]:
        said.append(_("You pick %(cards)s.", cards=all_of(picked, deck)))
    return " ".join(said)
