"""The list of a circle's players, with the names that they have today."""

import unicodedata
from collections.abc import Mapping, Set
from dataclasses import dataclass

from sqlmodel import Session, select

from companion.store.circles.players import name_key
from companion.store.database.tables import PlayerRow
from companion.store.problems import NotFound
from companion.store.records.removed import removed_players


@dataclass(frozen=True)
class Roster:
    """Every player that a circle has had, including the merged and the removed."""

    #: By id. A merged player has the name of the one who was kept.
    names: Mapping[str, str]
    #: The id that each merged player now stands for.
    merged: Mapping[str, str]
    #: The ids of the players who are off the list.
    removed: Set[str]

    @property
    def current(self) -> dict[str, str]:
        """Ids and names in alphabetical order, without the merged and the removed."""
        ordered = sorted(self.names.items(), key=lambda each: _alphabetical(each[1]))
        return {player: name for player, name in ordered if player not in self.merged and player not in self.removed}

    def find(self, player_id: str) -> str:
        """The id of the player whom `player_id` stands for after any merges. Raises `NotFound` for an unknown id."""
        if player_id not in self.names:
            raise NotFound
        return self.merged.get(player_id, player_id)


def _alphabetical(name: str) -> str:
    return unicodedata.normalize("NFD", name_key(name))


def roster(session: Session, circle_id: str) -> Roster:
    """Read all the circle's players."""
    query = select(PlayerRow.id, PlayerRow.name, PlayerRow.merged_into).where(PlayerRow.circle_id == circle_id)
    rows = session.exec(query).all()
    names = {player: name for player, name, _ in rows}
    merged = {player: kept for player, _, kept in rows if kept}
    return Roster(
        names | {player: names[kept] for player, kept in merged.items()}, merged, removed_players(session, circle_id)
    )
