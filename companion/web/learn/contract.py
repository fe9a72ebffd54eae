"""What a game with a referee supplies to teach it: `steps` in its `lesson.py`, and `CASES` in its `practice.py`."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from companion.web.referee.dispute import Cards, Dispute
from companion.web.referee.verdict import Row


class Pile(NamedTuple):
    """One labelled place of a picture."""

    label: str
    groups: Sequence[Cards] = ()
    #: The cards to look at.
    lit: Cards = ()
    face_down: int = 0


@dataclass(frozen=True)
class Step:
    title: str
    text: str
    piles: Sequence[Pile]
    #: The id of the rule that it teaches.
    rule: str
    #: What is played in it, as questions to the referee. The page quotes the answer to the first.
    moves: Sequence[Dispute] = ()
    quotes_the_referee: bool = True


class Choice(NamedTuple):
    #: It is right if this is the gist of the referee's verdict.
    gist: Hashable
    label: str = ""
    cards: Cards = ()


@dataclass(frozen=True)
class Exercise:
    question: str
    dispute: Dispute
    piles: Sequence[Pile]
    choices: Sequence[Choice]
    hint: str = ""
    #: Sums to show with a verdict that has none of its own.
    working: tuple[Row, ...] = ()


#: Deals an exercise of one instructive kind, or None if the cards fell otherwise.
Case = Callable[[Random], Exercise | None]


@dataclass(frozen=True)
class Course:
    """All that teaches one game."""

    #: Makes the lesson's steps, in the request's language.
    steps: Callable[[], Sequence[Step]]
    cases: Sequence[Case]


_COURSES: dict[str, Course] = {}


def register_course(game: str, course: Course) -> None:
    """Give a game its lesson and practice. Its package in `web/games` calls this as it is imported."""
    _COURSES[game] = course


def steps_of(game: str) -> Sequence[Step]:
    return _COURSES[game].steps()


def cases_of(game: str) -> Sequence[Case]:
    return _COURSES[game].cases
