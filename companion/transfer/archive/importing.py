"""Merges an export into a circle. Every game is checked first, and only then is anything stored."""

from collections import Counter
from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from sqlmodel import Session, col, select

from companion.actions.merge_rosters import Arrivals, RosterPlan, bring_roster_into_line, write_ahead
from companion.rules.games import GAMES
from companion.rules.problems import Impossible
from companion.store.circles.circles import circle_name
from companion.store.circles.export_1 import UnloggedGame, derived_log
from companion.store.circles.log import CircleChangeKind, read_log
from companion.store.database.connections import Database
from companion.store.database.ids import local_id
from companion.store.database.tables import GameRow, TournamentRow
from companion.store.games.bulk_reading import games_in_parts
from companion.store.games.bulk_writing import BATCH, GAME_COST
from companion.store.games.joining import plan_joins, write_joins
from companion.store.games.merging import ArrivingGame, merge_games, refresh_stale_games
from companion.store.games.rematches import plan_rematches, write_rematches
from companion.store.games.shapes import decode, encode, stored_players
from companion.store.log.planning import plan_and_write
from companion.store.log.storage import GAME_LOG, StoredGame
from companion.store.log.versions import contradiction
from companion.store.records.removed import removed_players
from companion.store.records.statistics import catch_up
from companion.transfer.archive.report import note_game, note_names, note_removed, rematched_twice
from companion.transfer.archive.tournaments import TournamentImport, first_origin
from companion.transfer.archive.unpacking import Archive, FiledGame, Replayer, unpack
from companion.transfer.archive.version_limit import VersionLimit
from companion.transfer.job import Job, Progress
from companion.transfer.problems import ExportProblem

_GAMES_AT_A_TIME = 50
_LETTERS_AT_A_TIME = 1_000_000


class CheckedExport(NamedTuple):
    """What checking a file has found out, for the steps that store it."""

    #: The file's players and log, and who has sat together in its games.
    arrivals: Arrivals
    #: The same, with those who have been entered together in its tournaments.
    with_entrants: Arrivals
    tournaments: TournamentImport


