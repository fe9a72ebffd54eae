"""Runs the app under Waitress, configured for many phones that poll."""

import gc
import logging
import socket
import sys
from wsgiref.types import WSGIApplication

from waitress.server import create_server

if sys.platform != "win32":
    import resource

#: Each phone keeps one or two connections open.
MOST_CONNECTIONS = 1000
#: In bytes. Both are above the app's own limits, since Waitress refuses only in plain English text.
LARGEST_UPLOAD, LARGEST_HEADERS = 128 * 1024 * 1024, 64 * 1024
#: Two imports may run at once, which leaves four threads for the tables.
THREADS = 6
#: Windows cannot watch more than 512 sockets.
_MOST_CONNECTIONS_ON_WINDOWS = 500
#: Open files that are kept for the database, templates and logs.
_OWN_FILES = 64
#: Enough for one table, however few files the system allows.
_FEWEST_CONNECTIONS = 8


def run_server(app: WSGIApplication, listener: socket.socket) -> None:
    """Serve `app` on a socket that is already listening, until Ctrl+C."""
    # Waitress warns whenever requests queue, which is normal and needs no action.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    # The loaded modules stay for good. Left among the objects that a full collection searches, they would make it
    # stop every table for some 80 ms.
    gc.freeze()
    create_server(
        app,
        sockets=[listener],
        threads=THREADS,
        connection_limit=_room_for_connections(),
        # The default, select(), fails once a process has more than 1,024 files open.
        asyncore_use_poll=True,
        max_request_body_size=LARGEST_UPLOAD,
        max_request_header_size=LARGEST_HEADERS,
        # At the default of 8 kB, an upload of 50 MB takes thousands of passes over every open connection.
        recv_bytes=256 * 1024,
        # The app handles forwarded headers itself, in the same way under any server.
        clear_untrusted_proxy_headers=False,
        ident="companion",
    ).run()


def _room_for_connections() -> int:
    """Raise this process's limit of open files as far as needed, and return how many connections fit within it.

    Waitress spins if it runs out of files, and macOS starts a process with 256. A connection takes a second file
    while it holds a long body.
    """
    if sys.platform == "win32":
        return _MOST_CONNECTIONS_ON_WINDOWS
    wanted = 2 * MOST_CONNECTIONS + _OWN_FILES
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed, ceiling = (wanted if each == resource.RLIM_INFINITY else min(each, wanted) for each in limits)
    if allowed < ceiling:
        resource.setrlimit(resource.RLIMIT_NOFILE, (ceiling, limits[1]))
    return max((ceiling - _OWN_FILES) // 2, _FEWEST_CONNECTIONS)
