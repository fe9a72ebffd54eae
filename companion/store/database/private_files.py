"""The database's files hold every key, so only their owner may read them."""

import logging
import stat
from contextlib import suppress
from pathlib import Path

_OWNER_ONLY = 0o600
_GROUP_AND_OTHERS = stat.S_IRWXG | stat.S_IRWXO
#: The database itself, and the files that SQLite keeps beside it.
_ENDINGS = ("", "-wal", "-shm", "-journal")
#: Ours begin with a date and a time. The folder may hold other programs' files too.
_BACKUPS = f"{'[0-9]' * 8}-{'[0-9]' * 6}-*.db*"
_log = logging.getLogger(__name__)


def keep_private(database_file: Path) -> None:
    """Shut other users out of the database, its log and its backups, whatever the folder's own permissions are.

    A missing database is made here, empty, since SQLite would let everyone read it, and gives its log the same mode.
    """
    if not database_file.exists():
        # If it cannot be made, SQLite names the cause in a moment.
        with suppress(OSError):
            database_file.touch(mode=_OWNER_ONLY)
    own = [Path(f"{database_file}{ending}") for ending in _ENDINGS]
    for file in [*own, *(database_file.parent / "backups").glob(_BACKUPS)]:
        try:
            mode = stat.S_IMODE(file.stat().st_mode)
            if mode & _GROUP_AND_OTHERS:
                file.chmod(mode & ~_GROUP_AND_OTHERS)
        except FileNotFoundError:
            continue
        except OSError as error:
            _log.warning("%s holds secret links, and other users may be able to read it: %s", file, error.strerror)
