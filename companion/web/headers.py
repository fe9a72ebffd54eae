"""What every answer carries: the security headers, a caching rule, and compression."""

import gzip

from flask import Flask, Response, request

_SECURITY = [
    (
        "Content-Security-Policy",
        "default-src 'self'; img-src 'self' blob:; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'",
    ),
    ("X-Content-Type-Options", "nosniff"),
    ("X-Frame-Options", "DENY"),
    # Not `no-referrer`: over HTTPS, the CSRF check wants to see where a form came from.
    ("Referrer-Policy", "same-origin"),
    ("Cross-Origin-Opener-Policy", "same-origin"),
    ("Permissions-Policy", "camera=(), microphone=(), geolocation=()"),
]
_COMPRESSED = {"text/html", "application/json", "text/javascript"}
_WORTH_COMPRESSING = 1400


def _finish(response: Response) -> Response:
    if response.status_code != 204:
        response.headers.extend(_SECURITY)
        if request.is_secure:
            response.headers["Strict-Transport-Security"] = "max-age=31536000"
        _compress(response)
    response.headers.setdefault("Cache-Control", "private, no-store")
    return response


def _compress(response: Response) -> None:
    if response.is_streamed or response.content_encoding or response.mimetype not in _COMPRESSED:
        return
    body = response.get_data()
    if len(body) > _WORTH_COMPRESSING and request.accept_encodings["gzip"]:
        response.set_data(gzip.compress(body, compresslevel=4))
        response.content_encoding = "gzip"
        response.vary.add("Accept-Encoding")


def init_app(app: Flask) -> None:
    app.after_request(_finish)