class ExportImport(Job):
    """The job that merges one export into a circle."""

    def __init__(self, database: Database, circle_id: str, archive: Archive, *, is_one_of_many: bool = False) -> None:
        """`is_one_of_many` skips working out the statistics afterwards, since the next file would outdate them."""
        super().__init__(len(archive.games))
        self._is_one_of_many = is_one_of_many
        self._database, self._circle_id, self._archive = database, circle_id, archive
        self._series: dict[str, str] = {}
        self._filed: dict[str, UnloggedGame] = {}
        #: By origin, for the games that have several versions here. A batch that merges them reads them all.
        self._held_changes: dict[str, int] = {}

    def check(self) -> Generator[Progress, None, CheckedExport]:
        """Check every game and tournament of the file, and store nothing."""
        archive, replayer = self._archive, Replayer(self._archive)
        limit = VersionLimit(self._database, archive)
        yield from self._check(replayer, limit)
        tournaments = TournamentImport(self._database, self._circle_id, archive)
        entered = tournaments.check(limit)
        players = [(player.id, player.name, player.merged_into) for player in archive.players.values()]
        log = derived_log(archive.name, players, list(self._filed.values())) if archive.log is None else archive.log
        arrivals = Arrivals({player: name for player, name, _ in players}, log, replayer.seatings)
        return CheckedExport(arrivals, replace(arrivals, seatings=replayer.seatings | entered), tournaments)

    def run(self) -> Iterator[Progress]:
        arrivals, with_entrants, tournaments = yield from self.check()
        with self._database.reading() as session:
            name = circle_name(session, self._circle_id)
            removed = removed_players(session, self._circle_id)
        # Players come before the games that name them.
        roster = self._merge_roster(with_entrants)
        note_names(self.outcome.names, roster, name)
        yield from self._merge_games()
        tournaments.store(self._filed)
        # Somebody here may meanwhile have merged two players who sit together in a game that has now come in.
        note_names(self.outcome.names, self._merge_roster(arrivals), name)
        for plan in refresh_stale_games(self._database, self._circle_id):
            note_game(self.outcome, plan, None)
        self.outcome.tournaments = tournaments.settle(self._filed)
        self._link_rematches(roster)
        with self._database.reading() as session:
            note_removed(self.outcome.names, roster, removed_players(session, self._circle_id) - removed)
        if not self._is_one_of_many:
            catch_up(self._database, self._circle_id)

    def _check(self, replayer: Replayer, limit: VersionLimit) -> Iterator[Progress]:
        for batch in _batches(self._archive):
            yield Progress("checking", batch[0], self.total)
            games = {at: unpack(self._archive, at) for at in batch}
            for at, filed, held in self._with_held(games):
                if filed.origin in self._series:
                    raise Impossible(ExportProblem.ID_TWICE, f"games.{at}.id", path=f"games.{at}.id")
                here = held.versions if held else []
                if len(here) > 1:
                    self._held_changes[filed.origin] = sum(len(version.bodies) for version in here)
                limit.check(here, filed.versions, f"games.{at}", self._called(filed))
                replayer.replay(filed, at)
                _check_unaltered(filed, held, at)
                self._series[filed.origin] = filed.series
                counted = filed.versions[0]
                self._filed[filed.origin] = UnloggedGame(
                    filed.origin, len(counted.bodies), counted.tip, filed.deleted_at, filed.rematch
                )

    def _with_held(self, games: Mapping[int, FiledGame]) -> Iterator[tuple[int, FiledGame, StoredGame | None]]:
        """Pair each filed game with the circle's copy. Few are read at once, as one may have many long versions."""
        query = select(GameRow.origin, GameRow.id).where(
            GameRow.circle_id == self._circle_id, col(GameRow.origin).in_([filed.origin for filed in games.values()])
        )
        with self._database.reading() as session:
            ids = dict(session.exec(query).all())
        in_order = list(dict.fromkeys(ids[filed.origin] for filed in games.values() if filed.origin in ids))
        parts = games_in_parts(self._database, in_order)
        held: dict[str, StoredGame] = {}
        for at, filed in games.items():
            if filed.origin in ids and filed.origin not in held:
                with self._database.reading() as session:
                    held = {game.row.origin: game for game in GAME_LOG.read(session, next(parts, ()))}
            yield at, filed, held.get(filed.origin)

    def _called(self, filed: FiledGame) -> str:
        """Name a game so that a person can find it: by the day on which it began, and its first players or teams."""
        first, players = filed.versions[0], self._archive.players
        names = [players[each].name for each in stored_players(first.bodies[:1])]
        teams = [side.get("name", "") for side in first.bodies[0]["sides"]]
        return f"{first.times[0]:%Y-%m-%d}: {', '.join(names or teams)}"

    def _merge_roster(self, arrivals: Arrivals) -> RosterPlan:
        whole = write_ahead(self._database, self._circle_id, arrivals)
        rest = bring_roster_into_line(self._database, self._circle_id, arrivals)
        return whole or rest

    def _merge_games(self) -> Iterator[Progress]:
        with self._database.reading() as session:
            held = select(GameRow.origin, GameRow.series_id).where(GameRow.circle_id == self._circle_id)
            series_here = dict(session.exec(held).all())
        batch: dict[str, ArrivingGame] = {}
        changes = 0
        for at in range(self.total):
            game = self._arriving(unpack(self._archive, at), series_here)
            batch[game.origin] = game
            changes += GAME_COST + sum(len(version.bodies) for version in game.versions)
            changes += self._held_changes.get(game.origin, 0)
            if changes >= BATCH or at + 1 == self.total:
                for plan in merge_games(self._database, self._circle_id, list(batch), batch):
                    note_game(self.outcome, plan, self._filed[plan.game.origin])
                batch, changes = {}, 0
                yield Progress("storing", at + 1, self.total)

    def _link_rematches(self, roster: RosterPlan) -> None:
        """Point the games at their rematches. This comes last, so that none points at a game that is not there yet."""

        def some_links(session: Session) -> dict[str, str]:
            return dict(list(plan_rematches(session, self._circle_id).items())[: 5 * BATCH])

        plan_and_write(self._database, self._circle_id, partial(plan_joins, circle_id=self._circle_id), write_joins)
        while plan_and_write(self._database, self._circle_id, some_links, write_rematches):
            pass
        with self._database.reading() as session:
            log = read_log(session, self._circle_id, CircleChangeKind.REMATCH)
            self.outcome.rematched_twice = rematched_twice(session, self._circle_id, log, roster.new_changes)

    def _arriving(self, filed: FiledGame, series_here: Mapping[str, str]) -> ArrivingGame:
        first = filed.series if self._series.get(filed.series) == filed.series else filed.origin
        series_id = series_here.get(filed.series) or self._id_for(first)
        game = GAMES[filed.game]
        versions = [
            replace(version, bodies=[encode(decode(body, game), game) for body in version.bodies])
            for version in filed.versions
        ]
        return ArrivingGame(self._id_for(filed.origin), filed.origin, series_id, filed.game, filed.simulated, versions)

    def _id_for(self, origin: str) -> str:
        return local_id(self._circle_id, origin)


def _batches(archive: Archive) -> Iterator[range]:
    """Split the places of the file's games into runs that are small enough to hold parsed."""
    first = letters = 0
    for end, game in enumerate(archive.games, start=1):
        letters += len(game.text)
        if end - first == _GAMES_AT_A_TIME or letters >= _LETTERS_AT_A_TIME or end == len(archive.games):
            yield range(first, end)
            first, letters = end, 0


def circle_with(session: Session, archive: Archive, circle_ids: Sequence[str]) -> str | None:
    """Find the circle that this file came from or went into before: the one of `circle_ids` with most of its games."""
    if not archive.games:
        entered = select(TournamentRow.circle_id).where(TournamentRow.origin == first_origin(archive))
        return session.exec(entered.where(col(TournamentRow.circle_id).in_(circle_ids))).first()
    filed = {game.origin for game in archive.games}
    held = session.exec(select(GameRow.circle_id, GameRow.origin).where(col(GameRow.circle_id).in_(circle_ids)))
    shared = Counter(circle_id for circle_id, origin in held if origin in filed)
    return max(circle_ids, key=shared.__getitem__) if shared else None


def _check_unaltered(filed: FiledGame, held: StoredGame | None, at: int) -> None:
    """Refuse a change that has the id of a different one. They are compared as read, since spellings may differ."""
    read = partial(decode, game=GAMES[filed.game])
    versions = [*(held.versions if held else ()), *filed.versions]
    is_other_game = held is not None and held.row.game != filed.game
    step = 0 if is_other_game else contradiction(versions, lambda one, other: read(one) == read(other))
    if step is not None:
        raise Impossible(ExportProblem.ALTERED_CHANGE, f"games.{at}", game=at + 1, change=step + 1)
