"""Finding the players whom a change names while it is planned, when nothing may be written yet."""

from sqlmodel import Session

from companion.store.circles.players import confirm_namesakes, find_player, name_key, new_player
from companion.store.database.tables import PlayerRow


class Naming:
    """The players whom a plan has named. Those who are new to the circle are added when the plan is written."""

    def __init__(self, circle_id: str) -> None:
        self._circle_id = circle_id
        self._known: dict[str, PlayerRow] = {}
        self._new: dict[str, PlayerRow] = {}

    @property
    def names(self) -> dict[str, str]:
        """The name of each player who has been named so far, by id."""
        return {player.id: player.name for player in (*self._known.values(), *self._new.values())}

    def player(self, session: Session, text: str, field: str) -> str:
        """The id of the player with this name. A new name gets an id now, and its row in `write`."""
        if known := find_player(session, self._circle_id, text, field):
            return self._known.setdefault(known.id, known).id
        return self._new.setdefault(name_key(text), new_player(self._circle_id, text, field)).id

    def write(self, session: Session) -> None:
        """Add the new players. The circle must be locked, and unchanged since their names were looked up."""
        session.add_all(self._new.values())
        if self._known:
            confirm_namesakes(session, self._circle_id, list(self._known))
