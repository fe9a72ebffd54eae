"""Adds the security headers and the caching rule to every response."""

from flask import Response, request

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


def add_headers(response: Response) -> Response:
    """Forbid caching unless the view allowed it, and add the security headers unless there is no content."""
    if response.status_code != 204:
        response.headers.extend(_SECURITY)
        if request.is_secure:
            response.headers["Strict-Transport-Security"] = "max-age=31536000"
    response.headers.setdefault("Cache-Control", "private, no-store")
    return response
