"""A tournament as a line of a list. Home draws these, so this loads none of a tournament's rules."""

from flask import url_for

from companion.store.circles.links import Link, Role
from companion.store.database.tables import TournamentRow
from companion.web.shared.languages import _, pgettext


def tournament_stage(row: TournamentRow) -> str:
    if row.finished:
        return pgettext("of a tournament", "over")
    return pgettext("of a tournament", "Round %(number)s", number=row.rounds) if row.rounds else _("not drawn yet")


def tournament_address(tournament_id: str, link: Link) -> str:
    """Where that link leads."""
    if link.role is Role.CIRCLE:
        return url_for("tournaments.show", circle_id=link.circle_id, tournament_id=tournament_id)
    if link.table_number:
        return url_for("table.current", tournament_id=tournament_id, number=link.table_number)
    return url_for("following.show", tournament_id=tournament_id)
