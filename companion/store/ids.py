"""Random ids and keys."""

import re
import secrets

#: What an id or a key looks like. Anything else is not worth a query.
WELL_FORMED = re.compile(r"[A-Za-z0-9_-]{1,64}")


def new_id() -> str:
    return secrets.token_hex(8)


def new_key() -> str:
    """160 random bits."""
    return secrets.token_urlsafe(20)
