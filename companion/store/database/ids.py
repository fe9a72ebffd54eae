"""Making ids, which name things, and keys, which are the secrets in links."""

import json
import re
import secrets
from hashlib import sha256

#: What an id or a key looks like. Anything else is not worth a query.
WELL_FORMED = re.compile(r"[A-Za-z0-9_-]{1,64}")


def new_id() -> str:
    return secrets.token_hex(8)


def short_hash(text: str, length: int = 16) -> str:
    """Hash a text into an id. Stored ids are made this way, so the result must never change."""
    return sha256(text.encode()).hexdigest()[:length]


def local_id(circle_id: str, origin: str) -> str:
    """The id that an imported game or tournament gets in this circle.

    The origin cannot be the id, since another circle may have imported the same game. The id is not random either, so
    that importing again arrives at the same one.
    """
    return short_hash(f"{circle_id}/{origin}", 20)


def id_for_token(circle_id: str, token: str) -> str:
    """The id of something that a client asks to have made. A repeat of the request gets the same id."""
    return short_hash(json.dumps([circle_id, token]))


def new_key() -> str:
    """A new secret key, of 160 random bits."""
    return secrets.token_urlsafe(20)
