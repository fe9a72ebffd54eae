"""An import under way. Whoever iterates it does the work, so progress needs no thread."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Progress:
    stage: Literal["checking", "storing"]
    done: int
    total: int


@dataclass
class Outcome:
    """The circle's id for each game in the file, by what became of it."""

    added: list[str] = field(default_factory=list)
    #: The file went on from where the circle's copy stopped.
    continued: list[str] = field(default_factory=list)
    #: The circle had all of it already.
    unchanged: list[str] = field(default_factory=list)
    #: Both copies were changed after they parted. The circle keeps its own.
    differing: list[str] = field(default_factory=list)
    #: All of them that are not deleted, in the order of the file.
    games: list[str] = field(default_factory=list)


class Job(ABC):
    """One that is cut short leaves only whole games, and the same file again adds the rest."""

    def __init__(self, total: int) -> None:
        self.total = total
        self.outcome = Outcome()

    @abstractmethod
    def run(self) -> Iterator[Progress]:
        """Raises `Impossible`, if at all, before anything is stored."""

    def finish(self) -> Outcome:
        for _ in self.run():
            pass
        return self.outcome
