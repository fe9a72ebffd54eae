"""Gives a backup or a restore a temporary file to write. That file holds every key, so none is left lying about."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

_PREFIX = ".draft-"


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """Yield an empty file in `folder` that only its owner can read. Unless it is moved, it is removed afterwards."""
    clear_drafts(folder)
    with TemporaryDirectory(dir=folder, prefix=_PREFIX) as name, _locked(Path(name)):
        draft = Path(name) / "copy"
        draft.touch(mode=0o600)
        yield draft


def clear_drafts(folder: Path) -> None:
    """Remove the drafts in `folder` that a killed process left behind."""
    for draft in folder.glob(f"{_PREFIX}*"):
        with suppress(OSError, sqlite3.Error):
            # A draft's maker takes the lock before it makes the copy, so a free lock beside a copy means that it died.
            if (draft / "lock").exists() and (draft / "copy").exists():
                with _locked(draft):
                    pass
                shutil.rmtree(draft)


@contextmanager
def _locked(draft: Path) -> Iterator[None]:
    """Hold the draft's lock. The lock is SQLite's, which works on every system and ends with its process."""
    with closing(sqlite3.connect(draft / "lock", timeout=0, isolation_level=None)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield
