"""What a game with a referee supplies to teach it: the steps of a lesson, and cases for practice."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from companion.web.referee.dispute import Cards, Dispute
from companion.web.referee.verdict import Verdict, WorkingLine


class Pile(NamedTuple):
    """One labelled place in a picture of the table, such as a hand or the discard pile."""

    label: str
    groups: Sequence[Cards] = ()
    #: The cards that are highlighted.
    lit: Cards = ()
    face_down: int = 0
    #: How many of its cards the learner may pick at once. A pile with 0 cannot be tapped.
    picks: int = 0
    #: A number to write under each card.
    value: Callable[[Any], int] | None = None
    #: Whether the cards are crossed out, as being no part of the game.
    taken_out: bool = False

    @property
    def cards(self) -> Cards:
        return tuple(card for group in self.groups for card in group)


@dataclass(frozen=True)
class Task:
    """A move for the learner to make by tapping cards. It holds no answer: the referee rules on what was tapped."""

    prompt: str
    #: Makes a question for the referee of the cards picked so far, or returns None while more are needed.
    asks: Callable[[Cards], Dispute | None]
    #: Whether a verdict is the one that the learner was asked to get.
    is_done: Callable[[Verdict], bool] = lambda verdict: verdict.tone == "yes"
    #: What to say of a move that succeeds, where the referee's own sentences would be beside the point.
    praise: str = ""


@dataclass(frozen=True)
class LessonStep:
    """One page of a lesson: a picture of the table, a few words about it, and usually a move to make."""

    title: str
    text: str
    piles: Sequence[Pile]
    #: The id of the rule that the step teaches.
    rule: str
    task: Task | None = None


class ExerciseChoice(NamedTuple):
    """One answer that an exercise offers, as words or as cards."""

    #: The choice is right if this is the gist of the referee's verdict.
    gist: Hashable
    label: str = ""
    cards: Cards = ()


@dataclass(frozen=True)
class Exercise:
    """A question for the learner, which the referee marks by ruling on `dispute`."""

    question: str
    dispute: Dispute
    piles: Sequence[Pile]
    choices: Sequence[ExerciseChoice]
    hint: str = ""
    #: Sums to show with a verdict that has none of its own.
    working: tuple[WorkingLine, ...] = ()


#: Deals an exercise of one instructive kind, or returns None if the cards fell otherwise and must be dealt again.
Case = Callable[[Random], Exercise | None]


@dataclass(frozen=True)
class Course:
    """All that teaches one game."""

    #: Makes the lesson's steps, in the request's language.
    steps: Callable[[], Sequence[LessonStep]]
    cases: Sequence[Case]


_COURSES: dict[str, Course] = {}


def register_course(game: str, course: Course) -> None:
    """Give a game its lesson and practice. Its package in `web/games` calls this as it is imported."""
    _COURSES[game] = course


def steps_of(game: str) -> Sequence[LessonStep]:
    return _COURSES[game].steps()


def cases_of(game: str) -> Sequence[Case]:
    return _COURSES[game].cases
