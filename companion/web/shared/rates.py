"""Limits how often one network address may do what is costly or suspect. `hosting/rates.py` does the counting."""

from dataclasses import dataclass
from datetime import timedelta
from typing import NoReturn

from flask import abort, current_app

from companion.web.shared.errors import failure
from companion.web.shared.languages import N_, _

#: An import counts once against `IMPORTS`, and once more for each time this many bytes.
_BYTES_PER_COUNT = 100_000
_LARGE_FILE = 1_000_000
#: How many of a process's five shares an import takes: two imports may run at once, but not two large ones.
_SMALL_IMPORT, _LARGE_IMPORT = 2, 3


@dataclass(frozen=True)
class Rate:
    """Allows `most` at once, and as many again in every `period`.

    Each is set so that a club's 200 phones behind one address stay far below it.
    """

    most: int
    period: timedelta
    message: str

    def spend(self, cost: int = 1) -> None:
        """Count `cost` against the rate, and answer 429 if it is used up. An app without a limiter refuses nothing."""
        limiter = current_app.extensions.get("limiter")
        if limiter and (seconds := limiter.spend(self.message, self.most, self.period, cost)) is not None:
            _refuse(_(self.message) % {"seconds": seconds}, seconds)


def _refuse(message: str, seconds: int) -> NoReturn:
    refusal = failure(429, "too_many_requests", message)
    refusal.headers["Retry-After"] = str(seconds)
    abort(refusal)


def admit_import(size: int) -> None:
    """Take a turn to import a file of `size` bytes, or answer 429.

    Call this before the file is read. The turn lasts until the answer has been sent.
    """
    turns = current_app.extensions.get("turns")
    if turns and not turns.take(_LARGE_IMPORT if size > _LARGE_FILE else _SMALL_IMPORT):
        _refuse(_("This site is busy with another import. Try again in a minute."), 60)
    IMPORTS.spend(1 + size // _BYTES_PER_COUNT)


NEW_CIRCLES = Rate(
    600, timedelta(hours=1), N_("Too many circles have been started from this network. Try again in %(seconds)s s.")
)
WRONG_KEYS = Rate(
    600,
    timedelta(hours=1),
    N_("Too many links that open nothing have been tried from this network. Try again in %(seconds)s s."),
)
IMPORTS = Rate(
    2000, timedelta(hours=1), N_("Too much has been imported from this network. Try again in %(seconds)s s.")
)
SOLVER_CALLS = Rate(
    4800,
    timedelta(minutes=10),
    N_("The referee has been asked about too many hands from this network. Try again in %(seconds)s s."),
)
