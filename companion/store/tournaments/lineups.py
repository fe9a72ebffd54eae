"""Works out who played at each table, where substitutes have since taken their places."""

from collections.abc import Mapping, Sequence

from companion.rules.sheet.changes import undo_stacks
from companion.rules.tournament.changes import BareResult, Draw, Enter, Forfeit, Open, Substitute, Withdraw
from companion.rules.tournament.match import Match
from companion.rules.tournament.setup import Entrant
from companion.rules.tournament.tournament import Tournament
from companion.store.tournaments.table_games import TableGame


def former_lineups(now: Tournament, games: Mapping[str, Sequence[TableGame]]) -> dict[tuple[str, int], Entrant]:
    """Return the entrant as they then were, by seating id and entrant, for each match played before a substitution."""
    former: dict[tuple[str, int], Entrant] = {}
    entrants: list[Entrant] = []
    drawn: set[str] = set()
    # The seatings at which the organiser has entered a result or a forfeit so far.
    ruled_on: set[str | None] = set()

    def was_over(match: Match, entrant: int) -> bool:
        if match.is_bare or match.forfeits:
            return match.decided and match.seating.id in ruled_on
        played = games.get(match.seating.id, ())[-1:]
        seat = match.entrants.index(entrant)
        return match.decided and all(game.players[seat] == {*entrants[entrant].players} for game in played)

    for change in undo_stacks(now.changes)[0]:
        match change:
            case Open():
                entrants = list(change.entrants)
            case Enter():
                entrants.append(change.entrant)
            case Draw():
                drawn.add(change.id)
            case BareResult() | Forfeit() | Withdraw():
                ruled_on.add(change.seating)
            case Substitute(entrant, incoming):
                # The same players under another name are a correction, which holds for every round.
                is_renamed = {*incoming.players} == {*entrants[entrant].players}
                so_far = [] if is_renamed else [each for each in now.rounds if each.draw.id in drawn]
                for played in so_far:
                    if (here := played.match_of(entrant)) and (played is not so_far[-1] or was_over(here, entrant)):
                        former.setdefault((here.seating.id, entrant), entrants[entrant])
                entrants[entrant] = incoming
    return former
