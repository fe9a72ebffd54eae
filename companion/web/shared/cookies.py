"""Reads and writes the app's cookies. They last as long as browsers allow, and are Secure whenever the request is."""

from flask import Flask, Response, after_this_request, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface

_LONGEST_SECONDS = 400 * 24 * 3600


class _Lasting(SecureCookieSession):
    permanent = True


class LastingSession(SecureCookieSessionInterface):
    """Keeps Flask's session, which holds the CSRF token, in a cookie that outlives the browser's window."""

    session_class = _Lasting

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure


def read_cookie(name: str) -> str:
    """The value of one of the app's cookies, or an empty string."""
    return request.cookies.get(f"companion_{name}", "")


def write_cookie(name: str, value: str) -> None:
    """Set one of the app's cookies on the answer to the current request."""

    @after_this_request
    def write(response: Response) -> Response:
        response.set_cookie(
            f"companion_{name}", value, _LONGEST_SECONDS, secure=request.is_secure, httponly=True, samesite="Lax"
        )
        return response
