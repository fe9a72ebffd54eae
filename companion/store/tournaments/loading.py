"""Loads a tournament: its changes folded with the results of its games, and its players' names."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement
from sqlmodel import Session, and_, col, select

from companion.rules.tournament import draws
from companion.rules.tournament.changes import Draw, GameResult
from companion.rules.tournament.match import Match
from companion.rules.tournament.standings import Standing, group_tables, standings
from companion.rules.tournament.tournament import Tournament, TournamentRound, fold
from companion.store.circles.players import current_players
from companion.store.database.ids import WELL_FORMED
from companion.store.database.tables import GameRow, TournamentRow
from companion.store.games.origins import origin_key
from companion.store.log.storage import TOURNAMENT_LOG, StoredTournament
from companion.store.log.versions import LogVersion
from companion.store.problems import NotFound
from companion.store.sized_cache import SizedCache
from companion.store.tournaments.entrants import entry_lists
from companion.store.tournaments.shapes import decode, stored_players

#: Counted in entrants for each round.
_CACHE_ROOM = 20_000


class DrawnGame(NamedTuple):
    """A game that was drawn in some version of a tournament."""

    origin: str
    id: str
    series_id: str
    stamp: str
    #: False for one that is an ordinary game, because its draw is not in force.
    counts: bool
    summary: Mapping[str, Any]
    finished: bool
    seating_key: str
    number_at_table: int


@dataclass(frozen=True)
class TableGame:
    """A game at one of a tournament's tables, as the tournament sees it."""

    id: str
    result: GameResult
    #: For each of its sides in order of play, the place in the table's `entrants`.
    order: tuple[int, ...]
    #: The ids of each side's players, by place.
    players: tuple[frozenset[str], ...] = field(compare=False)


@dataclass(frozen=True)
class SavedTournament:
    """A stored tournament as it reads, with its tables' games and its players' names."""

    id: str
    circle_id: str
    stamp: str
    started_at: datetime
    now: Tournament
    #: By player id, for everyone who appears in any change.
    names: Mapping[str, str]
    #: By the id of a seating, oldest first. A table that was decided without its sheet has none.
    games: Mapping[str, Sequence[TableGame]]
    tokens: frozenset[str]
    #: The id of its last change.
    tip: str
    #: How many ways it went in other copies, and whether a person has yet to choose.
    other_versions: int
    contested: bool
    #: The games that name other players than their table: they were scored in a copy that had not heard of a swap.
    misseated: frozenset[str]

    @property
    def version(self) -> int:
        return len(self.now.changes)

    @cached_property
    def standings(self) -> list[Standing]:
        return standings(self.now)

    @cached_property
    def group_tables(self) -> dict[int, list[Standing]]:
        return group_tables(self.now)

    @cached_property
    def finished(self) -> bool:
        return draws.is_finished(self.now)

    @cached_property
    def winners(self) -> list[int]:
        return draws.winners(self.now)

    @cached_property
    def outdated(self) -> list[int]:
        """The numbers of the rounds that were drawn from results which have since been corrected."""
        return [each.number for each in self.now.rounds if draws.is_outdated(self.now, each)]

    def players_of(self, entrant: int) -> list[str]:
        return [self.names[player] for player in self.now.entrants[entrant].players]

    def games_at(self, match: Match) -> Sequence[TableGame]:
        return self.games.get(match.seating.id, ())

    def current_game(self, match: Match) -> str | None:
        """The id of the table's first unfinished game or, failing that, of its last game."""
        games = self.games_at(match)
        return next((each.id for each in games if not each.result.finished), games[-1].id if games else None)

    def place_of(self, game_id: str) -> tuple[TournamentRound, Match] | None:
        """The round and the table at which a game is played."""
        for played in reversed(self.now.rounds):
            for match in played.tables:
                if any(each.id == game_id for each in self.games_at(match)):
                    return played, match
        return None


def side_id(place: int) -> str:
    """The id of a side at a tournament's table: its place in the table's `entrants`, however the players then sit."""
    return f"side{place}"


def table_game(
    game_id: str, summary: Mapping[str, Any], finished: bool, today: Callable[[str], str] = str
) -> TableGame:
    """Read a game's summary as a result. An unfinished game says only if it has begun, so a round is no news."""
    ids = [side["id"] for side in summary["sides"]]
    order = tuple(sorted(ids).index(each) for each in ids)
    sides = sorted(summary["sides"], key=lambda side: side["id"])
    players = tuple(frozenset(map(today, side["players"])) for side in sides)
    if not finished:
        begun = bool(summary["rounds"] or summary.get("penalties"))
        return TableGame(game_id, GameResult((1,) * len(ids), None, finished=False, begun=begun), order, players)
    places, totals = (tuple(side[name] for side in sides) for name in ("place", "total"))
    return TableGame(game_id, GameResult(places, totals), order, players)


_cache = SizedCache[SavedTournament](_CACHE_ROOM)


