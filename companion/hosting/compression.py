"""Compresses pages, JSON, scripts and styles with gzip."""

import gzip
from functools import cache

from flask import Response, request

_COMPRESSED = {"text/html", "application/json", "text/javascript"}
#: In bytes. A shorter body fits in one packet anyway.
_WORTH_COMPRESSING = 1400


def compress(response: Response) -> Response:
    """Compress an asset or a long text, if the browser accepts gzip. Streams and files are sent as they are."""
    is_asset = request.endpoint == "asset" and response.status_code == 200
    if is_asset or _is_long_text(response):
        response.vary.add("Accept-Encoding")
        if request.accept_encodings["gzip"]:
            body = response.get_data()
            response.set_data(_gzip_asset(body) if is_asset else _gzip(body, level=4))
            response.content_encoding = "gzip"
    return response


def _is_long_text(response: Response) -> bool:
    if (
        response.is_streamed
        or response.direct_passthrough
        or response.content_encoding
        or response.mimetype not in _COMPRESSED
    ):
        return False
    return len(response.get_data()) > _WORTH_COMPRESSING


def _gzip(body: bytes, level: int) -> bytes:
    return gzip.compress(body, level, mtime=0)


@cache
def _gzip_asset(body: bytes) -> bytes:
    """Compress an asset as small as it will go. The result is kept, since assets are few and never change."""
    return _gzip(body, level=9)
