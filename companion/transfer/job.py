"""What every kind of import shares: the job that runs it, its progress and its outcome."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Progress:
    """How many of a file's games have been checked, or stored, so far."""

    stage: Literal["checking", "storing"]
    done: int
    total: int


@dataclass
class Names:
    """What an import did to the names of the players and of the circle."""

    #: Each player's name before the import, and after it.
    renamed: list[tuple[str, str]] = field(default_factory=list)
    #: A player's name in the file, and the name given in this circle, which stays.
    kept: list[tuple[str, str]] = field(default_factory=list)
    merged: list[tuple[str, str]] = field(default_factory=list)
    #: Pairs of players who stay separate, though one copy merged them or they have the same name.
    apart: list[tuple[str, str]] = field(default_factory=list)
    #: Names that both copies had a player of. The two players are now one.
    namesakes: list[str] = field(default_factory=list)
    #: Players who were taken off the circle's list.
    removed: list[str] = field(default_factory=list)
    #: The circle's new name: empty if the name was taken away, and None if it did not change.
    circle: str | None = None

    def __bool__(self) -> bool:
        """Whether there is anything to report."""
        return self != Names()


#: What became of a tournament. A `differing` one went on differently in two places, and a person has yet to choose.
Became = Literal["added", "continued", "differing", "deleted", "restored"]


@dataclass(frozen=True)
class TournamentNews:
    """What an import did to one tournament."""

    id: str
    name: str
    became: Became


@dataclass
class Outcome:
    """What an import did. Each list of games holds the ids that those games have in this circle."""

    added: list[str] = field(default_factory=list)
    #: The file went on from where the circle's copy stopped.
    continued: list[str] = field(default_factory=list)
    #: The circle had the whole game already.
    unchanged: list[str] = field(default_factory=list)
    #: The game went on differently in two places. Every version is kept, and a person has yet to choose.
    differing: list[str] = field(default_factory=list)
    #: Another version now counts, as was chosen elsewhere, or one that does not count has come in.
    settled: list[str] = field(default_factory=list)
    deleted: list[str] = field(default_factory=list)
    #: Brought back elsewhere, or deleted here but played on there.
    restored: list[str] = field(default_factory=list)
    #: Deleted in the file, but kept here because the game was brought back or played on.
    not_deleted: list[str] = field(default_factory=list)
    redated: list[str] = field(default_factory=list)
    #: Games that now have a rematch from each copy.
    rematched_twice: list[str] = field(default_factory=list)
    #: Every game that is not deleted, in the order of the file.
    games: list[str] = field(default_factory=list)
    names: Names = field(default_factory=Names)
    tournaments: list[TournamentNews] = field(default_factory=list)


class Job(ABC):
    """An import of `total` games. The caller does the work by iterating over `run`, so progress needs no thread.

    A job that is cut short leaves only whole games, and importing the same file again adds the rest.
    """

    def __init__(self, total: int) -> None:
        self.total = total
        self.outcome = Outcome()

    @abstractmethod
    def run(self) -> Iterator[Progress]:
        """Import the file step by step, filling in `outcome`. Any `Impossible` is raised before anything is stored."""

    def finish(self) -> Outcome:
        """Run the whole import and return its outcome."""
        for _ in self.run():
            pass
        return self.outcome
