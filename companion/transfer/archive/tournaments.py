"""Checks the tournaments of an export, and merges them into a circle once its games are in."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import Any, NamedTuple

from sqlmodel import Session, col, select

from companion.rules.problems import Impossible
from companion.rules.tournament.changes import Open
from companion.rules.tournament.replay import first_impossible
from companion.store.circles.identities import Together
from companion.store.database.connections import Database
from companion.store.database.tables import TournamentRow
from companion.store.games.origins import origin_key, read_origin
from companion.store.log.planning import plan_and_write
from companion.store.log.versions import LogVersion, contradiction, deleted_at
from companion.store.tournaments.entrants import entered_together
from companion.store.tournaments.loading import load_tournament
from companion.store.tournaments.merging import (
    TournamentPlan,
    bring_into_line,
    held_tournament,
    plan_tournament,
    write_tournament,
)
from companion.store.tournaments.shapes import decode, encode, stored_players
from companion.transfer.archive.format import tournament_model
from companion.transfer.archive.unpacking import Archive, validate
from companion.transfer.archive.version_limit import VersionLimit
from companion.transfer.job import Became, TournamentNews
from companion.transfer.problems import ExportProblem


class _Before(NamedTuple):
    """How a tournament stood before the import."""

    version: int
    rivals: int
    deleted: bool


class TournamentImport:
    """The tournaments' part of an import: `check`, then `store`, then `settle`."""

    def __init__(self, database: Database, circle_id: str, archive: Archive) -> None:
        self._database, self._circle_id, self._archive = database, circle_id, archive
        self._filed: dict[str, list[LogVersion]] = {}
        self._before: dict[str, _Before] = {}

    def check(self, limit: VersionLimit) -> set[Together]:
        """Check the file's tournaments, and return the groups who were entered together and must stay apart."""
        together: set[Together] = set()
        for at, text in enumerate(self._archive.tournaments):
            path = f"tournaments.{at}"
            filed = validate(tournament_model(), text, path)
            if filed.id in self._filed:
                raise Impossible(ExportProblem.ID_TWICE, f"{path}.id", path=f"{path}.id")
            versions = self._filed[filed.id] = [self._version(each, at) for each in (filed.changes, *filed.versions)]
            with self._database.reading() as session:
                held = held_tournament(session, self._circle_id, filed.id)
            here = held.versions if held else ()
            limit.check(here, versions, path, versions[0].bodies[0]["setup"]["name"])
            # Only now that they are known to be few are they played.
            for each in versions:
                if (wrong := first_impossible(list(map(decode, each.bodies)))) is not None:
                    raise _refusal(at, wrong)
            known = [*here, *versions]
            if (step := contradiction(known, lambda one, other: decode(one) == decode(other))) is not None:
                raise _refusal(at, step)
            if not deleted_at(versions, [each for each in self._archive.log or () if each.subject == filed.id]):
                together |= entered_together(versions)
        query = select(
            TournamentRow.origin, TournamentRow.version, TournamentRow.other_versions, TournamentRow.deleted_at
        )
        with self._database.reading() as session:
            rows = session.exec(query.where(TournamentRow.circle_id == self._circle_id))
            self._before = {origin: _Before(version, count, bool(deleted)) for origin, version, count, deleted in rows}
        return together

    def store(self, game_origins: Collection[str]) -> None:
        """Merge the versions of the file's tournaments, and of those that its log, its players or these games touch."""
        with self._database.reading() as session:
            # A game that was played in another copy can bring a deleted tournament back.
            touched = {row.origin for row in self._touched(session, game_origins) if row.stale or row.deleted_at}
        for origin in sorted(touched | self._filed.keys()):
            plan = partial(
                plan_tournament, circle_id=self._circle_id, origin=origin, arriving=self._filed.get(origin, ())
            )
            plan_and_write(self._database, self._circle_id, plan, self._write)

    def _write(self, session: Session, plan: TournamentPlan) -> None:
        write_tournament(session, self._circle_id, plan)

    def settle(self, game_origins: Collection[str]) -> list[TournamentNews]:
        """Settle each tournament that is stale or drew one of these games, and say what became of each."""
        news = []
        with self._database.reading() as session:
            due = [row.id for row in self._touched(session, game_origins)]
        for tournament_id in due:
            bring_into_line(self._database, self._circle_id, tournament_id)
            with self._database.reading() as session:
                row = session.get_one(TournamentRow, tournament_id)
                is_contested = not row.deleted_at and load_tournament(session, row).contested
            if became := "differing" if is_contested else _became(self._before.get(row.origin), row):
                news.append(TournamentNews(row.id, row.name, became))
        return news

    def _touched(self, session: Session, game_origins: Collection[str]) -> list[TournamentRow]:
        """The tournaments that are stale or drew one of these games, oldest first."""
        drawn_in = {read_origin(origin).tournament_key for origin in game_origins}
        query = select(TournamentRow).where(TournamentRow.circle_id == self._circle_id)
        rows = session.exec(query.order_by(col(TournamentRow.started_at)))
        return [row for row in rows if row.stale or origin_key(row.origin) in drawn_in]

    def _version(self, listed: Sequence[Any], at: int) -> LogVersion:
        changes = []
        for step, each in enumerate(listed):
            body = each.model_dump(mode="json", exclude={"at"} if each.kind == "draw" else {"id", "at"})
            if any(player not in self._archive.players for player in stored_players([body])):
                raise Impossible(ExportProblem.UNKNOWN_PLAYER, f"tournaments.{at}", path=f"tournaments.{at}")
            try:
                changes.append(decode(body))
            except Impossible as cause:
                raise _refusal(at, step) from cause
        if not isinstance(changes[0], Open):
            raise _refusal(at, 0)
        return LogVersion([each.id for each in listed], list(map(encode, changes)), [each.at for each in listed])


def first_origin(archive: Archive) -> str:
    """The origin of the file's first tournament, or an empty string if it has none."""
    return validate(tournament_model(), archive.tournaments[0], "tournaments.0").id if archive.tournaments else ""


def _refusal(at: int, step: int) -> Impossible:
    return Impossible(ExportProblem.BAD_TOURNAMENT_CHANGE, f"tournaments.{at}", number=at + 1, change=step + 1)


def _became(before: _Before | None, row: TournamentRow) -> Became | None:
    if row.deleted_at:
        return "deleted" if before and not before.deleted else None
    if before is None or before.deleted:
        return "restored" if before else "added"
    return "continued" if before != (row.version, row.other_versions, False) else None
