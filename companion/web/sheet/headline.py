"""Says who won a game."""

from collections.abc import Callable

from companion.rules.table import SideId
from companion.store.games.loading import SavedGame
from companion.web.shared.languages import _, ngettext
from companion.web.shared.wording.names import side_names


def headline(saved: SavedGame, name: Callable[[SideId], str] | None = None) -> str:
    """Return a line such as “Anna wins”. `name` gives another name for the winning side, such as a shorter one."""
    sheet = saved.sheet
    if not sheet.finished:
        return _("Still playing")
    winners = [side for side in sheet.sides if side.id in sheet.winners]
    if len(winners) != 1:
        return _("A shared win") if winners else _("Nobody won")
    named = name(winners[0].id) if name else side_names(saved)[winners[0].id]
    if winners[0].name:
        return _("Winners: %(team)s", team=named)
    return ngettext("%(name)s wins", "%(name)s win", len(winners[0].seats), name=named)
