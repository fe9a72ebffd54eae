"""The API's models of the requests that start a game and change it. A side is its index in the sheet's `sides`."""

from typing import Annotated

from pydantic import Field, StringConstraints

from companion.rules.sheet.written import PerSide
from companion.web.api.entries import AnyEntry
from companion.web.api.models import AnyHouse, GameName, Model, Query

Token = Annotated[str, StringConstraints(min_length=1, max_length=200, pattern=r"^[^\x00-\x1f]+$")]
Names = PerSide[PerSide[str]]


class NewGame(Model):
    game: GameName
    sides: Names = Field(examples=[[["Anna"], ["Bruno"]]])
    """In order of play. Partners are interleaved."""
    rules: AnyHouse | None = None
    dealer: str | None = None
    token: Token | None = None
    """The client's own. The same token again gives the game that it started."""
    teams: PerSide[str | None] | None = None
    """A name for each side. If all have one, every name in `sides` may be empty."""
    best_of: int | None = None


class NewRound(Model):
    token: Token
    """The client's own. The same token again adds nothing."""
    number: int
    entry: AnyEntry


class Versioned(Model):
    version: int
    token: Token | None = None
    """The client's own. The same token again changes nothing more, and is not refused as stale."""


class Step(Model):
    version: int | None = None
    """Needed unless `target` is given."""
    target: Token | None = None
    """The sheet's `undo_target` or `redo_target`. No other change is taken back or made again."""
    token: Token | None = None


class VersionQuery(Query):
    version: int
    token: Token | None = None


class Correction(Versioned):
    entry: AnyEntry


class Ending(Versioned):
    winner: int | None = None
    """Without one, the totals decide."""


class Reentry(Versioned):
    side: int
    exception: bool = False
    """Let the side back in although the house rules leave it no re-entry. The rules stay as they are."""


class Latecomer(Versioned):
    name: str
    total: int | None = None
    """Without one, the highest total in play."""
    after: int | None = None
    """The side to sit after; without one, the last."""


class StartingTotal(Versioned):
    total: int | None
    """Null is the highest total that was in play when the latecomer came."""


class NewPenalty(Versioned):
    side: int
    points: int
    """From 1 to 9999, against the side: added where the lowest total wins, and taken away elsewhere."""
    reason: str


class PenaltyCorrection(Versioned):
    side: int | None = None
    points: int | None = None
    """From 1 to 9999, against the side."""
    reason: str | None = None


class Seating(Versioned):
    order: PerSide[int] | None = None
    """Today's sides, in their new order."""
    sides: Names | None = None
    """The names in each side, in the new order."""
    teams: PerSide[str | None] | None = None
    """Each side's team name, in the new order."""


class BestOf(Versioned):
    best_of: int | None
    """3 or 5. Null only counts the games."""


class Dealer(Versioned):
    dealer: str


class NewRules(Versioned):
    rules: AnyHouse
    """Without a `preset`, what is left out stays as it is."""
