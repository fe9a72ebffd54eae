"""A list of changes, and how the lists that several copies hold of one game or tournament are merged.

Copies of a list share its beginning. A list that merely went further replaces the shorter one. Two lists that parted
are both kept, as versions. The same version counts in every copy, and the others are its rivals.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from enum import StrEnum, auto
from typing import Any

from companion.store.circles.log import CircleChange, CircleChangeKind, last_of
from companion.store.database.ids import new_id

#: The stored form of one change: JSON with a `kind`. Games and tournaments each declare theirs in `shapes.py`.
Body = Mapping[str, Any]

#: Of one game or tournament, on a server. A version arises only when two copies both go on between their merges.
MOST_VERSIONS = 20
#: The versions that are read for a person to choose from. A phone may hold a few more than its server would take.
SHOWN_AT_ONCE = MOST_VERSIONS + 5


class VersionProblem(StrEnum):
    VERSIONS_CHANGED = auto()


@dataclass(frozen=True)
class LogVersion:
    """A list of changes, oldest first. The four sequences run in step."""

    change_ids: Sequence[str]
    bodies: Sequence[Body]
    times: Sequence[datetime]
    #: The clients' tokens. They do not travel, so a version that was read from a file has none.
    tokens: Sequence[str] = ()

    @classmethod
    def new(cls, bodies: Sequence[Body], times: Sequence[datetime], token: str | None = None) -> "LogVersion":
        """Give changes that are being made now their ids and tokens. The first change gets the client's `token`."""
        tokens = [token if token and place == 0 else new_id() for place in range(len(bodies))]
        return cls([new_id() for _ in bodies], bodies, times, tokens)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "LogVersion":
        times = [datetime.fromisoformat(at) for at in stored["times"]]
        return cls(stored["change_ids"], stored["bodies"], times, stored["tokens"])

    def as_json(self) -> dict[str, Any]:
        """The form in which a rival version is stored."""
        times = [at.astimezone(UTC).isoformat() for at in self.times]
        return {"change_ids": self.change_ids, "bodies": self.bodies, "times": times, "tokens": self.tokens}

    @property
    def tip(self) -> str:
        """The id of the last change, which names the version."""
        return self.change_ids[-1]

    def after(self, count: int) -> "LogVersion":
        """The changes that follow the first `count`."""
        return LogVersion(self.change_ids[count:], self.bodies[count:], self.times[count:], self.tokens[count:])

    def followed_by(self, added: "LogVersion") -> "LogVersion":
        return LogVersion(
            [*self.change_ids, *added.change_ids],
            [*self.bodies, *added.bodies],
            [*self.times, *added.times],
            [*self.tokens, *added.tokens],
        )

    def shared_with(self, other: "LogVersion") -> int:
        """How many changes the two versions had before they parted."""
        pairs = enumerate(zip(self.change_ids, other.change_ids, strict=False))
        return next((at for at, (one, two) in pairs if one != two), min(len(self.bodies), len(other.bodies)))


def contradiction(versions: Iterable[LogVersion], alike: Callable[[Body, Body], bool]) -> int | None:
    """Find the place of a change whose id is also that of a different change. Only an altered file has one."""
    known: dict[str, tuple[str, Body]] = {}
    for version in versions:
        steps = zip(version.change_ids, ["", *version.change_ids], version.bodies, strict=False)
        for at, (change_id, previous, body) in enumerate(steps):
            after, same = known.setdefault(change_id, (previous, body))
            if after != previous or not (same == body or alike(same, body)):
                return at
    return None


def merge_versions(versions: Sequence[LogVersion], log: Sequence[CircleChange]) -> list[LogVersion]:
    """Drop each version that is the beginning of another, and put the version that counts first.

    The version that counts is the one last chosen in `log`, however it went on, or else the longest. Playing on
    therefore never changes which version counts.
    """
    passed = {change_id for version in versions for change_id in version.change_ids[:-1]}
    distinct = {version.tip: version for version in reversed(versions) if version.tip not in passed}
    chosen = choice.facts["chosen"] if (choice := last_of(log, CircleChangeKind.CHOICE)) else None
    return sorted(distinct.values(), key=lambda each: (chosen not in each.change_ids, -len(each.bodies), each.tip))


def deleted_at(merged: Sequence[LogVersion], log: Sequence[CircleChange]) -> datetime | None:
    """When the game or tournament was deleted, or None if it stands.

    A deletion covers only the versions that its copy held, so whatever went on in another copy comes back.
    """
    seen: set[str] = set()
    at = None
    for change in log:
        if change.kind is CircleChangeKind.RESTORATION:
            seen.clear()
        elif change.kind is CircleChangeKind.DELETION:
            seen.update(change.facts["seen"])
            at = change.at
    return at if all(version.tip in seen for version in merged) else None


@dataclass(frozen=True)
class MergedLog:
    """How a game or a tournament stands once the versions from all its copies are put together."""

    #: The one that counts is first.
    versions: Sequence[LogVersion]
    #: Whether a person has yet to choose among them.
    contested: bool
    deleted_at: datetime | None


def merge_copies(
    versions: Sequence[LogVersion], log: Sequence[CircleChange], *, earliest_times: bool = False
) -> MergedLog:
    """Merge the versions of one game or tournament, given those held here first. `log` is the circle's log about it.

    A change keeps the time and the token that it has here. With `earliest_times` it takes its earliest time instead.
    """
    merged = merge_versions(_reconciled(versions, earliest_times), log)
    # Whoever chose last has already turned down the rivals that they saw.
    seen = choice.facts["seen"] if (choice := last_of(log, CircleChangeKind.CHOICE)) else ()
    contested = any(rival.tip not in seen and adds_something(rival, merged[0]) for rival in merged[1:])
    return MergedLog(merged, contested, deleted_at(merged, log))


def _reconciled(versions: Sequence[LogVersion], earliest_times: bool) -> list[LogVersion]:
    """Give each change one time and one token in all the versions that have it. The first version's prevail."""
    times: dict[str, datetime] = {}
    tokens: dict[str, str] = {}
    for version in reversed(versions):
        tokens.update(zip(version.change_ids, version.tokens, strict=False))
        for change_id, at in zip(version.change_ids, version.times, strict=True):
            times[change_id] = min(at, times.get(change_id, at)) if earliest_times else at
    return [
        replace(
            version,
            times=[times[each] for each in version.change_ids],
            tokens=[tokens.get(each) or new_id() for each in version.change_ids],
        )
        for version in versions
    ]


def adds_something(rival: LogVersion, counted: LogVersion) -> bool:
    """False if both copies entered the same things after they parted.

    The changes that they share are not compared, since an import may spell them another way. Nor is a round's id, since
    each copy draws its own.
    """

    def entered(version: LogVersion) -> list[Body]:
        return [{**body, "round": None} for body in version.bodies[rival.shared_with(counted) : len(rival.bodies)]]

    return entered(rival) != entered(counted)
