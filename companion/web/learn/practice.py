"""Deals and marks practice exercises. The same seed always deals the same set."""

from dataclasses import replace
from random import Random

from companion.web.learn.contract import Exercise, cases_of
from companion.web.referee.answer import verdict_on
from companion.web.referee.contract import screen_of
from companion.web.referee.dispute import Dispute
from companion.web.referee.verdict import Verdict

#: How many exercises make a set. A game needs at least this many cases.
QUESTIONS = 8


def exercise(game: str, seed: int, number: int) -> Exercise:
    """Deal one exercise of a set, with `number` counting from 0. No case comes twice in a set."""
    case = Random(seed).sample(cases_of(game), QUESTIONS)[number]
    random = Random(f"{seed}/{number}")
    while (dealt := case(random)) is None:
        pass
    return dealt


def verdict_of(move: Dispute) -> Verdict:
    """The verdict on a move whose cards are all given. Unlike `answer`, this takes an empty zone to be empty."""
    return verdict_on(move, move.position, screen_of(move).verdict)


def marked(dealt: Exercise) -> tuple[int, Verdict]:
    """The index of the right choice, and the referee's verdict without the parts that only a real dispute needs."""
    verdict = verdict_of(dealt.dispute)
    [right] = (index for index, choice in enumerate(dealt.choices) if choice.gist == verdict.gist)
    # A red cross for "Not a meld" would look like a wrong answer.
    return right, replace(verdict, tone="plain", elsewhere=(), refusal=None, rows=verdict.rows or dealt.working)
