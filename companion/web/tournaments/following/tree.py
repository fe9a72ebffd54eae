"""Lays out a knock-out at tables of two as a tree, cut into branches that each fit a screen."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.rules.tournament.match import Match
from companion.rules.tournament.tournament import Tournament

#: How many matches fit in a branch's first column.
_MOST_MATCHES = 8
#: The quarter-finals stay on view to the end.
_LAST_ROUNDS = 3


@dataclass(frozen=True)
class Fork:
    """One match in the tree, drawn or still to come."""

    #: None until the match's round is drawn.
    match: Match | None
    #: Until the round is drawn: who comes from each of the two matches before it, if that is known.
    coming: tuple[int | None, ...] = ()


@dataclass(frozen=True)
class Stage:
    """One round of the tree, which is one column on the screen."""

    number: int
    #: How many matches the whole round has, of which a branch may hold only some.
    matches: int
    forks: Sequence[Fork]

    @property
    def has_names(self) -> bool:
        """Whether anyone is known yet to play in this column."""
        return any(fork.match or any(each is not None for each in fork.coming) for fork in self.forks)


def has_tree(tournament: Tournament) -> bool:
    """Return whether there is a tree to show. Larger tables are dealt anew each round, so no lines join them."""
    return bool(tournament.knockout_rounds) and tournament.setup.table_size == 2


def branches(tournament: Tournament) -> list[list[Stage]]:
    """Return the tree from the round in play onwards, as branches that are each a list of columns."""
    stages = _stages(tournament)
    in_play = len(tournament.knockout_rounds) - 1
    first = max(min(in_play, len(stages) - _LAST_ROUNDS), 0)
    shown = stages[first:]
    count = max(shown[0].matches // _MOST_MATCHES, 1)
    # Nobody reaches the later rounds of a cut tree yet, and long names need the room.
    return [[_part(stage, at, count) for stage in (shown[:2] if count > 1 else shown)] for at in range(count)]


def _stages(tournament: Tournament) -> list[Stage]:
    """Return every round of the knock-out, with those still to be drawn, up to the final."""
    stages = [
        Stage(each.number, len(each.for_the_title), [Fork(match) for match in each.for_the_title])
        for each in tournament.knockout_rounds
    ]
    while (last := stages[-1]).matches > 1:
        through = [_through(tournament, fork.match) for fork in last.forks]
        forks = [Fork(None, pair) for pair in zip(through[::2], through[1::2], strict=True)]
        stages.append(Stage(last.number + 1, len(forks), forks))
    return stages


def _through(tournament: Tournament, match: Match | None) -> int | None:
    """Return the entrant who goes on from a match, if that is known and they have not withdrawn."""
    return next((each for each in match.going_on if each not in tournament.withdrawn), None) if match else None


def _part(stage: Stage, at: int, count: int) -> Stage:
    """Cut a round into `count` equal parts, and return the one at index `at`."""
    size = stage.matches // count
    return Stage(stage.number, stage.matches, stage.forks[at * size : (at + 1) * size])
