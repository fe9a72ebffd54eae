"""Tournaments as they are stored, with every version. This loads none of their rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement
from sqlalchemy.orm import defer
from sqlmodel import Session, col, select
from sqlmodel.sql.expression import SelectOfScalar

from companion.store.database.tables import TournamentChangeRow, TournamentRow
from companion.store.log.versions import Body, Version

#: For each entrant, the stored ids of its players.
EntryList = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class StoredTournament:
    row: TournamentRow
    #: The one that counts is first.
    versions: Sequence[Version]


def stored_tournaments(
    session: Session, circle_id: str, *conditions: ColumnElement[bool]
) -> Iterator[StoredTournament]:
    """By origin, and with the deleted. They are read one at a time, since each may have megabytes of versions."""
    query = select(TournamentRow.origin, TournamentRow.id).where(TournamentRow.circle_id == circle_id, *conditions)
    for _, tournament_id in sorted(session.exec(query)):
        row, change = session.get(TournamentRow, tournament_id, populate_existing=True), TournamentChangeRow
        listed = select(change.id, change.body, change.at, change.token).where(change.tournament_id == tournament_id)
        # Its circle may be erased between the queries.
        if row and (changes := session.exec(listed.order_by(col(change.version))).all()):
            counted = Version(*zip(*changes, strict=True))
            yield StoredTournament(row, [counted, *map(Version.from_json, row.others)])


def listed_tournaments() -> SelectOfScalar[TournamentRow]:
    """Starts a query for a list. A row's other versions are read only if they are asked for."""
    return select(TournamentRow).options(defer(TournamentRow.others))  # type: ignore[arg-type]


def entry_lists(bodies: Sequence[Body]) -> Iterator[EntryList]:
    """Every list of entrants that the tournament has had, including lists that were undone."""
    done: list[EntryList] = [()]
    undone: list[EntryList] = []
    for body in bodies:
        listed = list(done[-1])
        match body["kind"]:
            case "undo":
                undone.append(done.pop())
                continue
            case "redo":
                done.append(undone.pop())
                continue
            case "open":
                listed = [tuple(each["players"]) for each in body["entrants"]]
            case "entry":
                listed.append(tuple(body["entrant"]["players"]))
            case "substitute":
                listed[body["entrant"]] = tuple(body["now"]["players"])
        done.append(tuple(listed))
        if done[-1] != done[-2]:
            yield done[-1]


def entered_together(versions: Sequence[Version]) -> set[frozenset[str]]:
    """Like those at one table, they cannot be one person."""
    lists = (each for version in versions for each in entry_lists(version.bodies))
    return {frozenset(player for entrant in each for player in entrant) for each in lists}
