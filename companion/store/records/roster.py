"""Who plays in a circle; renaming them, and merging two names for one person."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto

from sqlalchemy import ColumnElement
from sqlmodel import Session, and_, col, delete, select, update
from sqlmodel.sql.expression import SelectOfScalar

from companion.rules.changes import Join, Reseat, Start
from companion.rules.fold import fold
from companion.rules.problems import Conflict, Impossible
from companion.rules.sheet import Sheet
from companion.rules.table import order_of_play
from companion.store.circles import lock_circle
from companion.store.ids import WELL_FORMED, new_id
from companion.store.players import clean_name, name_key
from companion.store.problems import NotFound
from companion.store.records.checkpoints import forget_all
from companion.store.records.tables import AppearanceRow
from companion.store.saved import game_row, load_game
from companion.store.tables import GameRow, PlayerRow


class RosterProblem(StrEnum):
    NAME_TAKEN = auto()  # text, player_id
    MERGE_WITH_SELF = auto()
    PLAYED_TOGETHER = auto()  # first, second, game_id, started_at, deleted


@dataclass(frozen=True)
class Roster:
    #: By id. A merged player has the name of the one who was kept.
    names: Mapping[str, str]
    #: The id that each merged player now stands for.
    merged: Mapping[str, str]

    @property
    def current(self) -> dict[str, str]:
        """Ids and names in alphabetical order, without the merged."""
        ordered = sorted(self.names.items(), key=lambda each: _alphabetical(each[1]))
        return {player: name for player, name in ordered if player not in self.merged}

    def find(self, player_id: str) -> str:
        """The id that this one stands for today."""
        if player_id not in self.names:
            raise NotFound
        return self.merged.get(player_id, player_id)


def _alphabetical(name: str) -> str:
    return unicodedata.normalize("NFD", name_key(name))


def roster(session: Session, circle_id: str) -> Roster:
    query = select(PlayerRow.id, PlayerRow.name, PlayerRow.merged_into).where(PlayerRow.circle_id == circle_id)
    rows = session.exec(query).all()
    names = {player: name for player, name, _ in rows}
    merged = {player: kept for player, _, kept in rows if kept}
    return Roster(names | {player: names[kept] for player, kept in merged.items()}, merged)


def rename_player(session: Session, circle_id: str, player_id: str, text: str) -> str:
    """Give a player a new name in every game. Returns it as stored."""
    lock_circle(session, circle_id)
    player = _player(session, circle_id, player_id)
    name = clean_name(text)
    namesake = select(PlayerRow).where(PlayerRow.circle_id == circle_id, PlayerRow.name_key == name_key(name))
    if other := session.exec(namesake.where(PlayerRow.id != player.id)).first():
        raise Conflict(RosterProblem.NAME_TAKEN, "name", text=other.name, player_id=other.id)
    player.name, player.name_key = name, name_key(name)
    _restamp_games(session, player)
    return name


def merge_players(session: Session, circle_id: str, player_id: str, into_id: str) -> str:
    """Make every game of one player a game of another. Returns the name that stays, which is the other's."""
    lock_circle(session, circle_id)
    check_merge(session, circle_id, player_id, into_id)
    player, kept = _player(session, circle_id, player_id), _player(session, circle_id, into_id)
    _restamp_games(session, player)
    _move_appearances(session, player, kept)
    earlier = update(PlayerRow).where(col(PlayerRow.circle_id) == circle_id, col(PlayerRow.merged_into) == player.id)
    session.exec(earlier.values(merged_into=kept.id))
    player.merged_into, player.name_key = kept.id, None
    forget_all(session, circle_id)
    return kept.name


def check_merge(session: Session, circle_id: str, player_id: str, into_id: str) -> None:
    """Refuse two who have sat at one table. A deleted game counts, because it can be brought back."""
    player, kept = _player(session, circle_id, player_id), _player(session, circle_id, into_id or player_id)
    if player.id == kept.id:
        raise Impossible(RosterProblem.MERGE_WITH_SELF, "into")
    shared = select(GameRow.id).where(col(GameRow.id).in_(_games_of(player)), col(GameRow.id).in_(_games_of(kept)))
    for game_id in session.exec(shared.order_by(col(GameRow.started_at).desc())).all():
        row = game_row(session, game_id)
        if _sat_together(load_game(session, row).sheet, {player.id, kept.id}):
            raise Conflict(
                RosterProblem.PLAYED_TOGETHER,
                "into",
                first=player.name,
                second=kept.name,
                game_id=row.id,
                started_at=row.started_at,
                deleted=row.deleted_at is not None,
            )


def _sat_together(sheet: Sheet, players: set[str]) -> bool:
    """At any moment. A misspelt name and the one that replaced it in its seat never did."""
    return any(
        players <= {seat.player for seat in order_of_play(fold(sheet.changes[:version]).sides)}
        for version, change in enumerate(sheet.changes, start=1)
        if isinstance(change, Start | Join | Reseat)
    )


def _player(session: Session, circle_id: str, player_id: str) -> PlayerRow:
    player = session.get(PlayerRow, (circle_id, player_id)) if WELL_FORMED.fullmatch(player_id) else None
    if player is None:
        raise NotFound
    return _player(session, circle_id, player.merged_into) if player.merged_into else player


def _games_of(player: PlayerRow) -> SelectOfScalar[str]:
    return select(AppearanceRow.game_id).where(
        AppearanceRow.circle_id == player.circle_id, AppearanceRow.player_id == player.id
    )


def _restamp_games(session: Session, player: PlayerRow) -> None:
    """Sheets are cached with their names, and phones poll for a new stamp."""
    games = update(GameRow).where(col(GameRow.id).in_(_games_of(player)))
    session.exec(games.values(stamp=col(GameRow.id) + new_id()).execution_options(synchronize_session="fetch"))


def _move_appearances(session: Session, player: PlayerRow, kept: PlayerRow) -> None:
    game_id, seated = col(AppearanceRow.game_id), col(AppearanceRow.seated)

    def of(who: PlayerRow) -> ColumnElement[bool]:
        return and_(AppearanceRow.circle_id == who.circle_id, AppearanceRow.player_id == who.id)

    # Where a game names both, at most one of them is seated, and that row is the one to keep.
    for spare, other in ((player, kept), (kept, player)):
        session.exec(delete(AppearanceRow).where(of(spare), ~seated, game_id.in_(_games_of(other).correlate(None))))
    session.exec(update(AppearanceRow).where(of(player)).values(player_id=kept.id))
