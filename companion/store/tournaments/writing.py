"""Opens a tournament, and appends changes to it."""

import json
import secrets
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256

from sqlmodel import Session

from companion.rules.problems import Conflict, Impossible
from companion.rules.sheet.game import MOST_SIDES
from companion.rules.tournament.changes import Amend, Change, Draw, Open
from companion.rules.tournament.play import next_draw, play, start
from companion.rules.tournament.problems import TournamentProblem
from companion.rules.tournament.setup import MOST_ENTRANTS, Entrant, Setup, check_entrants
from companion.store.circles.locking import lock_circle
from companion.store.circles.naming import Naming
from companion.store.circles.players import check_distinct, check_visible, clean_name, player_named, team_names
from companion.store.database.connections import Database
from companion.store.database.ids import new_id, short_hash
from companion.store.database.room import write_facts
from companion.store.database.tables import TournamentRow, now
from companion.store.log.planning import plan_and_write, turn_in
from companion.store.log.storage import TOURNAMENT_LOG
from companion.store.log.versions import LogVersion
from companion.store.tournaments.left_out import release
from companion.store.tournaments.loading import SavedTournament, load_tournament, tournament_row
from companion.store.tournaments.settling import Settling, plan_settling, restamp_latest_games
from companion.store.tournaments.shapes import encode
from companion.store.tournaments.table_games import drawn_games

#: Gives the entrant of these players' names and this team name. New players are added along with the change.
Enrol = Callable[[Sequence[str], str], Entrant]
#: Builds the change from the tournament as it stands, or refuses.
Intent = Callable[[Enrol, SavedTournament], Change]


@dataclass(frozen=True)
class _ChangePlan:
    naming: Naming
    #: With the new change, if there is one.
    version: LogVersion
    settling: Settling


def just(change: Change) -> Intent:
    """Make this very change, however the tournament stands."""
    return lambda _enrol, _saved: change


def open_tournament(
    database: Database,
    circle_id: str,
    setup: Setup,
    entrants: Sequence[Sequence[str]],
    teams: Sequence[str | None] | None = None,
    *,
    tournament_id: str | None = None,
) -> SavedTournament:
    """Open a tournament for `entrants`, who are given by name. If `tournament_id` is open already, return that one."""
    setup, named = replace(setup, name=" ".join(setup.name.split())), checked_entrants(entrants, teams)
    start(Open(setup, named, 0))
    _check_names_visible(setup)
    with database.writing() as session:
        lock_circle(session, circle_id)
        row = session.get(TournamentRow, tournament_id) if tournament_id else None
        if row is None or row.circle_id != circle_id or row.deleted_at:
            row = _open(session, circle_id, setup, named, tournament_id if tournament_id and not row else new_id())
    with database.reading() as session:
        return load_tournament(session, tournament_row(session, row.id))


def _open(session: Session, circle_id: str, setup: Setup, named: Sequence[Entrant], new: str) -> TournamentRow:
    write_facts(session).is_bulk = True
    entered = tuple(
        Entrant(tuple(player_named(session, circle_id, name, "entrants").id for name in each.players), each.team)
        for each in named
    )
    version = extended(LogVersion([], [], []), [Open(setup, entered, _lot(secrets.token_hex(8)))], None)
    row = TournamentRow(
        id=new, circle_id=circle_id, origin=new, name=setup.name, started_at=version.times[0], version=1
    )
    TOURNAMENT_LOG.append(session, row, version)
    return row


def extended(version: LogVersion, added: Sequence[Change], token: str | None) -> LogVersion:
    """The version followed by these changes, made now. The first of them gets the client's token."""
    new = LogVersion.new([encode(change) for change in added], [now() for _ in added], token)
    # A draw's id follows from the tournament's tip, so that two copies which draw alike do not part.
    ids = [
        change.id if isinstance(change, Draw) else fresh for change, fresh in zip(added, new.change_ids, strict=True)
    ]
    return version.followed_by(replace(new, change_ids=ids))


def _check_names_visible(setup: Setup) -> None:
    check_visible(setup.name)
    check_visible(setup.game.own_title(setup.rules), "rules.title")


def checked_entrants(
    entrants: Sequence[Sequence[str]], teams: Sequence[str | None] | None, stored: Collection[str] = ()
) -> tuple[Entrant, ...]:
    """Check a typed list before any player is added to the circle. The entrants returned hold names in place of ids.

    `stored` are team names that the tournament has already, which are not checked against each other again.
    """
    if len(entrants) > MOST_ENTRANTS:
        raise Impossible(TournamentProblem.TOO_MANY_ENTRANTS, "entrants", most=MOST_ENTRANTS)
    names = [tuple(clean_name(name, "entrants") for name in each[: MOST_SIDES + 1]) for each in entrants]
    check_distinct([name for each in names for name in each], "entrants")
    named = tuple(map(Entrant, names, team_names([""] * len(names) if teams is None else teams, names, stored)))
    check_entrants(named)
    return named


