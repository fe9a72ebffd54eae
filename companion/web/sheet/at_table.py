"""What the sheet of a tournament's game says about its table."""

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
    saved: SavedTournament
    played: TournamentRound
    match: Match

    @property
    def is_current(self) -> bool:
        return self.played is self.saved.now.rounds[-1]

    @property
    def way_back(self) -> str | None:
        """Where a phone that has the table's link finds its game, should this one's draw be taken back."""
        saved, number = self.saved, self.match.number
        links = links_to(saved.id, saved.circle_id, keyring.links())
        may_open = any(link.role is Role.CIRCLE or link.table_number == number for link in links)
        return url_for("tournaments.current_game", tournament_id=saved.id, number=number) if may_open else None

    @property
    def onward(self) -> tuple[str, str] | None:
        """The address and the label of where this phone goes once the table is done, if its links open any."""
        saved, number = self.saved, self.match.number
        links = links_to(saved.id, saved.circle_id, keyring.links())
        if any(link.role is Role.CIRCLE for link in links):
            return url_for("tournaments.show", circle_id=saved.circle_id, tournament_id=saved.id), _("Tournament")
        if not self.is_current and any(link.table_number == number for link in links):
            current = url_for("tournaments.current_game", tournament_id=saved.id, number=number)
            return current, _("Next at table %(number)s", number=number)
        return (
            (url_for("tournaments.follow", tournament_id=saved.id, part="standings"), _("Standings")) if links else None
        )


def at_table(game: SavedGame) -> AtTable | None:
    with database().reading() as session:
        saved = load_tournament(session, tournament_row(session, game.tournament_id or ""))
    place = saved.place_of(game.id)
    return place and AtTable(saved, *place)