def tournament_row(session: Session, tournament_id: str, circle_id: str | None = None) -> TournamentRow:
    """The tournament's row. Raises `NotFound` if it is missing, deleted, or not in the circle of `circle_id`."""
    is_id = WELL_FORMED.fullmatch(tournament_id)
    row = session.get(TournamentRow, tournament_id, populate_existing=True) if is_id else None
    if row is None or row.deleted_at or circle_id not in (None, row.circle_id):
        raise NotFound
    return row


def cached_tournament(tournament_id: str, stamp: str) -> SavedTournament | None:
    """The tournament from this process's cache, if it is there under this stamp."""
    return _cache.get(tournament_id, stamp)


def load_tournament(session: Session, row: TournamentRow) -> SavedTournament:
    """Load the tournament as it stood when `row` was read, from the cache if it is there."""
    if saved := _cache.get(row.id, row.stamp):
        return saved
    return keep_tournament(row, read_tournament(session, row))


def keep_tournament(row: TournamentRow, saved: SavedTournament) -> SavedTournament:
    """Cache the tournament under the row's stamp. If that stamp is never committed, nobody asks for the entry."""
    return _cache.put(row.id, row.stamp, replace(saved, stamp=row.stamp), len(saved.now.entrants) * (row.rounds + 1))


def read_tournament(session: Session, row: TournamentRow) -> SavedTournament:
    """Load the tournament without the cache."""
    games = [game for game in drawn_games(session, row) if game.counts]
    return read_version(session, row, TOURNAMENT_LOG.counted(session, row), games)


def drawn_in(row: TournamentRow) -> ColumnElement[bool]:
    """The condition that picks the games which were drawn in any version of the tournament."""
    return and_(GameRow.circle_id == row.circle_id, GameRow.tournament_key == origin_key(row.origin))


def drawn_games(session: Session, row: TournamentRow) -> list[DrawnGame]:
    """The games of every draw that the tournament has had, sorted by origin, which puts each table's in order."""
    query = select(GameRow.origin, GameRow.id, GameRow.series_id, GameRow.stamp).add_columns(
        col(GameRow.tournament_id).is_not(None),
        col(GameRow.summary),
        col(GameRow.finished),
        col(GameRow.seating_key),
        col(GameRow.number_at_table),
    )
    return sorted(DrawnGame(*each) for each in session.connection().execute(query.where(drawn_in(row))))


def read_version(
    session: Session, row: TournamentRow, version: LogVersion, drawn: Sequence[DrawnGame]
) -> SavedTournament:
    """Fold the tournament from the changes of `version` and the results of the `drawn` games."""
    seated = {player for game in drawn for side in game.summary["sides"] for player in side["players"]}
    entered = set(stored_players(version.bodies))
    players = current_players(session, row.circle_id, entered | seated)

    def today(stored: str) -> str:
        # A change that is only planned may enter a player who is not stored yet.
        return players[stored].id if stored in players else stored

    changes = [decode(body, today) for body in version.bodies]
    seatings = [each for change in changes if isinstance(change, Draw) for each in change.seatings]
    by_table = {origin_key(each.id): each for each in seatings}
    games = defaultdict(list)
    for game in drawn:
        if (seating := by_table.get(game.seating_key)) and len(seating.entrants) == len(game.summary["sides"]):
            games[seating.id].append(table_game(game.id, game.summary, game.finished, today))
    now = fold(changes, {seating: [each.result for each in played] for seating, played in games.items()})
    names = {today(each): players[each].name for each in entered if each in players}
    known = {(at, frozenset(each.players)) for listed in entry_lists(changes) for at, each in enumerate(listed)}
    misseated = frozenset(
        game.id
        for match in now.matches()
        for game in games.get(match.seating.id, ())
        if not known.issuperset(zip(match.entrants, game.players, strict=True))
    )
    return SavedTournament(
        row.id, row.circle_id, row.stamp, row.started_at, now, names,
        dict(games), frozenset(version.tokens), version.tip, row.other_versions, row.contested, misseated,
    )  # fmt: skip


def tournaments_in(session: Session, circle_ids: Sequence[str]) -> Sequence[TournamentRow]:
    """The tournaments of these circles that are not deleted, newest first."""
    query = select(TournamentRow).where(
        col(TournamentRow.circle_id).in_(circle_ids), col(TournamentRow.deleted_at).is_(None)
    )
    return session.exec(query.order_by(col(TournamentRow.started_at).desc())).all() if circle_ids else []


def stored_tournaments(
    session: Session, circle_id: str, *conditions: ColumnElement[bool]
) -> Iterator[StoredTournament]:
    """Read the circle's tournaments in order of origin, one at a time, since each may have megabytes of versions."""
    query = select(TournamentRow.origin, TournamentRow.id).where(TournamentRow.circle_id == circle_id, *conditions)
    for _, tournament_id in sorted(session.exec(query)):
        yield from TOURNAMENT_LOG.read(session, [tournament_id])
