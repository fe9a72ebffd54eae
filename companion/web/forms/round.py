"""What the round forms of both games share. Fields are named by side id, so a draft survives reseating."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from companion.rules.entries import Entry, Points
from companion.rules.game import GameProblem
from companion.rules.house import HouseRules
from companion.rules.problems import Impossible
from companion.rules.sheet import Round
from companion.rules.table import SideId
from companion.web.forms.typed import FormProblem, Typed, whole_number

R = TypeVar("R", bound=HouseRules)
SAT_OUT = "-"
_DASHES = ("-", "–", "—")


class RoundForm(ABC, Generic[R]):
    template: ClassVar[str]

    def __init__(self, typed: Typed, sides: Sequence[SideId], rules: R) -> None:
        self.typed, self.sides, self.rules = typed, sides, rules
        self.mode = typed["mode"] if typed.get("mode") in self.modes else self.modes[0]

    @property
    @abstractmethod
    def modes(self) -> Sequence[str]:
        """The ways to enter a round at this table, the usual one first. The last is `points`."""

    @abstractmethod
    def read(self) -> Entry:
        """The game's own entry. It may be incomplete: the rules refuse that, and say what is missing."""

    @abstractmethod
    def so_far(self) -> Entry | None:
        """As much of a round that is still being entered as is worth showing."""

    @abstractmethod
    def fields_for(self, played: Round) -> Typed:
        """The fields that would enter this round again."""

    @abstractmethod
    def place_of(self, problem: Impossible) -> str:
        """The part of the form beside which a refusal goes."""

    def entry(self) -> Entry:
        return Points({side: self._points(side) for side in self.sides}) if self.mode == "points" else self.read()

    def side_in(self, name: str, field: str) -> SideId | None:
        """The side that a field names, or None for `nobody`."""
        chosen = self.typed[name]
        if chosen != "nobody" and chosen not in self.sides:
            raise Impossible(GameProblem.NOT_IN_PLAY, field, side=chosen)
        return None if chosen == "nobody" else chosen

    def refill(self, played: Round) -> Typed:
        typed = Typed({"mode": "points"}) if isinstance(played.entry, Points) else self.fields_for(played)
        for side, points in played.points.items():
            typed[f"points-{side}"] = SAT_OUT if side in played.score.absent else str(points)
        return typed

    def _points(self, side: SideId) -> int | None:
        text = self.typed.get(f"points-{side}", "").strip()
        if not text:
            raise Impossible(FormProblem.POINTS_BLANK, "points", side=side)
        return None if sat_out(text) else whole_number(text, "points", side)


def sat_out(text: str) -> bool:
    return text.strip() in _DASHES
