"""The app as the phone runs it. `static/phone/engine.mjs` hands it requests, and stores what they change."""

import json
import logging
import random
import shutil
from collections.abc import Callable
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from flask import Flask
from jinja2 import FileSystemBytecodeCache

from companion.actions.deleted_circles import erase_expired_circles
from companion.actions.upgrading import upgrade
from companion.settings import Settings
from companion.web import phone
from companion.web.app import build_app

#: `static/phone/store.mjs` puts the stored games here.
DATABASE = Path("/data/companion.db")
#: The build makes these two, in `prepare.py`.
EMPTY_DATABASE = Path("/site/empty.db")
COMPILED_TEMPLATES = Path("/site/compiled")
#: This signs the session, which never leaves the phone, so it need not be secret.
SECRET = "phone"


@cache
def phone_app() -> Flask:
    """Build the app, once, on an empty database, and leave the database closed so that its file can be replaced."""
    DATABASE.parent.mkdir(exist_ok=True)
    # While the site is being built there is no empty database yet, and the migrations make one.
    if EMPTY_DATABASE.exists():
        shutil.copyfile(EMPTY_DATABASE, DATABASE)
    app = build_app(Settings(DATABASE.parent), SECRET)
    phone.init_app(app)
    app.jinja_env.auto_reload = False
    app.jinja_env.bytecode_cache = FileSystemBytecodeCache(str(COMPILED_TEMPLATES))
    app.extensions["database"].close()
    return app


class Engine:
    """Stands where a WSGI server would: it turns the worker's requests into calls of the app."""

    def __init__(self, scheme: str, host: str, folder: str) -> None:
        """Open the stored games. `folder` is the site's path, with no slash at its end."""
        # A launch from a snapshot would otherwise draw the same numbers as the last one.
        random.seed()
        self.app = phone_app()
        self.open()
        erase_expired_circles(self.app.extensions["database"])
        self._site = {"wsgi.url_scheme": scheme, "HTTP_HOST": host, "SCRIPT_NAME": _as_wsgi(folder)}

    def answer(self, request: str, body: Any, on_piece: Callable[[str], None] | None = None) -> tuple[str, bytearray]:
        """Answer a request, given as the JSON of its method, path, query and headers, and a JavaScript buffer.

        Return the JSON of the status and headers, and the body. `on_piece` is called with each piece of a page that
        is streamed, such as the progress of an import.
        """
        method, path, query, headers = json.loads(request)
        sent = body.to_bytes() if body else b""
        environ = {f"HTTP_{name.upper().replace('-', '_')}": value for name, value in headers.items()} | self._site
        environ |= {
            "REQUEST_METHOD": method,
            "PATH_INFO": _as_wsgi(path),
            "QUERY_STRING": query,
            "CONTENT_TYPE": environ.pop("HTTP_CONTENT_TYPE", ""),
            "CONTENT_LENGTH": str(len(sent)),
            "wsgi.input": BytesIO(sent),
        }
        head: list[Any] = []
        pieces = self.app(environ, lambda status, lines: head.extend((int(status[:3]), lines)))  # type: ignore[arg-type]
        named = dict(head[1])
        is_streamed = "Content-Length" not in named and named.get("Content-Type", "").startswith("text/html")
        whole = bytearray()
        try:
            for piece in pieces:
                whole += piece
                if on_piece and is_streamed:
                    on_piece(piece.decode())
        finally:
            getattr(pieces, "close", lambda: None)()
        return json.dumps(head), whole

    def close(self) -> None:
        """Close the database, so that its file can be replaced."""
        self.app.extensions["database"].close()

    def open(self) -> None:
        """Open the database's file, and migrate it if an earlier release wrote it."""
        upgrade(self.app.extensions["database"])


def _as_wsgi(path: str) -> str:
    return unquote(path, "latin-1")


logging.basicConfig()
