"""Statistics are kept apart by kind of game. In a game that players name, each title is a kind of its own."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, func, select

from companion.rules.games import GAMES
from companion.store.circles.players import name_key
from companion.store.database.tables import GameRow

_TITLE, _TITLE_KEY = (col(GameRow.summary)[name].as_string() for name in ("title", "title_key"))


@dataclass(frozen=True)
class GameKind:
    """One of the games and, if players name that game, one title such as Briscola."""

    game: str
    #: None for a game that has no title of the players' own. "briscola" and "Briscola " are one title.
    title: str | None = None

    @classmethod
    def of(cls, game: str, title: str = "") -> "GameKind":
        return cls(game, title if GAMES[game].has_titles() else None)

    @property
    def key(self) -> str:
        """The kind's name in the table of checkpoints."""
        return self.game if self.title is None else f"{self.game}/{name_key(self.title)}"

    @property
    def conditions(self) -> list[ColumnElement[bool]]:
        """The SQL conditions that select games of this kind."""
        titled = [] if self.title is None else [name_key(self.title) == _TITLE_KEY]
        return [col(GameRow.game) == self.game, *titled]


def kinds_in(session: Session, circle_id: str) -> list[GameKind]:
    """The kinds that a circle has statistics for: the named games, and then each title that it has played."""
    kinds = [GameKind(game) for game in GAMES if not GAMES[game].has_titles()]
    for game in (name for name, each in GAMES.items() if each.has_titles()):
        played = select(_TITLE.label("title"), _TITLE_KEY.label("key")).where(
            GameRow.circle_id == circle_id, GameRow.game == game, col(GameRow.deleted_at).is_(None)
        )
        rows = played.subquery()
        titles = session.exec(select(func.min(rows.c.title)).group_by(rows.c.key))
        kinds += [GameKind(game, title) for title in sorted(titles, key=name_key)]
    return kinds


def last_summary(session: Session, circle_id: str, kind: GameKind) -> dict[str, Any] | None:
    """The summary of the circle's latest game of a kind. Paper and demo games have no rules worth repeating."""
    latest = select(GameRow).where(col(GameRow.deleted_at).is_(None)).order_by(col(GameRow.started_at).desc())
    played = latest.where(GameRow.circle_id == circle_id, *kind.conditions, ~col(GameRow.from_paper))
    row = session.exec(played.where(col(GameRow.simulated).is_(False)).limit(1)).first()
    return row.summary if row else None
