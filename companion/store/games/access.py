"""What the keys that a phone holds allow it to do with a game."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam
from sqlmodel import and_, col, or_, select

from companion.store.circles.links import WHOLE_CIRCLE, Role, strongest
from companion.store.database.ids import WELL_FORMED
from companion.store.database.tables import GameRow, LinkRow, SeatingRow, TournamentRow
from companion.store.problems import NotFound

_IS_THE_GAME = col(GameRow.id) == bindparam("game")
_IS_HELD = and_(
    LinkRow.circle_id == GameRow.circle_id,
    col(LinkRow.key).in_(bindparam("keys", expanding=True)),
    ~col(LinkRow.suspended),
)
_IS_TO_THE_SERIES = col(LinkRow.series_id) == GameRow.series_id

_ROLE_AT_A_TABLE: dict[str, str] = {Role.TABLE: Role.SCORE, Role.FOLLOW: Role.WATCH}
#: Once the next round is drawn or the tournament is over, only the organiser can change a game.
_IS_OPEN = and_(SeatingRow.round == TournamentRow.rounds, ~col(TournamentRow.closed))

_LINKS_TO_THE_GAME = (
    select(GameRow.stamp, LinkRow.role, GameRow.tournament_id)
    .join(LinkRow, and_(_IS_HELD, or_(_IS_TO_THE_SERIES, *(LinkRow.role == role.value for role in WHOLE_CIRCLE))))
    .where(_IS_THE_GAME, col(GameRow.deleted_at).is_(None))
)
_LINKS_TO_ITS_TABLE = (
    select(GameRow.stamp, LinkRow.role, _IS_OPEN)
    .join(SeatingRow, col(SeatingRow.series_id) == GameRow.series_id)
    .join(TournamentRow, col(TournamentRow.id) == SeatingRow.tournament_id)
    .join(LinkRow, _IS_HELD)
    .where(
        _IS_THE_GAME,
        or_(
            _IS_TO_THE_SERIES,
            LinkRow.role == Role.READ.value,
            and_(
                LinkRow.tournament_id == TournamentRow.id,
                or_(LinkRow.role == Role.FOLLOW.value, LinkRow.table_number == SeatingRow.number),
            ),
        ),
    )
)


@dataclass(frozen=True)
class Access:
    """A phone's role in a game. It comes with the game's stamp, so that an idle poll needs only one query."""

    game_id: str
    stamp: str
    role: Role
    #: Whether the phone could score this game until its round of the tournament was closed.
    is_closed: bool = False


def access_to(connection: Connection, game_id: str, keys: Sequence[str]) -> Access:
    """The strongest role that any of these keys has in the game. Raises `NotFound` if none opens it."""
    keys = [key for key in keys if WELL_FORMED.fullmatch(key)]
    if not (keys and WELL_FORMED.fullmatch(game_id)):
        raise NotFound
    rows = connection.execute(_LINKS_TO_THE_GAME, {"game": game_id, "keys": keys}).all()
    role = strongest(row.role for row in rows)
    if role is None or (role is not Role.CIRCLE and rows[0].tournament_id):
        return _access_at_a_table(connection, game_id, keys)
    return Access(game_id, rows[0].stamp, role)


def _access_at_a_table(connection: Connection, game_id: str, keys: Sequence[str]) -> Access:
    """The role in a tournament's game of a phone that is not the organiser's."""
    rows = connection.execute(_LINKS_TO_ITS_TABLE, {"game": game_id, "keys": keys}).all()
    role = strongest(_ROLE_AT_A_TABLE.get(held, held) for _stamp, held, _is_open in rows)
    if role is None:
        raise NotFound
    stamp, _held, is_open = rows[0]
    if role is Role.SCORE and not is_open:
        return Access(game_id, stamp, Role.WATCH, is_closed=True)
    return Access(game_id, stamp, role)
