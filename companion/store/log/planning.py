"""Working a write out without the lock, so that tables which are playing can go on saving."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Lock, RLock
from typing import TypeVar
from weakref import WeakValueDictionary

from sqlmodel import Session

from companion.store.circles.locking import lock_if_unchanged, plan_stamp
from companion.store.database.connections import LOCK_WAIT_SECONDS, Database, too_busy
from companion.store.problems import Overtaken

P = TypeVar("P")
#: A try is lost only to another write that bears on the plan, so even a full hall comes nowhere near this.
MOST_TRIES = 50
_turns: "WeakValueDictionary[str, RLock]" = WeakValueDictionary()
_finding_turn = Lock()


def plan_and_write(
    database: Database,
    circle_id: str,
    plan: Callable[[Session], P],
    write: Callable[[Session, P], None],
    is_due: Callable[[P], bool] = bool,
) -> P:
    """Make a plan with no lock held, and write it if the circle's plan stamp is unchanged. Otherwise plan again.

    Scoring leaves that stamp alone. So `write` must check the stamps of the games and tournaments that the plan
    rests on, and raise `Overtaken` if one has changed.
    """
    for _ in range(MOST_TRIES):
        with suppress(Overtaken):
            with database.reading() as session:
                stamp = plan_stamp(session, circle_id)
                planned = plan(session)
            if is_due(planned):
                with database.writing() as session:
                    if not lock_if_unchanged(session, circle_id, stamp):
                        raise Overtaken
                    write(session, planned)
            return planned
    raise too_busy()


@contextmanager
def turn_in(tournament_id: str) -> Iterator[None]:
    """Make this process's plans for one tournament one at a time. Nothing else waits for it.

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
