"""Backs up the database and erases expired circles, at a server's start and then every hour."""

import logging
import time
from datetime import timedelta
from itertools import count
from threading import Lock, Thread

from flask import Flask

from companion.actions.deleted_circles import erase_expired_circles
from companion.hosting.automatic_backups import back_up_if_changed
from companion.store.database.backup import UnusableDatabase
from companion.store.database.connections import OUTAGES, Database

BETWEEN_VISITS = timedelta(hours=1)
BETWEEN_BACKUPS = timedelta(days=1)
_log = logging.getLogger(__name__)


class Housekeeper:
    """Does the server's chores in one background thread."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._thread: Thread | None = None
        self._starting = Lock()

    def init_app(self, app: Flask) -> None:
        """Start at the first request, since a WSGI server may fork after making the app, and a thread would be lost."""
        app.extensions["housekeeper"] = self

        @app.before_request
        def start() -> None:
            if not app.testing:
                self.start()

    def start(self) -> None:
        """Start the background thread, unless it is running already."""
        with self._starting:
            if self._thread is None or not self._thread.is_alive():  # A fork leaves the thread behind.
                self._thread = Thread(target=self._keep_house, name="housekeeper", daemon=True)
                self._thread.start()

    def visit(self, *, is_first: bool) -> None:
        """Do the chores that are due. A chore that fails is logged, and tried again at the next visit."""
        try:
            back_up_if_changed(self._database, timedelta() if is_first else BETWEEN_BACKUPS)
        except (UnusableDatabase, OSError, *OUTAGES) as error:
            _log.warning("No backup was made. %s", getattr(error, "orig", error))
        try:
            erase_expired_circles(self._database)
        except OUTAGES as error:
            _log.warning("Deleted circles could not be erased. %s", getattr(error, "orig", error))

    def _keep_house(self) -> None:
        for number in count():
            try:
                self.visit(is_first=number == 0)
            except Exception:
                _log.exception("Housekeeping failed, and will be tried again in an hour.")
            time.sleep(BETWEEN_VISITS.total_seconds())
