"""The app as the phone runs it. `static/phone/engine.mjs` hands it requests, and stores what they change."""

import json
import logging
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from flask import Flask
from jinja2 import FileSystemBytecodeCache

from companion.actions.deleted_circles import erase_expired_circles
from companion.settings import Settings
from companion.store.database.migrate import migrate
from companion.web import phone
from companion.web.app import build_app

DATA = Path("/data")
TEMPLATES = Path("/site/compiled")
#: It signs the session, which never leaves the phone, so it need not be secret.
SECRET = "phone"


def phone_app() -> Flask:
    app = build_app(Settings(DATA), SECRET)
    phone.init_app(app)
    app.jinja_env.auto_reload = False
    app.jinja_env.bytecode_cache = FileSystemBytecodeCache(str(TEMPLATES))
    return app


class Engine:
    def __init__(self, scheme: str, host: str, folder: str) -> None:
        """`folder` is the site's path, with no slash at its end."""
        self.app = phone_app()
        erase_expired_circles(self.app.extensions["database"])
        self._site = {"wsgi.url_scheme": scheme, "HTTP_HOST": host, "SCRIPT_NAME": _as_wsgi(folder)}

    def answer(self, request: str, body: Any, on_piece: Callable[[str], None] | None = None) -> tuple[str, bytearray]:
        """Takes the method, path, query and headers as JSON, and gives the status and headers so too, and the body.

        `on_piece` hears each part of a page that is drawn while its work is done.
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
        is_drawn = on_piece and "Content-Length" not in named and named.get("Content-Type", "").startswith("text/html")
        whole = bytearray()
        try:
            for piece in pieces:
                whole += piece
                if on_piece and is_drawn:
                    on_piece(piece.decode())
        finally:
            getattr(pieces, "close", lambda: None)()
        return json.dumps(head), whole

    def close(self) -> None:
        """Before the database's file is replaced."""
        self.app.extensions["database"].close()

    def reopen(self) -> None:
        migrate(self.app.extensions["database"])


def _as_wsgi(path: str) -> str:
    return unquote(path, "latin-1")


logging.basicConfig()