def change_tournament(
    database: Database,
    tournament: SavedTournament,
    intent: Intent,
    *,
    token: str | None = None,
    version: int | None = None,
) -> bool:
    """Append one change, and settle the games to match. Returns False if `token` was seen before."""

    def plan(session: Session) -> _ChangePlan | None:
        row, naming = tournament_row(session, tournament.id), Naming(tournament.circle_id)
        saved = load_tournament(session, row)
        if token in saved.tokens:
            return None
        if version is not None and version != row.version:
            raise Conflict(TournamentProblem.CHANGED_ELSEWHERE, "version")

        def enrol(names: Sequence[str], team: str) -> Entrant:
            return Entrant(tuple(naming.player(session, name, "entrants") for name in names), team)

        change = intent(enrol, saved)
        if isinstance(change, Amend):
            _check_names_visible(change.setup)
        play(saved.now, change)
        changed = extended(TOURNAMENT_LOG.counted(session, row), [change], token)
        return _ChangePlan(naming, changed, plan_settling(session, row, changed, before=saved.now))

    with turn_in(tournament.id):
        return bool(plan_and_write(database, tournament.circle_id, plan, _write))


def put_names_right(database: Database, tournament: SavedTournament) -> None:
    """Give the tournament's misseated games the players and the forfeits of their tables."""

    def plan(session: Session) -> _ChangePlan:
        row = tournament_row(session, tournament.id)
        counted, misseated = TOURNAMENT_LOG.counted(session, row), load_tournament(session, row).misseated
        return _ChangePlan(Naming(row.circle_id), counted, plan_settling(session, row, counted, reseat=misseated))

    plan_and_write(database, tournament.circle_id, plan, _write)


def leave_out(database: Database, tournament: SavedTournament, game_ids: Collection[str]) -> None:
    """Answer for these games, whose draw was taken back in another copy, that they do not count in the tournament."""

    def plan(session: Session) -> tuple[list[str], Settling]:
        row = tournament_row(session, tournament.id)
        settling = plan_settling(session, row, TOURNAMENT_LOG.counted(session, row))
        saved = settling.saved
        asked = {game.id for games in saved.left_out.values() for game in games}.intersection(game_ids)
        still = {seating: games for seating, games in saved.left_out.items() if not asked >= {g.id for g in games}}
        origins = [game.origin for game in drawn_games(session, row) if game.id in asked]
        return origins, replace(settling, saved=replace(saved, left_out=still))

    def write(session: Session, planned: tuple[list[str], Settling]) -> None:
        origins, settling = planned
        settling.check(session)
        release(session, tournament.circle_id, origins)
        settling.write(session)

    plan_and_write(database, tournament.circle_id, plan, write)


def _write(session: Session, plan: _ChangePlan | None) -> None:
    assert plan
    row = session.get_one(TournamentRow, plan.settling.saved.id)
    plan.settling.check(session)
    plan.naming.write(session)
    added, row.version = plan.version.after(row.version), len(plan.version.bodies)
    TOURNAMENT_LOG.append(session, row, added)
    restamp_latest_games(session, row, plan.settling)
    # Whoever makes the change has seen these scores, and means them to stop counting.
    release(session, row.circle_id, plan.settling.claims.scored)
    plan.settling.write(session)


def draw_round(
    database: Database, read: SavedTournament, number: int, token: str | None, *, third_place: bool = False
) -> bool:
    """Draw round `number`, and start its games. Returns False if `token` was seen before."""

    def drawn(_enrol: Enrol, saved: SavedTournament) -> Draw:
        if number != (due := len(saved.now.rounds) + 1):
            code = TournamentProblem.DRAWN_ALREADY if 0 < number < due else TournamentProblem.NOT_THE_NEXT_DRAW
            raise Conflict(code, "number", number=number, due=due)
        if saved.contested:
            raise Conflict(TournamentProblem.CONTESTED, "number")
        # Pairing is slow, so a plan that is made again pairs again only if the tournament itself has changed.
        if saved.stamp not in draws:
            draws[saved.stamp] = _next_draw(saved, third_place)
        return draws[saved.stamp]

    draws: dict[str, Draw] = {}
    return change_tournament(database, read, drawn, token=token)


def _next_draw(saved: SavedTournament, third_place: bool) -> Draw:
    """Seed the draw with the id of the last change, so that copies which stand alike draw alike and do not part."""
    draw = next_draw(saved.now, "", _lot(saved.tip), third_place=third_place)
    draw_id = short_hash(json.dumps([saved.tip, encode(draw)], sort_keys=True))
    return replace(draw, id=draw_id, seatings=tuple(replace(each, id=draw_id + each.id) for each in draw.seatings))


def _lot(seed: str) -> int:
    """Turn a seed into six digits, which are few enough to read out to the hall."""
    return 100_000 + int.from_bytes(sha256(seed.encode()).digest()) % 900_000
