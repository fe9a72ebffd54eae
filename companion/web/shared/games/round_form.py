"""The base of every game's round form. Fields are named by side id, so that a draft survives reseating."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import ClassVar, Generic, TypeVar

from companion.camera.place import Place
from companion.rules.games import game_of
from companion.rules.house import HouseRules
from companion.rules.problems import Impossible
from companion.rules.sheet.entries import Entry, Points
from companion.rules.sheet.game import GameProblem
from companion.rules.sheet.sheet import Round
from companion.rules.table import SideId
from companion.web.shared.games.entered import Entered, FormProblem, terms_of

R = TypeVar("R", bound=HouseRules)
SAT_OUT = "-"
_DASHES = ("-", "–", "—")


@dataclass(frozen=True)
class PriceList:
    """The figures that a phone with no connection adds up to show provisional totals. A number is worth itself."""

    #: The field's name, before the side's id.
    prefix: str
    #: By the whole text of the field.
    alone: Mapping[str, int] = field(default_factory=dict)
    #: By word, to be added up.
    each: Mapping[str, int] = field(default_factory=dict)
    #: The switches that make a round more than a sum. With one of them on, its points wait for the server.
    unless: Sequence[str] = ()
    #: The prefixes of more fields, whose numbers are added.
    plus: Sequence[str] = ()
    #: The fields that give a point to the side that they name.
    wins: Sequence[str] = ()
    #: Whether a field may hold a sum, such as 200+100−35.
    sums: bool = False


class RoundForm(ABC, Generic[R]):
    """Reads the fields of one round into an entry, and fills them in again from a saved round."""

    template: ClassVar[str]
    #: The game's refusals that only mean "not yet".
    unfinished: ClassVar[Sequence[StrEnum]] = ()
    #: The modes that serve one round only. The next round opens in the first mode, and not in the last one used.
    passing_modes: ClassVar[Sequence[str]] = ()

    def __init__(self, entered: Entered, sides: Sequence[SideId], rules: R) -> None:
        self.entered, self.sides, self.rules = entered, sides, rules
        self.mode = entered["mode"] if entered.get("mode") in self.modes else self.modes[0]

    @property
    @abstractmethod
    def modes(self) -> Sequence[str]:
        """The ways to enter a round at this table, with the usual way first and `points` last."""

    @abstractmethod
    def read(self) -> Entry:
        """Read the fields into the game's own entry. The rules refuse an incomplete entry, and say what is missing."""

    @abstractmethod
    def so_far(self) -> Entry | None:
        """As much of a round that is still being entered as is worth showing."""

    @abstractmethod
    def fields_for(self, played: Round) -> Entered:
        """The fields that would enter this round again."""

    @abstractmethod
    def place_of(self, problem: Impossible) -> str:
        """The part of the form beside which a refusal goes."""

    def entry(self) -> Entry:
        """Read the round in the chosen mode: the game's own entry, or points alone."""
        if self.mode != "points":
            return self.read()
        # A round that waited on a phone may hold points of someone who has gone out since: the rules refuse that.
        typed = [
            name[len("points-") :] for name, text in self.entered.items() if name.startswith("points-") and text.strip()
        ]
        points = {side: self.points_of(side) for side in (*self.sides, *typed)}
        if not self.entered.get("outright"):
            return Points(points)
        return Points(points, self.side_in("outright", "outright"), outright_asked=True)

    def price_lists(self) -> dict[str, PriceList]:
        """The price list of each mode. In a mode that has none, the points are unknown until the server answers."""
        return {"points": PriceList("points-", sums=True)}

    def open_place(self) -> Place | None:
        """The hand or pile that the field `screen` names, for the camera to fill. None if that screen has no cards."""
        return None

    def side_in(self, name: str, field: str) -> SideId | None:
        """The side that a field names, or None for `nobody`."""
        chosen = self.entered[name]
        if chosen != "nobody" and chosen not in self.sides:
            raise Impossible(GameProblem.NOT_IN_PLAY, field, side=chosen)
        return None if chosen == "nobody" else chosen

    def refill(self, played: Round) -> Entered:
        """The fields with which the correction of a saved round starts."""
        entered = Entered({"mode": "points"}) if isinstance(played.entry, Points) else self.fields_for(played)
        for side, points in played.points.items():
            entered[f"points-{side}"] = SAT_OUT if side in played.score.absent else str(points)
        was_asked = not isinstance(played.entry, Points) or played.entry.outright_asked
        if was_asked and game_of(played.rules).has_outright_win(played.rules):
            entered["outright"] = played.score.outright or "nobody"
        return entered

    def points_of(self, side: SideId) -> int | None:
        """Read a side's points, which may be a sum, or None if the side sat out. A blank field is refused."""
        text = self.entered.get(f"points-{side}", "").strip()
        if not text:
            raise Impossible(FormProblem.POINTS_BLANK, "points", side=side)
        return None if sat_out(text) else sum(terms_of(text, "points", side))


def sat_out(text: str) -> bool:
    """Whether the text is a dash, which stands for a side that sat the round out."""
    return text.strip() in _DASHES
