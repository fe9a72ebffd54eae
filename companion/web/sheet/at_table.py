"""Finds a game's table in its tournament, and the links that lead from the game's sheet to the tournament."""

from dataclasses import dataclass

from flask import url_for

from companion.rules.tournament.match import Match
from companion.rules.tournament.tournament import TournamentRound
from companion.store.circles.links import Role
from companion.store.games.loading import SavedGame
from companion.store.tournaments.links import links_to
from companion.store.tournaments.loading import SavedTournament, load_tournament, tournament_row
from companion.web.shared import keyring
from companion.web.shared.context import database
from companion.web.shared.languages import _


@dataclass(frozen=True)
class AtTable:
    """The tournament, the round and the table at which a game is played."""

    saved: SavedTournament
    played: TournamentRound
    match: Match

    @property
    def is_current(self) -> bool:
        """Whether the table is in the tournament's latest round."""
        return self.played is self.saved.now.rounds[-1]

    @property
    def is_closed(self) -> bool:
        """Whether the next round is drawn or the winner has been named."""
        return not self.is_current or self.saved.announced.is_closed

    @property
    def way_back(self) -> str | None:
        """The address of whichever game is at this table, in case this game's draw is taken back.

        None unless the phone has the table's link or the circle's.
        """
        saved, number = self.saved, self.match.number
        links = links_to(saved.id, saved.circle_id, keyring.links())
        may_open = any(link.role is Role.CIRCLE or link.table_number == number for link in links)
        return url_for("tournaments.current_game", tournament_id=saved.id, number=number) if may_open else None

    @property
    def onward(self) -> tuple[str, str] | None:
        """The address and label of the page to go to once the table is done, or None if this phone may open none.

        The organiser goes to the tournament, a table's phone to its next game once that is drawn, and others to the
        standings.
        """
        saved, number = self.saved, self.match.number
        links = links_to(saved.id, saved.circle_id, keyring.links())
        if any(link.role is Role.CIRCLE for link in links):
            return url_for("tournaments.show", circle_id=saved.circle_id, tournament_id=saved.id), _("Tournament")
        if not self.is_current and any(link.table_number == number for link in links):
            current = url_for("tournaments.current_game", tournament_id=saved.id, number=number)
            return current, _("Next at table %(number)s", number=number)
        if not links:
            return None
        return url_for("tournaments.follow", tournament_id=saved.id, part="standings"), _("Standings")


def at_table(game: SavedGame) -> AtTable | None:
    """Load a game's tournament and find the game's table. Return None if no table has the game."""
    with database().reading() as session:
        saved = load_tournament(session, tournament_row(session, game.tournament_id or ""))
    place = saved.place_of(game.id)
    return place and AtTable(saved, *place)
