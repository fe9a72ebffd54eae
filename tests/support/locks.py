"""Noting the work that is done while the write lock is held."""

from contextlib import contextmanager
from importlib import import_module
from threading import local

from companion.store.database.connections import Database

#: Every fold of a game or a tournament, and every reading of who sat where, starts with one of these.
_WORK = [
    ("companion.rules.sheet.fold", "undo_places"),
    ("companion.rules.tournament.tournament", "undo_stacks"),
    ("companion.store.games.seated_together", "seatings_in"),
    ("companion.store.tournaments.entrants", "entry_lists"),
]


def note_work(monkeypatch):
    """Return a list that gains, for each pass over a list of changes, its length and whether the lock was held."""
    noted, thread, writing = [], local(), Database.writing

    @contextmanager
    def watched_writing(database):
        with writing(database) as session:
            thread.is_writing = True
            try:
                yield session
            finally:
                thread.is_writing = False

    def watched(real):
        def work(changes):
            noted.append((len(changes), getattr(thread, "is_writing", False)))
            return real(changes)

        return work

    monkeypatch.setattr(Database, "writing", watched_writing)
    for module, name in _WORK:
        monkeypatch.setattr(import_module(module), name, watched(getattr(import_module(module), name)))
    return noted


def under_the_lock(noted):
    """List the lengths of the passes made under the lock, leaving out a new game's sheet of one change."""
    return [length for length, is_locked in noted if is_locked and length > 1]
