"""Adds the security headers and the caching rule to every response."""

from flask import Response, request

_POLICY = (
    "default-src 'self'; img-src 'self' blob:; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
#: A worker obeys the policy of its own script, so the card reader can run the runtime that it has unpacked while no
#: page can. `static/phone/service.js` gives it the same policy.
_READER_POLICY = "default-src 'none'; connect-src 'self'; script-src blob: 'wasm-unsafe-eval'"
_SECURITY = [
    ("X-Content-Type-Options", "nosniff"),
    ("X-Frame-Options", "DENY"),
    # Not `no-referrer`: over HTTPS, the CSRF check wants to see where a form came from.
    ("Referrer-Policy", "same-origin"),
    ("Cross-Origin-Opener-Policy", "same-origin"),
    ("Permissions-Policy", "camera=(self), microphone=(), geolocation=()"),
]


def add_headers(response: Response) -> Response:
    """Forbid caching unless the view allowed it, and add the security headers unless there is no content."""
    if response.status_code != 204:
        response.headers["Content-Security-Policy"] = _READER_POLICY if _is_reader(response) else _POLICY
        response.headers.extend(_SECURITY)
        if request.is_secure:
            response.headers["Strict-Transport-Security"] = "max-age=31536000"
    response.headers.setdefault("Cache-Control", "private, no-store")
    return response


def _is_reader(response: Response) -> bool:
    return response.status_code == 200 and request.endpoint == "asset" and request.path.endswith("/camera-worker.js")
