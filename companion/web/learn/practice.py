"""A set of exercises as a function of its seed."""

from dataclasses import replace
from random import Random

from companion.web.learn.contract import Exercise, cases_of
from companion.web.referee.answer import verdict_on
from companion.web.referee.contract import screen_of
from companion.web.referee.dispute import Dispute
from companion.web.referee.verdict import Verdict

QUESTIONS = 8


def exercise(game: str, seed: int, number: int) -> Exercise:
    """No kind of case comes twice in a set. `number` counts from 0."""
    case = Random(seed).sample(cases_of(game), QUESTIONS)[number]
    random = Random(f"{seed}/{number}")
    while (dealt := case(random)) is None:
        pass
    return dealt


def verdict_of(move: Dispute) -> Verdict:
    """A lesson has all its cards, so an empty table is empty, where a screen would wait for taps."""
    return verdict_on(move, move.position, screen_of(move).verdict)


def marked(dealt: Exercise) -> tuple[int, Verdict]:
    """The right choice, and the referee's reason without what only a real dispute needs."""
    verdict = verdict_of(dealt.dispute)
    [right] = (index for index, choice in enumerate(dealt.choices) if choice.gist == verdict.gist)
    # A red cross for "Not a meld" would look like a wrong answer.
    return right, replace(verdict, tone="plain", elsewhere="", refusal=None, rows=verdict.rows or dealt.working)
