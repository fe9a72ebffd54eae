"""Who may open a tournament. The circle's link runs it; its own links, a table's included, only read it."""

from companion.store.circles.links import Link, Role
from companion.store.problems import NotFound
from companion.store.tournaments.links import links_to, stamp_for
from companion.store.tournaments.loading import SavedTournament, load_tournament, tournament_row
from companion.web.shared import keyring
from companion.web.shared.access import open_circle
from companion.web.shared.context import database


def tournament_of(circle: Link, tournament_id: str) -> SavedTournament:
    with database().reading() as session:
        return load_tournament(session, tournament_row(session, tournament_id, circle.circle_id))


def to_run(circle_id: str, tournament_id: str) -> SavedTournament:
    return tournament_of(open_circle(circle_id), tournament_id)


def to_follow(tournament_id: str) -> tuple[SavedTournament, list[Link]]:
    """With the phone's links that open it."""
    held = keyring.links()
    with database().reading() as session:
        row = tournament_row(session, tournament_id)
        if not (links := links_to(row.id, row.circle_id, held)):
            raise NotFound
        return load_tournament(session, row), links


def stamp_to_follow(tournament_id: str) -> str:
    with database().engine.connect() as connection:
        return stamp_for(connection, tournament_id, keyring.keys())


def may_run(links: list[Link]) -> bool:
    return any(link.role is Role.CIRCLE for link in links)
