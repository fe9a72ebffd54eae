"""What a game with a referee supplies to teach it: the steps of a lesson, and cases for practice."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from companion.web.referee.dispute import Cards, Dispute
from companion.web.referee.verdict import WorkingLine


class Pile(NamedTuple):
    """One labelled place in a picture of the table, such as a hand or the discard pile."""

    label: str
    groups: Sequence[Cards] = ()
    #: The cards that are highlighted.
    lit: Cards = ()
    face_down: int = 0


@dataclass(frozen=True)
class LessonStep:
    """One page of a lesson: a picture of the table, and a few words about it."""

    title: str
    text: str
    piles: Sequence[Pile]
    #: The id of the rule that the step teaches.
    rule: str
    #: What is played in the step, as questions to the referee. The page quotes the answer to the first.
    moves: Sequence[Dispute] = ()
    quotes_the_referee: bool = True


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
