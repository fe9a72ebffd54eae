"""Limit the length of a search, so that no question can hold up the server."""

from dataclasses import dataclass

from companion.rules.problems import Impossible
from companion.rules.referee.problems import RefereeProblem

#: A step is one meld or lay-off tried in one position. docs/figures.md gives the most that any position has needed.
MOST_STEPS = 1_000_000


@dataclass
class Effort:
    """A count of the steps that one question has taken, which refuses the question once they pass `most`."""

    most: int = MOST_STEPS
    spent: int = 0

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.spent > self.most:
            raise Impossible(RefereeProblem.TOO_HARD, "hand")
