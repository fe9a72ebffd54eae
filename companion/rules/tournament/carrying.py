"""Carry changes over from rival versions of a tournament, so that choosing one version loses as little as possible."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import replace

from companion.rules.problems import Impossible
from companion.rules.sheet.changes import undo_places
from companion.rules.sheet.play import MOST_CHANGES
from companion.rules.tournament.changes import (
    BareResult,
    Change,
    Deduct,
    Enter,
    Forfeit,
    Open,
    Pardon,
    Return,
    Substitute,
    Withdraw,
)
from companion.rules.tournament.play import play, withdrawal
from companion.rules.tournament.tournament import Tournament


class Carrier:
    """Carries changes from some versions of a tournament onto another. Each version is indexed once, for speed."""

    def __init__(self, versions: Sequence[Tournament]) -> None:
        self._versions = [_IndexedVersion(each) for each in versions]

    def onto(self, kept: Tournament) -> Tournament:
        """Return `kept` plus the results, forfeits, penalties and changes of entrants that only other versions have.

        A change is left behind if `kept` refuses it, or has its own change to the same table or entrant.
        """
        ours = _IndexedVersion(kept)
        for theirs in self._versions:
            if len(ours.now.changes) < MOST_CHANGES:
                _carry(theirs, ours)
        return ours.now


class _IndexedVersion:
    """One version of a tournament, with indexes of its entrants and penalties that follow the changes it takes."""

    def __init__(self, tournament: Tournament) -> None:
        self.now = tournament
        #: The changes that have not been undone, by their place in the list of changes.
        self.in_force = {place: tournament.changes[place] for place in undo_places(tournament.changes)[0]}
        #: The players with whom each entrant first entered. They identify an entrant across versions, where numbers may
        #: differ, and `numbers` maps them back to the entrant's number in this version.
        self.entered: list[frozenset[str]] = []
        self.numbers: dict[frozenset[str], int] = {}
        self.penalties_given: list[Deduct] = []
        #: For each penalty, its places in `penalties_given` that are not lifted. The same one may be given twice.
        self.penalties_in_force: dict[Change, list[int]] = defaultdict(list)
        self.times_lifted = Counter[Change]()
        for change in self.in_force.values():
            self._note(change)

    def take(self, change: Change) -> None:
        self.now = play(self.now, change)
        self._note(change)

    def _note(self, change: Change) -> None:
        match change:
            case Open() | Enter():
                for entrant in change.entrants if isinstance(change, Open) else [change.entrant]:
                    self.numbers[frozenset(entrant.players)] = len(self.entered)
                    self.entered.append(frozenset(entrant.players))
            case Deduct():
                self.penalties_in_force[change].append(len(self.penalties_given))
                self.penalties_given.append(change)
            case Pardon(place) if place in self.penalties_in_force[self.penalties_given[place]]:
                self.penalties_in_force[self.penalties_given[place]].remove(place)
                self.times_lifted[self.penalties_given[place]] += 1


def _carry(theirs: _IndexedVersion, ours: _IndexedVersion) -> None:
    """Make `ours` take each change that `theirs` made after the two parted, unless `ours` has settled its subject."""
    pairs = zip(ours.now.changes, theirs.now.changes, strict=False)
    shared = next((at for at, (one, another) in enumerate(pairs) if one != another), len(ours.now.changes))
    settled = {None, *map(_subject, ours.now.changes[shared:])}
    for place, made in theirs.in_force.items():
        if place >= shared and (change := _renumbered(made, theirs, ours)) and _subject(change) not in settled:
            with suppress(Impossible):
                ours.take(change)


def _subject(change: Change) -> Hashable:
    """Return what a change is about. Two changes with one subject either do the same thing twice or disagree."""
    match change:
        case BareResult(seating) | Forfeit(seating):
            return "table", seating
        case Withdraw(entrant) | Return(entrant):
            return "presence", entrant
        case Substitute(entrant):
            return "players", entrant
        case Enter(newcomer):
            return frozenset(newcomer.players)
        case Deduct() | Pardon():
            return change
    return None


def _renumbered(change: Change, theirs: _IndexedVersion, ours: _IndexedVersion) -> Change | None:
    """Rewrite a change of `theirs` with the numbers of `ours`, or return None if it cannot be carried.

    Late entrants and penalties are numbered in the order that they came, which can differ between versions.
    """
    match change:
        case Enter():
            return change
        case BareResult(seating) | Forfeit(seating) if not _is_seated_alike(seating, theirs, ours):
            return None
        case BareResult():
            # If it contradicts a sheet of this version, the organiser is then asked which counts.
            return replace(change, instead_of=change.instead_of or ())
        case Pardon(place):
            given = theirs.penalties_given[place]
            same = _renumbered(given, theirs, ours)
            if same and ours.penalties_in_force[same] and ours.times_lifted[same] < theirs.times_lifted[given]:
                return Pardon(ours.penalties_in_force[same][0])
        case Withdraw() | Forfeit() | Deduct() | Return() | Substitute():
            if (entrant := ours.numbers.get(theirs.entered[change.entrant])) is not None:
                return (
                    withdrawal(ours.now, entrant) if isinstance(change, Withdraw) else replace(change, entrant=entrant)
                )
    return None


def _is_seated_alike(seating: str, theirs: _IndexedVersion, ours: _IndexedVersion) -> bool:
    """Return whether both versions seat the same entrants at a table."""
    there, here = theirs.now.match_at(seating), ours.now.match_at(seating)
    if not (there and here):
        return False
    return tuple(ours.numbers.get(theirs.entered[each]) for each in there.entrants) == here.entrants
