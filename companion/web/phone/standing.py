"""Words for how far a phone's circle is in step with its server."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from companion.store.database.tables import TieRow
from companion.store.games.bulk_reading import saved_games
from companion.store.games.loading import SavedGame
from companion.transfer.sync.ties import Trouble, Unsent, known_to, ties_of, unsent
from companion.web.shared import keyring
from companion.web.shared.context import database
from companion.web.shared.languages import N_, _, ngettext

#: The page lists only so many unsent games, since a first sync may have hundreds.
_MOST_LISTED = 5
_TROUBLES = {
    Trouble.LINK_REFUSED: N_(
        "%(server)s no longer accepts this link: it has been replaced, or its circle has been deleted. "
        "Every game is still on this phone, and you can play on. If the circle is brought back, syncing starts "
        "again by itself. Otherwise paste a new link below."
    ),
    Trouble.LINK_UNKNOWN: N_(
        "%(server)s does not accept this link. It may be an old one, or a game’s link and not the circle’s. "
        "Nothing has been sent. Paste the circle’s link below."
    ),
    Trouble.NOT_UNDERSTOOD: N_("%(server)s did not answer as this app does. Check the link, or update the server."),
}


@dataclass(frozen=True)
class TieStatus:
    """A tie to a server, with what the phone has not sent there yet."""

    tie: TieRow
    unsent: Unsent

    @property
    def server(self) -> str:
        return server_of(self.tie)

    @property
    def is_agreed(self) -> bool:
        """Whether a person has seen which circle the link opens, and agreed to sync with that circle."""
        return known_to(self.tie) is not None

    @property
    def trouble(self) -> str | None:
        """The sentence that explains why syncing has stopped, if it has."""
        if self.tie.trouble == Trouble.REFUSED:
            return self.tie.why
        words = self.tie.trouble and _TROUBLES.get(Trouble(self.tie.trouble))
        return words and _(words) % {"server": self.server}

    @property
    def line(self) -> str:
        """The one-line summary for Home, the sheet and the heading of the tie's page."""
        games, changes = len(self.unsent.games), self.unsent.changes
        if self.tie.trouble == Trouble.ASKING:
            return _("Choose whether to sync with %(server)s", server=self.server)
        if self.tie.trouble == Trouble.REFUSED and self.is_agreed:
            return _("Not everything is synced with %(server)s", server=self.server)
        if self.tie.trouble not in (None, Trouble.UNCONFIRMED):
            return _("Not syncing with %(server)s", server=self.server)
        if self.tie.trouble or not self.is_agreed:
            return _("%(server)s has not answered yet", server=self.server)
        if games:
            return ngettext("%(num)s game is still to be sent", "%(num)s games are still to be sent", games)
        if awaited := self.unsent.awaited:
            return ngettext("%(num)s game is still to be synced", "%(num)s games are still to be synced", awaited)
        if changes:
            return ngettext("%(num)s change is still to be sent", "%(num)s changes are still to be sent", changes)
        return _("Everything is sent to %(server)s", server=self.server)

    @property
    def flag(self) -> str:
        """The short warning that tops a sheet when the server is out of reach or has refused."""
        if self.tie.trouble not in (None, Trouble.REFUSED, Trouble.UNCONFIRMED):
            return _("Not syncing")
        return _("Not sent yet") if self.unsent.games else ""

    @property
    def needs_a_link(self) -> bool:
        return self.tie.trouble in (Trouble.LINK_REFUSED, Trouble.LINK_UNKNOWN)

    @property
    def latest(self) -> list[SavedGame]:
        """The unsent games that were played last."""
        return list(saved_games(database(), self.tie.circle_id, self.unsent.games[:_MOST_LISTED]))


def server_of(tie: TieRow) -> str:
    return urlsplit(tie.address).netloc


def held_ties() -> list[TieRow]:
    """The ties of the circles whose keys this phone holds."""
    with database().reading() as session:
        return ties_of(session, [link.circle_id for link in keyring.circles()])


def standings() -> list[TieStatus]:
    return [TieStatus(tie, unsent(database(), tie)) for tie in held_ties()]


def standing_of(circle_id: str) -> TieStatus:
    return next(each for each in standings() if each.tie.circle_id == circle_id)
