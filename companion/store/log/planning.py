"""Works a write out without the lock, so that tables which are playing can go on saving meanwhile."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Lock, RLock
from typing import TypeVar
from weakref import WeakValueDictionary

from sqlmodel import Session

from companion.store.circles.locking import lock_circle, plan_stamp
from companion.store.database.connections import LOCK_WAIT_SECONDS, Database, too_busy
from companion.store.problems import Overtaken

P = TypeVar("P")
#: A try is lost only to another write that bears on the plan, so even a full hall comes nowhere near this.
MOST_TRIES = 50
_turns: "WeakValueDictionary[str, RLock]" = WeakValueDictionary()
_finding_turn = Lock()


def retry_if_overtaken(attempt: Callable[[], P]) -> P:
    """Call `attempt` until it does not raise `Overtaken`. After `MOST_TRIES` the database counts as busy."""
    for _ in range(MOST_TRIES):
        with suppress(Overtaken):
            return attempt()
    raise too_busy()


def plan_and_write(
    database: Database,
    circle_id: str,
    plan: Callable[[Session], P],
    write: Callable[[Session, P], None],
    is_due: Callable[[P], bool] = bool,
) -> P:
    """Make a plan with no lock held, write it if it is due, and return it. An overtaken plan is made again.

    The lock is taken only if the circle's plan stamp is unchanged. Scoring leaves that stamp alone, so `write` must
    check the stamps of the games and tournaments that the plan read, and raise `Overtaken` if one has changed.
    """

    def attempt() -> P:
        with database.reading() as session:
            stamp = plan_stamp(session, circle_id)
            planned = plan(session)
        if is_due(planned):
            with database.writing() as session:
                lock_circle(session, circle_id, planned_at=stamp)
                write(session, planned)
        return planned

    return retry_if_overtaken(attempt)


@contextmanager
def turn_in(tournament_id: str) -> Iterator[None]:
    """Queue this process's plans for one tournament, so that they are made one at a time. It guards no data.

    Each result voids every other plan for its tournament, so tables that end together would all plan many times over.
    """
    with _finding_turn:
        turn = _turns.setdefault(tournament_id, RLock())
    if not turn.acquire(timeout=LOCK_WAIT_SECONDS):
        raise too_busy()
    try:
        yield
    finally:
        turn.release()
