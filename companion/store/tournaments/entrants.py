"""Who has been entered in a tournament, at any moment and in any version."""

from collections.abc import Sequence
from itertools import groupby

from companion.rules.sheet.changes import states_after
from companion.rules.tournament.changes import Change, Enter, Open, Substitute
from companion.rules.tournament.setup import Entrant
from companion.store.circles.identities import Together
from companion.store.log.versions import LogVersion
from companion.store.tournaments.shapes import decode

EntryList = tuple[Entrant, ...]


def entry_lists(changes: Sequence[Change]) -> list[EntryList]:
    """Every list of entrants that the tournament has had, including lists that were undone."""
    return [listed for listed, _ in groupby(states_after(changes, EntryList(), _listed_after))]


def _listed_after(listed: EntryList, change: Change) -> EntryList:
    match change:
        case Open():
            return change.entrants
        case Enter():
            return (*listed, change.entrant)
        case Substitute(place, entrant):
            return (*listed[:place], entrant, *listed[place + 1 :])
    return listed


def entered_together(versions: Sequence[LogVersion]) -> set[Together]:
    """Every group of players who were on one list of entrants. Like those at one table, they cannot be one person."""
    lists = (each for version in versions for each in entry_lists([decode(body) for body in version.bodies]))
    return {frozenset(player for entrant in each for player in entrant.players) for each in lists}
