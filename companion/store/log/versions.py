"""Merging append-only lists of changes, whatever they are the changes of.

Copies of a list share its beginning. One that merely went further replaces the other; two that parted are both kept,
as versions, and the same one counts in every copy.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum, auto
from typing import Any

from companion.store.circles.log import CircleChange, Kind, last_of

#: The stored form of one change: JSON with a `kind`.
Body = dict[str, Any]

#: Of one game or tournament, on a server. A version arises only when two copies both go on between their merges.
MOST_VERSIONS = 20
#: The versions that are read for a person to choose from. A phone may hold a few more than its server would take.
SHOWN_AT_ONCE = MOST_VERSIONS + 5


class VersionProblem(StrEnum):
    VERSIONS_CHANGED = auto()


@dataclass(frozen=True)
class Version:
    change_ids: Sequence[str]
    bodies: Sequence[Body]
    times: Sequence[datetime]
    #: The clients' tokens, for changes that have been stored here. They do not travel.
    tokens: Sequence[str] = ()

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Version":
        return cls(**{**stored, "times": [datetime.fromisoformat(at) for at in stored["times"]]})

    def as_json(self) -> dict[str, Any]:
        """How one that does not count is stored."""
        return {**vars(self), "times": [at.astimezone(UTC).isoformat() for at in self.times]}

    @property
    def tip(self) -> str:
        """The id of its last change, which names it."""
        return self.change_ids[-1]

    def shared_with(self, other: "Version") -> int:
        """How many changes they had before they parted."""
        pairs = enumerate(zip(self.change_ids, other.change_ids, strict=False))
        return next((at for at, (one, two) in pairs if one != two), min(len(self.bodies), len(other.bodies)))


def contradiction(versions: Iterable[Version], alike: Callable[[Body, Body], bool]) -> int | None:
    """The place of a change whose id is also that of another change. Only an altered file has one."""
    known: dict[str, tuple[str, Body]] = {}
    for version in versions:
        steps = zip(version.change_ids, ["", *version.change_ids], version.bodies, strict=False)
        for at, (change_id, previous, body) in enumerate(steps):
            after, same = known.setdefault(change_id, (previous, body))
            if after != previous or not (same == body or alike(same, body)):
                return at
    return None


def merge_versions(versions: Sequence[Version], log: Sequence[CircleChange]) -> list[Version]:
    """Without those that are the beginning of another, and with the one that counts first. `log` is their subject's.

    That is the one last chosen, however it went on, or else the longest. Playing on therefore never changes which.
    """
    passed = {change_id for version in versions for change_id in version.change_ids[:-1]}
    distinct = {version.tip: version for version in reversed(versions) if version.tip not in passed}
    chosen = choice.facts["chosen"] if (choice := last_of(log, Kind.CHOICE)) else None
    return sorted(distinct.values(), key=lambda each: (chosen not in each.change_ids, -len(each.bodies), each.tip))


def undecided(merged: Sequence[Version], log: Sequence[CircleChange]) -> list[Version]:
    """The versions that do not count, and that whoever chose last had not seen as they now stand."""
    seen = choice.facts["seen"] if (choice := last_of(log, Kind.CHOICE)) else ()
    return [version for version in merged[1:] if version.tip not in seen]


def deleted_at(merged: Sequence[Version], log: Sequence[CircleChange]) -> datetime | None:
    """A deletion covers only what its copy held, so whatever went on elsewhere comes back."""
    seen: set[str] = set()
    at = None
    for change in log:
        if change.kind is Kind.RESTORATION:
            seen.clear()
        elif change.kind is Kind.DELETION:
            seen.update(change.facts["seen"])
            at = change.at
    return at if all(version.tip in seen for version in merged) else None
