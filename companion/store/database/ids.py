"""Ids and keys."""

import json
import re
import secrets
from hashlib import sha256

#: What an id or a key looks like. Anything else is not worth a query.
WELL_FORMED = re.compile(r"[A-Za-z0-9_-]{1,64}")


def new_id() -> str:
    return secrets.token_hex(8)


def short_hash(text: str, length: int = 16) -> str:
    """Stored ids are made of these, so the same text must give the same one in every release."""
    return sha256(text.encode()).hexdigest()[:length]


def local_id(circle_id: str, origin: str) -> str:
    """Not the origin itself, which another circle may have; nor random, so that a second try agrees."""
    return short_hash(f"{circle_id}/{origin}", 20)


def id_for_token(circle_id: str, token: str) -> str:
    """Of what a client asks to have made, so that its second try arrives at the same one."""
    return short_hash(json.dumps([circle_id, token]))


def new_key() -> str:
    """160 random bits."""
    return secrets.token_urlsafe(20)
