"""Which of a phone's circles a person may tie to the circle that a new link opens."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmodel import Session, col, select

from companion.actions.merge_rosters import Arrivals, plan_roster
from companion.store.circles.players import name_key
from companion.store.database.connections import Database
from companion.store.database.ids import new_id
from companion.store.database.tables import GameRow, TieRow
from companion.store.records.roster import roster
from companion.transfer.sync.holdings import holdings, subject_of
from companion.transfer.sync.ties import Introduced, ties_of


@dataclass(frozen=True)
class TieChoices:
    #: The circles on this phone that can be joined with the server's.
    circles: list[str]
    #: They are copies of the server's circle. It cannot be kept apart from them, as its games would then show twice.
    are_copies: bool


def choices_for(database: Database, tried: TieRow, theirs: Introduced, held: Sequence[str]) -> TieChoices:
    """Work out which of the phone's circles, whose ids are `held`, can be joined with the server's circle."""
    with database.reading() as session:
        tied = {tie.circle_id: tie.id_there for tie in ties_of(session, list(held)) if tie.known is not None}
    if tied_there := [each for each in held if tied.get(each) == theirs.id]:
        return TieChoices(tied_there, are_copies=True)
    their_subjects = set(map(subject_of, theirs.items))
    games = {each: _games_of(database, each) for each in held}
    # A circle that has no game yet is known by its players and its log.
    subjects = {each: games[each] or set(map(subject_of, holdings(database, each))) for each in held}
    if copies := [each for each in held if subjects[each] & their_subjects]:
        return TieChoices(copies, are_copies=True)
    free = [each for each in held if each not in tied or each == tried.circle_id]
    return TieChoices([each for each in free if games[each]], are_copies=False)


def games_only_here(database: Database, circle_id: str, theirs: Introduced) -> int:
    """How many games of one of the phone's circles the server's circle has never had."""
    return len(_games_of(database, circle_id) - set(map(subject_of, theirs.items)))


def namesakes(session: Session, circle_id: str, theirs: Introduced) -> list[str]:
    """The players of the phone's circle whom a merge would take for the server's players of the same names."""
    ours = roster(session, circle_id).current
    in_both = {name_key(name) for player, name in ours.items() if f"player:{player}" in theirs.items}
    # An introduction names its players without their ids, and any new id will do to find the namesakes.
    strangers = {new_id(): name for name in theirs.players if name_key(name) not in in_both}
    merged = set(map(name_key, plan_roster(session, circle_id, Arrivals(strangers)).namesakes))
    return [name for name in ours.values() if name_key(name) in merged]


def _games_of(database: Database, circle_id: str) -> set[str]:
    """The subjects of the circle's games, without those that are deleted."""
    query = select(GameRow.origin).where(GameRow.circle_id == circle_id, col(GameRow.deleted_at).is_(None))
    with database.reading() as session:
        return {f"game:{origin}" for origin in session.exec(query)}
