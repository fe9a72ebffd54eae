"""Loads and renders what all of a tournament's followers see, once for each change, however many phones ask."""

from threading import Lock

from flask import get_template_attribute, request
from markupsafe import Markup

from companion.store.sized_cache import SizedCache
from companion.store.tournaments.loading import SavedTournament, cached_tournament, load_tournament, tournament_row
from companion.web.shared.context import database
from companion.web.shared.preferences import language

#: The size of the cache of rendered parts, in characters.
_ROOM = 3_000_000
_drawn = SizedCache[Markup](_ROOM)
#: Held while loading or rendering, so that other requests wait for the result instead of repeating the work.
_making = Lock()


def is_being_made() -> bool:
    """Return whether another request is loading a tournament or rendering a shared part just now."""
    return _making.locked()


def loaded(tournament_id: str, stamp: str) -> SavedTournament:
    """Return the tournament from the cache if it has this stamp, or else load it."""
    if saved := cached_tournament(tournament_id, stamp):
        return saved
    with _making, database().reading() as session:
        return load_tournament(session, tournament_row(session, tournament_id))


def drawn(saved: SavedTournament, macro: str, *arguments: int) -> Markup:
    """Render a macro of `_shared.html`, cached. Those macros depend only on the tournament and the language."""
    name = repr((request.script_root, saved.id, language(), macro, arguments))
    if part := _drawn.get(name, saved.stamp):
        return part
    with _making:
        if part := _drawn.get(name, saved.stamp):
            return part
        part = Markup(get_template_attribute("tournaments/following/_shared.html", macro)(saved, *arguments))
        return _drawn.put(name, saved.stamp, part, len(part))
