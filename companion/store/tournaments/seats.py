"""Seats the entrants in the games at a tournament's tables."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from companion.rules.sheet.changes import Change, Forfeit, LiftForfeit, Start, Undo
from companion.rules.sheet.sheet import Sheet
from companion.rules.table import Seat, Side
from companion.rules.tournament.match import Match
from companion.rules.tournament.tournament import Tournament
from companion.store.tournaments.table_games import TableGame, side_id


def first_game(now: Tournament, match: Match) -> Start:
    """The start of a table's first game. Every copy gives it the same ids, so that equal rounds do not differ."""
    setup, entrants = now.setup, [now.entrants[each] for each in match.entrants]
    sides = tuple(
        Side(
            side_id(place),
            tuple(Seat(f"seat{place}-{at}", each) for at, each in enumerate(entrant.players)),
            entrant.team,
        )
        for place, entrant in enumerate(entrants)
    )
    # A sheet's own match goes on until somebody has enough wins, which a larger table's does not.
    best_of = match.best_of if match.best_of > 1 and len(sides) == 2 else None
    # Only where three or more can go out one by one would the order of going out give other places than the totals.
    return Start(setup.game, sides, setup.rules, sides[0].seats[0].id, best_of, setup.lowest_wins and len(sides) > 2)


def next_game(now: Tournament, match: Match, last: Sheet) -> Start:
    """The start of the game that follows `last` at a table, with the deal moving on."""
    sides, dealer = sides_as_drawn(now, match, last), last.dealer_of_rematch.id
    return Start(last.game, sides, last.rules, dealer, last.best_of, last.places_by_totals)


def sides_as_drawn(now: Tournament, match: Match, sheet: Sheet) -> tuple[Side, ...]:
    """The sheet's sides, with the players whom the tournament now has at its table."""
    return tuple(_seated(now, match, side) for side in sheet.sides)


def _seated(now: Tournament, match: Match, side: Side) -> Side:
    entrant = now.entrants[match.entrants[list(map(side_id, range(len(match.entrants)))).index(side.id)]]
    # Whoever stays keeps their seat, and so their turn to deal.
    coming = (each for each in entrant.players if all(seat.player != each for seat in side.seats))
    seats = (seat if seat.player in entrant.players else replace(seat, player=next(coming)) for seat in side.seats)
    return Side(side.id, tuple(seats), entrant.team)


def games_to_reseat(
    games: Sequence[TableGame], now: Tournament, match: Match, before: Tournament, was: Match
) -> Sequence[TableGame]:
    """The games of a table whose players must change, now that the table `was` otherwise.

    A swap corrects who sat there all along. A substitute leaves finished games to those who played them.
    """
    if was.entrants != match.entrants:
        return games
    if match.decided or all(before.entrants[each] == now.entrants[each] for each in match.entrants):
        return []
    return [each for each in games if not each.result.finished]


def forfeited_sides(match: Match) -> frozenset[str]:
    return frozenset(side_id(match.entrants.index(each)) for each in match.forfeits)


def forfeits_due(match: Match, games: Sequence[TableGame]) -> dict[TableGame, frozenset[str]]:
    """The sides that should show as having forfeited, on each sheet of a table that a forfeit can still touch.

    A forfeit holds in the game in play, and in the game that decided the table. Earlier games were fairly played.
    """
    if match.is_bare or not (match.forfeits or any(game.forfeits for game in games)):
        return {}
    sides, was_played_out = forfeited_sides(match), replace(match, forfeits=()).decided
    due = {game: sides if was_played_out else sides & game.forfeits for game in games[-1:]}
    return due | {game: sides for game in games if not game.result.finished}


def changes_to_forfeits(sheet: Sheet, due: Collection[str]) -> list[Change]:
    """The changes that make a sheet show just these sides as having forfeited."""
    lifted: list[Change] = [LiftForfeit(side) for side in sorted(sheet.forfeits) if side not in due]
    # No Undo on the sheet can get past a forfeit, so one that is the last change of a played game is itself undone.
    if (
        isinstance(last := sheet.to_undo, Forfeit)
        and lifted == [LiftForfeit(last.side)]
        and (sheet.rounds or sheet.ended)
    ):
        lifted = [Undo()]
    return [*lifted, *(Forfeit(side) for side in sorted(due) if side not in sheet.forfeits)]
