"""What one version of a tournament takes from another, so that choosing between them loses as little as can be."""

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
    """The versions of one tournament. Each is gone through once, so carrying takes time in step with their length."""

    def __init__(self, versions: Sequence[Tournament]) -> None:
        self._versions = [_Ledger(each) for each in versions]

    def onto(self, kept: Tournament) -> Tournament:
        """`kept`, followed by the results, forfeits, penalties and changes of entrants that only the others have.

        Where both changed one table or one entrant, or `kept` refuses a change, `kept` has its way.
        """
        ours = _Ledger(kept)
        for theirs in self._versions:
            if len(ours.now.changes) < MOST_CHANGES:
                _carry(theirs, ours)
        return ours.now


class _Ledger:
    """A version, with what carrying asks about it. That is kept up to date as the version takes changes."""

    def __init__(self, tournament: Tournament) -> None:
        self.now = tournament
        #: By place in its list of changes.
        self.in_force = {place: tournament.changes[place] for place in undo_places(tournament.changes)[0]}
        #: Each entrant's players, before any substitute, and the entrant's number by those.
        self.entered: list[frozenset[str]] = []
        self.numbers: dict[frozenset[str], int] = {}
        self.penalties_given: list[Deduct] = []
        #: An entrant may have been given the very same penalty more than once. These are the places of each.
        self.standing: dict[Change, list[int]] = defaultdict(list)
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
                self.standing[change].append(len(self.penalties_given))
                self.penalties_given.append(change)
            case Pardon(place) if place in self.standing[self.penalties_given[place]]:
                self.standing[self.penalties_given[place]].remove(place)
                self.times_lifted[self.penalties_given[place]] += 1


def _carry(theirs: _Ledger, ours: _Ledger) -> None:
    pairs = zip(ours.now.changes, theirs.now.changes, strict=False)
    shared = next((at for at, (one, another) in enumerate(pairs) if one != another), len(ours.now.changes))
    settled = {None, *map(_subject, ours.now.changes[shared:])}
    for place, made in theirs.in_force.items():
        if place >= shared and (change := _as_it_applies(made, theirs, ours)) and _subject(change) not in settled:
            with suppress(Impossible):
                ours.take(change)


def _subject(change: Change) -> Hashable:
    """Two changes of one subject are the same thing done twice, or else they disagree."""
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


def _as_it_applies(change: Change, theirs: _Ledger, ours: _Ledger) -> Change | None:
    """Late entrants and penalties are numbered in the order that they came, which differs between versions."""
    match change:
        case Enter():
            return change
        case BareResult(seating) | Forfeit(seating) if not _is_open_alike(seating, theirs, ours):
            return None
        case BareResult():
            return change
        case Pardon(place):
            given = theirs.penalties_given[place]
            same = _as_it_applies(given, theirs, ours)
            if same and ours.standing[same] and ours.times_lifted[same] < theirs.times_lifted[given]:
                return Pardon(ours.standing[same][0])
        case Withdraw() | Forfeit() | Deduct() | Return() | Substitute():
            if (entrant := ours.numbers.get(theirs.entered[change.entrant])) is not None:
                return (
                    withdrawal(ours.now, entrant) if isinstance(change, Withdraw) else replace(change, entrant=entrant)
                )
    return None


def _is_open_alike(seating: str, theirs: _Ledger, ours: _Ledger) -> bool:
    """Whether both seat the same entrants at that table, and no sheet has decided it in ours."""
    there, here = theirs.now.match_at(seating), ours.now.match_at(seating)
    if (
        not (there and here)
        or tuple(ours.numbers.get(theirs.entered[each]) for each in there.entrants) != here.entrants
    ):
        return False
    return here.is_bare or bool(here.forfeits) or not here.decided
