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
    #: How many rounds had been played when the winners were named.
    rounds: int = 0
    #: Whether the latest round is closed to the tables' cards. It stays so while an organiser corrects a result.
    is_closed: bool = False

    def is_corrected(self, match: Match) -> bool:
        return self.results.get(match.seating.id) not in (None, _hashed(match))

    def after(self, now: Tournament, winners: Sequence[int], *, is_settled: bool) -> "Announced":
        """Add the results and the winners that have become final. Nothing does unless `is_settled`."""
        results, is_over, goes_on = dict(self.results), is_finished(now), has_more(now)
        for played in now.rounds if is_settled else ():
            for match in (each for each in played.tables if each.decided):
                is_watched = is_over or played is not now.rounds[-1] or match.seating.id in results
                if is_watched and results.setdefault(match.seating.id, result := _hashed(match)) != result:
                    results[match.seating.id] = _CORRECTED
        has_new_tables = any(match.seating.id not in results for played in now.rounds[-1:] for match in played.tables)
        after = replace(
            self, results=results, is_closed=is_over or (self.is_closed and not (goes_on or has_new_tables))
        )
        # Rounds that are added after the end correct nothing.
        if len(now.rounds) + goes_on > self.rounds:
            after = replace(after, winners=[], earlier_winners=[])
        if is_settled and winners and list(winners) != after.winners:
            after = replace(after, winners=list(winners), earlier_winners=after.winners, rounds=len(now.rounds))
        return after


def _hashed(match: Match) -> str:
    games = [(game.places, game.totals) for game in match.counted]
    return short_hash(repr((match.entrants, sorted(match.forfeits), games)), 8)
