"""The page that lists this browser's links, so that they can be opened in another browser.

Safari, an installed app and the browser inside a chat app share no cookies, so each needs the links for itself.
"""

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
    """A link, with the words that let a person recognise what it opens."""

    link: Link
    title: str
    #: The players' names. Empty for a tournament.
    players: str
    #: What whoever has the link may do.
    rights: str


@bp.get("/another-browser")
def other_browser() -> str:
    """The page that lists the links to whole circles, then the links to other circles' games and tournaments."""
    with database().reading() as session:
        named = _circle_links(session)
        # A circle's link opens all its games and tournaments, so their own links need not be taken along.
        owned = {link.circle_id for link in keyring.circles()}
        for link in keyring.links():
            if link.role not in WHOLE_CIRCLE and link.circle_id not in owned:
                named += _tournament_link(session, link) if link.tournament_id else _game_link(session, link)
    return render_template("circles/other_browser.html", named=named)


def _circle_links(session: Session) -> list[NamedLink]:
    own, read_only = held_circles(session), read_only_circles(session)
    everything, to_look = _("Whoever has this link can do everything here, deleting included."), _("read-only")
    return [
        NamedLink(link, circle.title, circle.line, everything if link.role is Role.CIRCLE else to_look.capitalize())
        for link in keyring.record_books()
        if (circle := (own if link.role is Role.CIRCLE else read_only).get(link.circle_id))
    ]


def _game_link(session: Session, link: Link) -> list[NamedLink]:
    """Name a game's link after the latest game that it opens. Return nothing if all its games are deleted."""
    rights = _("To score") if link.role is Role.SCORE else _("Only to watch")
    return [
        NamedLink(link, sheet_title(saved.sheet), " · ".join(side_names(saved).values()), rights)
        for saved in recent_games(session, [link], finished=None, most=1)
    ]


def _tournament_link(session: Session, link: Link) -> list[NamedLink]:
    """Name a tournament's link. Return nothing if the tournament is deleted."""
    tournament = session.get(TournamentRow, link.tournament_id)
    if tournament is None or tournament.deleted_at:
        return []
    rights = _("Table %(number)s", number=link.table_number) if link.table_number else _("Only to watch")
    return [NamedLink(link, tournament.name, "", rights)]
