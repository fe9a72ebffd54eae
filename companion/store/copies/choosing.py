"""Choosing among the versions of a game."""

from collections.abc import Sequence

from sqlmodel import Session

from companion.rules.problems import Conflict
from companion.store.circles.log import CircleChange, Kind, new_entry
from companion.store.copies.entries import log_about_game
from companion.store.database.connections import Database
from companion.store.games.stored import StoredGame
from companion.store.log.versions import SHOWN_AT_ONCE, VersionProblem
from companion.store.problems import NotFound


def choose_version(database: Database, circle_id: str, game_id: str, chosen: str, seen: Sequence[str]) -> None:
    """`chosen` and `seen` are the tips of the versions as the person was shown them."""

    def choice(session: Session, game: StoredGame) -> CircleChange | None:
        if game.row.deleted_at:
            raise NotFound
        tips = [version.tip for version in game.versions[:SHOWN_AT_ONCE]]
        counts_already = chosen in game.change_ids
        # The version that counts may have been played on since. That matters only to someone who is setting it aside.
        if chosen not in seen or not (counts_already or chosen in tips) or not set(tips[counts_already:]) <= set(seen):
            raise Conflict(VersionProblem.VERSIONS_CHANGED, "version")
        if counts_already and not game.row.contested:
            return None
        # The choice also settles the versions that the page only counts, or they would be asked about for ever.
        every = sorted(version.tip for version in game.versions)
        return new_entry(session, circle_id, Kind.CHOICE, game.row.origin, chosen=chosen, seen=every)

    log_about_game(database, circle_id, game_id, choice)
