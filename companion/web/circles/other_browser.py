"""Taking this browser's links to another one. Safari, an installed app and a chat's browser share no cookies."""

from dataclasses import dataclass

from flask import render_template
from sqlmodel import Session

from companion.store.circles.links import WHOLE_CIRCLE, Link, Role
from companion.store.database.tables import TournamentRow
from companion.store.records.recent import recent_games
from companion.web.circles.blueprint import bp
from companion.web.circles.names import held_circles, read_only_circles
from companion.web.shared import keyring
from companion.web.shared.context import database
from companion.web.shared.games.titles import sheet_title
from companion.web.shared.languages import _
from companion.web.shared.wording.names import side_names


@dataclass(frozen=True)
class NamedLink:
    link: Link
    title: str
    #: Who plays there, or empty.
    players: str
    #: What whoever has the link may do.
    rights: str


@bp.get("/another-browser")
def other_browser() -> str:
    with database().reading() as session:
        named = _circles(session)
        # A circle's link opens all its games and tournaments, so their own links need not be taken along.
        owned = {link.circle_id for link in keyring.circles()}
        for link in keyring.links():
            if link.role not in WHOLE_CIRCLE and link.circle_id not in owned:
                named += _tournament(session, link) if link.tournament_id else _game(session, link)
    return render_template("circles/other_browser.html", named=named)


def _circles(session: Session) -> list[NamedLink]:
    own, read_only = held_circles(session), read_only_circles(session)
    everything, to_look = _("Whoever has this link can do everything here, deleting included."), _("read-only")
    return [
        NamedLink(link, circle.title, circle.line, everything if link.role is Role.CIRCLE else to_look.capitalize())
        for link in keyring.record_books()
        if (circle := (own if link.role is Role.CIRCLE else read_only).get(link.circle_id))
    ]


def _game(session: Session, link: Link) -> list[NamedLink]:
    """Named after the latest game that the link opens. If all are deleted, there is nothing to take along."""
    rights = _("To score") if link.role is Role.SCORE else _("Only to watch")
    return [
        NamedLink(link, sheet_title(saved.sheet), " · ".join(side_names(saved).values()), rights)
        for saved in recent_games(session, [link], finished=None, most=1)
    ]


def _tournament(session: Session, link: Link) -> list[NamedLink]:
    tournament = session.get(TournamentRow, link.tournament_id)
    if tournament is None or tournament.deleted_at:
        return []
    rights = _("Table %(number)s", number=link.table_number) if link.table_number else _("Only to watch")
    return [NamedLink(link, tournament.name, "", rights)]
