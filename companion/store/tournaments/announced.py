"""Remembers the results that a tournament has announced, so that its pages can say when one has changed since.

The record belongs to one copy and does not travel, since it is about what that copy's screens have shown.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from companion.rules.tournament.draws import has_more, is_finished
from companion.rules.tournament.match import Match
from companion.rules.tournament.tournament import Tournament
from companion.store.database.ids import short_hash

#: Stands for a result that has changed since it was announced, even if it has changed back.
_CORRECTED = "corrected"


@dataclass(frozen=True)
class Announced:
    """Each result as it stood when its round was closed, and who has been said to have won."""

    #: A hash of the result, by the id of the table's seating.
    results: Mapping[str, str] = field(default_factory=dict)
    #: The winners who were named last, and any others who had been named before them.
    winners: list[int] = field(default_factory=list)
    earlier_winners: list[int] = field(default_factory=list)

    def is_corrected(self, match: Match) -> bool:
        return self.results.get(match.seating.id) == _CORRECTED

    def after(self, now: Tournament, winners: Sequence[int]) -> "Announced":
        """Add the results and the winners that have become final. A tournament that is given more rounds has none."""
        results, closed = dict(self.results), len(now.rounds) - (not is_finished(now))
        for played in now.rounds:
            for match in (each for each in played.tables if each.decided):
                is_watched = played.number <= closed or match.seating.id in results
                if is_watched and results.setdefault(match.seating.id, result := _hashed(match)) != result:
                    results[match.seating.id] = _CORRECTED
        if has_more(now):
            return Announced(results)
        if not winners or list(winners) == self.winners:
            return replace(self, results=results)
        return Announced(results, list(winners), self.winners)


def _hashed(match: Match) -> str:
    games = [(game.places, game.totals) for game in match.counted]
    return short_hash(repr((match.entrants, sorted(match.forfeits), games)), 8)
