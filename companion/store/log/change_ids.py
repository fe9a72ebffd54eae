"""Derives ids for changes that came without one, and finds the change that an undo or a redo is about."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime

from companion.rules.sheet.changes import Redo, Undo, undo_places
from companion.store.database.ids import short_hash
from companion.store.log.versions import Body

#: Left out of a derived id, since an import may spell them another way, such as with a house rule that came later.
_RESPELLED = ("rules", "entry")
_STEPS: dict[str, Undo | Redo] = {"undo": Undo(), "redo": Redo()}


def derived_ids(
    origin: str, bodies: Sequence[Body], times: Sequence[datetime], given: Sequence[str | None] = ()
) -> list[str]:
    """Give an id to each change that is not `given` one. Copies that never meet must agree, so never alter this.

    Each id follows from the id before it, and from what was done and when. Two copies of a game therefore share
    their ids up to where they parted, and none after it.
    """
    ids = [origin]
    for body, at, known in zip(bodies, times, given or [None] * len(bodies), strict=True):
        ids.append(known or _derive(ids[-1], body, at))
    return ids[1:]


def _derive(previous: str, body: Body, at: datetime) -> str:
    facts = {name: value for name, value in body.items() if name not in _RESPELLED}
    text = json.dumps([previous, at.astimezone(UTC).isoformat(timespec="microseconds"), facts], sort_keys=True)
    return short_hash(text)


def targets_of(bodies: Sequence[Body], ids: Sequence[str]) -> list[str | None]:
    """For each undo or redo, give the id of the change that it takes back or makes again. Other changes get None."""
    subjects = undo_places(_STEPS.get(body["kind"]) for body in bodies)[2]
    return [None if subject == place else ids[subject] for place, subject in enumerate(subjects)]
