"""Keeps a random secret in a file."""

import os
import secrets
import tempfile
from pathlib import Path


def secret_in(path: Path) -> str:
    """Return the secret in the file at `path`, making one first if the file is missing or empty."""
    if not path.exists() or not path.stat().st_size:
        _create_once(path, secrets.token_hex(32))
    return path.read_text(encoding="ascii").strip()


def _create_once(path: Path, text: str) -> None:
    """Create the file with its whole text in one step. If several processes start at once, the first one's stays."""
    handle, draft = tempfile.mkstemp(dir=path.parent)
    with os.fdopen(handle, "w", encoding="ascii") as file:
        file.write(text)
    try:
        os.link(draft, path)
    except OSError:
        # The file exists already, or this file system has no links.
        if not path.exists() or not path.stat().st_size:
            Path(draft).replace(path)
    Path(draft).unlink(missing_ok=True)
