"""A copy of the database while it is being made. It holds every key, so none may be left lying about."""

import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

_PREFIX = ".draft-"
#: The first release's drafts have no lock. One that has not been written for this long is dead.
_IDLE_SECONDS = 600


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """An empty file that only its owner can read, gone when the block ends unless it was moved."""
    clear_drafts(folder)
    with TemporaryDirectory(dir=folder, prefix=_PREFIX) as name, _locked(Path(name)):
        draft = Path(name) / "copy"
        draft.touch(mode=0o600)
        yield draft


def clear_drafts(folder: Path) -> None:
    """Remove those whose process was killed."""
    for draft in folder.glob(f"{_PREFIX}*"):
        with suppress(OSError, sqlite3.Error):
            is_idle = time.time() - draft.stat().st_mtime > _IDLE_SECONDS
            if draft.is_file():
                if is_idle:
                    draft.unlink()
            elif (draft / "lock").exists() and (is_idle or (draft / "copy").exists()):
                with _locked(draft):
                    pass
                shutil.rmtree(draft)


@contextmanager
def _locked(draft: Path) -> Iterator[None]:
    """SQLite's lock works on every system, and ends with its process."""
    with closing(sqlite3.connect(draft / "lock", timeout=0, isolation_level=None)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield
