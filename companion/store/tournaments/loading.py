"""Loads a tournament: its changes folded with the results of its games, and its players' names."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, select

from companion.rules.tournament import draws
from companion.rules.tournament.changes import Draw, Redraw
from companion.rules.tournament.corrections import WrongSeats, wrong_seats
from companion.rules.tournament.match import Match
from companion.rules.tournament.setup import Entrant
from companion.rules.tournament.standings import Standing, group_tables, standings
from companion.rules.tournament.tournament import Tournament, TournamentRound, fold
from companion.store.circles.players import current_players
from companion.store.database.ids import WELL_FORMED
from companion.store.database.tables import TournamentRow
from companion.store.games.origins import origin_key
from companion.store.log.storage import TOURNAMENT_LOG, StoredTournament
from companion.store.log.versions import LogVersion
from companion.store.problems import NotFound
from companion.store.sized_cache import SizedCache
from companion.store.tournaments.announced import Announced
from companion.store.tournaments.entrants import entry_lists
from companion.store.tournaments.left_out import unaccounted_for
from companion.store.tournaments.lineups import former_lineups
from companion.store.tournaments.seats import forfeits_due
from companion.store.tournaments.shapes import decode, stored_players
from companion.store.tournaments.table_games import DrawnGame, TableGame, drawn_games, table_game

#: Counted in entrants for each round.
_CACHE_ROOM = 20_000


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
    #: How many other versions of it have come from other copies.
    other_versions: int
    #: Whether a person has yet to choose the version that counts.
    needs_a_version: bool
    #: The games that were scored in one copy while another took their draw back, by the id of the seating.
    left_out: Mapping[str, Sequence[TableGame]]
    announced: Announced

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
    def contested_games(self) -> list[tuple[TournamentRound, Match, TableGame]]:
        """The games that count, and that were scored differently in two copies."""
        # A result from paper settles nothing here, since its author may have seen only one of the versions.
        tables = (
            (played, match) for played, match in self.now.tables() if not match.is_bare or match.overruled is not None
        )
        return [(played, match, game) for played, match in tables for game in self.games_at(match) if game.contested]

    @cached_property
    def contested_results(self) -> list[tuple[TournamentRound, Match]]:
        """The tables whose result from paper is contradicted by a sheet that the organiser had not seen."""
        sheets = self.now.results
        return [
            (played, match)
            for played, match in self.now.tables()
            if match.differs_from(sheets.get(match.seating.id, ()))
        ]

    @cached_property
    def contested_tables(self) -> frozenset[str]:
        """The ids of the seatings whose result has two versions."""
        on_sheets = frozenset(match.seating.id for _played, match, _game in self.contested_games)
        return on_sheets | {match.seating.id for _played, match in self.contested_results}

    @property
    def contested(self) -> bool:
        """Whether the tournament, or a table's result, reads in two ways and nobody has chosen."""
        return bool(self.needs_a_version or self.left_out or self.contested_games or self.contested_results)

    @cached_property
    def played_out(self) -> bool:
        """Whether every round has been drawn and has its results, although one of them may be contested."""
        return draws.is_finished(self.now)

    @property
    def finished(self) -> bool:
        """Whether the winner can be named, with no question open that could change who it is."""
        return self.played_out and not self.is_in_doubt

    @property
    def is_in_doubt(self) -> bool:
        """Whether the organiser has yet to say which result counts, or who plays after a correction."""
        return self.contested or bool(self.wrong_seats)

    @cached_property
    def winners(self) -> list[int]:
        return draws.winners(self.now) if self.finished else []

    def announced_now(self, *, is_whole: bool = True) -> Announced:
        """Bring `announced` up to date. Nothing becomes final while it is contested, or until a merge `is_whole`."""
        return self.announced.after(self.now, self.winners, is_settled=is_whole and not self.contested)

    @property
    def former_winners(self) -> list[int]:
        """The entrants who were announced as the winners, if a change since has taken that from them."""
        named, earlier = self.announced.winners, self.announced.earlier_winners
        former = earlier if named == self.winners else named
        return [] if self.contested else [each for each in former if each < len(self.now.entrants)]

    @cached_property
    def misseated(self) -> frozenset[str]:
        """The games that show other players or forfeits than their table, having been scored unaware of a change."""
        lists = entry_lists(self.now.changes)
        known = {(at, frozenset(each.players)) for listed in lists for at, each in enumerate(listed)}
        found = set()
        for _played, match in self.now.tables():
            games = self.games_at(match)
            found |= {each.id for each in games if not known.issuperset(zip(match.entrants, each.players, strict=True))}
            # A game that was broken off when its table was settled counts nowhere, so its sheet does not matter.
            due = forfeits_due(match, games)
            found |= {
                game.id for game in due if due[game] != game.forfeits and (game.result.finished or not match.decided)
            }
        return frozenset(found)

    @cached_property
    def outdated(self) -> list[int]:
        """The numbers of the rounds that were drawn from results which have since been corrected."""
        return [each.number for each in self.now.rounds if draws.is_outdated(self.now, each)]

    @cached_property
    def wrong_seats(self) -> list[WrongSeats]:
        """The knock-out rounds that seat other entrants than the corrected results give."""
        return [found for each in self.now.knockout_rounds if (found := wrong_seats(self.now, each))]

    def players_of(self, entrant: int) -> list[str]:
        return [self.names[player] for player in self.now.entrants[entrant].players]

    def as_seated(self, match: Match, entrant: int) -> Entrant:
        """The entrant with the players and the name that they had in this match, before any later substitution."""
        return self._former_lineups.get((match.seating.id, entrant)) or self.now.entrants[entrant]

    @cached_property
    def _former_lineups(self) -> Mapping[tuple[str, int], Entrant]:
        return former_lineups(self.now, self.games)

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
    return read_version(session, row, TOURNAMENT_LOG.counted(session, row), drawn_games(session, row))


def read_version(
    session: Session, row: TournamentRow, version: LogVersion, drawn: Sequence[DrawnGame]
) -> SavedTournament:
    """Fold the tournament from the changes of `version` and the results of those `drawn` games that count."""
    seated = {player for game in drawn for side in game.summary["sides"] for player in side["players"]}
    entered = set(stored_players(version.bodies))
    players = current_players(session, row.circle_id, entered | seated)

    def today(stored: str) -> str:
        # A change that is only planned may enter a player who is not stored yet.
        return players[stored].id if stored in players else stored

    changes = [decode(body, today) for body in version.bodies]
    seatings = [each for change in changes if isinstance(change, Draw | Redraw) for each in change.seatings]
    by_table = {origin_key(each.id): each for each in seatings}

    def by_seating(some: Iterable[DrawnGame]) -> dict[str, list[TableGame]]:
        found = defaultdict(list)
        for game in some:
            if (seating := by_table.get(game.seating_key)) and len(seating.entrants) == len(game.summary["sides"]):
                found[seating.id].append(table_game(game, today))
        return dict(found)

    games = by_seating(game for game in drawn if game.counts)
    now = fold(changes, {seating: [each.result for each in played] for seating, played in games.items()})
    dropped = (
        game
        for game in drawn
        if not game.counts and game.seating_key in by_table and not now.match_at(by_table[game.seating_key].id)
    )
    return SavedTournament(
        id=row.id,
        circle_id=row.circle_id,
        stamp=row.stamp,
        started_at=row.started_at,
        now=now,
        names={today(each): players[each].name for each in entered if each in players},
        games=games,
        tokens=frozenset(version.tokens),
        tip=version.tip,
        other_versions=row.other_versions,
        needs_a_version=row.contested,
        left_out=by_seating(unaccounted_for(session, row, version, dropped)),
        announced=Announced(**row.announced or {}),
    )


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
