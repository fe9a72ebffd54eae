"""Checks who may open a tournament, and loads it.

The circle's link runs a tournament. The tournament's own links, a table's included, only read it.
"""

from companion.store.circles.links import Link, Role
from companion.store.problems import NotFound
from companion.store.tournaments.links import links_to, stamp_for
from companion.store.tournaments.loading import SavedTournament, load_tournament, tournament_row
from companion.web.shared import keyring
from companion.web.shared.access import open_circle
from companion.web.shared.context import database


def tournament_of(circle: Link, tournament_id: str) -> SavedTournament:
    """Load one of a circle's tournaments, or answer 404."""
    with database().reading() as session:
        return load_tournament(session, tournament_row(session, tournament_id, circle.circle_id))


def to_run(circle_id: str, tournament_id: str) -> SavedTournament:
    """Load a tournament for its organiser, and refuse a phone that lacks the circle's link."""
    return tournament_of(open_circle(circle_id), tournament_id)


def to_follow(tournament_id: str) -> tuple[SavedTournament, list[Link]]:
    """Load a tournament to read, with this phone's links that open it. Answer 404 if there are none."""
    held = keyring.links()
    with database().reading() as session:
        row = tournament_row(session, tournament_id)
        if not (links := links_to(row.id, row.circle_id, held)):
            raise NotFound
        return load_tournament(session, row), links


def stamp_to_follow(tournament_id: str) -> str:
    """Check this phone's keys and return the tournament's stamp, in the one query that an idle poll makes."""
    with database().engine.connect() as connection:
        return stamp_for(connection, tournament_id, keyring.keys())


def may_run(links: list[Link]) -> bool:
    """Return whether the circle's own link is among a tournament's links."""
    return any(link.role is Role.CIRCLE for link in links)
