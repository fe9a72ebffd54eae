"""Who is who, from the players of several copies, their renames and merges, and who has sat with whom."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from companion.store.circles.log import FIRST_CLOCK, CircleChange, CircleChangeKind
from companion.store.circles.players import LONGEST_NAME, name_key

#: The stored ids of players who were at one table at one moment.
Together = frozenset[str]


@dataclass(frozen=True, slots=True)
class Identity:
    name: str
    merged_into: str | None = None
    #: Merged only for having the same name.
    presumed: bool = False
    #: The name as it was given, where `name` has a number added to tell two players apart.
    own_name: str | None = None


class _People:
    """Ids in groups that are one person each. Two who have sat together never come into one group."""

    def __init__(self, seatings: Iterable[Together] = ()) -> None:
        self._into: dict[str, str] = {}
        self._tables: dict[str, set[int]] = defaultdict(set)
        for table, seating in enumerate(seatings):
            for player in seating:
                self._tables[player].add(table)

    def find(self, player: str) -> str:
        path = []
        while player in self._into:
            path.append(player)
            player = self._into[player]
        self._into.update(dict.fromkeys(path, player))
        return player

    def join(self, player: str, into: str) -> bool:
        player, into = self.find(player), self.find(into)
        if player == into or not self._tables[player].isdisjoint(self._tables[into]):
            return False
        self._into[player] = into
        self._tables[into] |= self._tables.pop(player)
        return True


def identify(
    given: Mapping[str, str], log: Sequence[CircleChange], seatings: Iterable[Together]
) -> dict[str, Identity]:
    """`given` is each id's name, for those that the log does not name.

    Players of one name are one person, unless they have sat together or each was renamed to it.
    """
    names, renamed = _names(given, log)
    people = _People(seatings)
    for change in log:
        if change.kind is CircleChangeKind.MERGE:
            people.join(change.subject, change.facts["into"])
    namesakes = defaultdict(list)
    # Whoever was renamed comes first, and then "Anna" before "anna".
    for player in sorted(names, key=lambda each: (each not in renamed, names[each], each)):
        if people.find(player) == player:
            namesakes[name_key(names[player])].append(player)
    presumed, numbered, taken = set(), {}, set(namesakes)
    for _, (first, *others) in sorted(namesakes.items()):
        apart, numbers = [first], count(2)
        for player in others:
            if player not in renamed and any(people.join(player, other) for other in apart):
                presumed.add(player)
                continue
            apart.append(player)
            tries = (with_number(names[player], number) for number in numbers)
            numbered[player] = next(name for name in tries if name_key(name) not in taken)
            taken.add(name_key(numbered[player]))
    return {
        player: Identity(numbered[player], own_name=name)
        if player in numbered
        else Identity(name, None if (kept := people.find(player)) == player else kept, player in presumed)
        for player, name in names.items()
    }


def possibly_one(given: Mapping[str, str], log: Sequence[CircleChange]) -> list[Collection[str]]:
    """The groups within which `identify` may merge, and so the only ones whose seatings it needs."""
    people, first = _People(), dict[str, str]()
    for player, name in _names(given, log)[0].items():
        people.join(player, first.setdefault(name_key(name), player))
    for change in log:
        if change.kind is CircleChangeKind.MERGE:
            people.join(change.subject, change.facts["into"])
    groups = defaultdict(list)
    for player in given:
        groups[people.find(player)].append(player)
    return [group for group in groups.values() if len(group) > 1]


def _names(given: Mapping[str, str], log: Sequence[CircleChange]) -> tuple[dict[str, str], set[str]]:
    naming = [change for change in log if change.kind is CircleChangeKind.PLAYER_NAME]
    names = {**given, **{change.subject: change.facts["name"] for change in naming}}
    return names, {change.subject for change in naming if change.clock >= FIRST_CLOCK}


def with_number(name: str, number: int) -> str:
    suffix = f" ({number})"
    return name[: LONGEST_NAME - len(suffix)].rstrip() + suffix
