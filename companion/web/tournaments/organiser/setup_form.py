"""The form that sets up a tournament."""

from dataclasses import replace
from enum import StrEnum
from typing import Any, TypeVar

from wtforms import StringField

from companion.rules.problems import Impossible, Problem
from companion.rules.sheet.game import AnyGame
from companion.rules.tournament.setup import Format, Scoring, Setup, TieBreak
from companion.web.sheet.forms.base import WholeNumberField
from companion.web.sheet.forms.house import RulesForm
from companion.web.tournaments.entry_list import Listed, ListReading, read_list

E = TypeVar("E", bound=StrEnum)
_NUMBERS = ("table_size", "rounds", "minutes", "best_of", "best_of_from", "groups", "go_on", "seeds")


class SetupForm(RulesForm):
    """The name, entrants, format and clock, on top of the house rules."""

    #: The rules call this field `name`, but the scripts of a game's form would take that for a player's name.
    title = StringField()
    entrants = StringField()
    reading = StringField()
    #: A hash of the entrants as the page last showed them.
    shown = StringField()
    format = StringField()
    scoring = StringField()
    tie_breaks = StringField()
    table_size = WholeNumberField()
    rounds = WholeNumberField()
    minutes = WholeNumberField()
    best_of = WholeNumberField()
    best_of_from = WholeNumberField()
    groups = WholeNumberField()
    go_on = WholeNumberField()
    seeds = WholeNumberField()

    def listed(self) -> list[Listed]:
        """Read the pasted list of entrants."""
        return read_list(
            self.entrants.data or "", _chosen(ListReading, self.reading.data or ListReading.PARTNERS, "entrants")
        )

    def choose(self, setup: Setup) -> None:
        """Fill the fields with a setup."""
        self.title.data, self.format.data, self.scoring.data = setup.name, setup.format, setup.scoring
        self.tie_breaks.data = " ".join(setup.tie_breaks)
        for name in _NUMBERS:
            self[name].data = str(getattr(setup, name) or "")

    def refuse(self, name: str, message: str) -> None:
        """Put a refusal on its field, which for two of them has another name here than in the rules."""
        super().refuse({"name": "title", "teams": "entrants"}.get(name, name), message)

    def setup(self, game: AnyGame, players_each: int) -> Setup:
        """Read the whole setup. Fields that do not apply to the format are hidden on the page, and are not read."""
        kind, size = _chosen(Format, self.format.data, "format"), self._number(self.table_size, 2)
        fields: dict[str, Any] = {"table_size": size, "best_of": self._number(self.best_of, 1)}
        if kind.ends_in_knockout:
            fields |= {"seeds": self._number(self.seeds, 0), "go_on": self._number(self.go_on, Setup.go_on)}
            fields |= {"best_of_from": self.best_of_from.number if fields["best_of"] > 1 else None}
        if kind is Format.GROUPS:
            fields["groups"] = self.groups.number
        scoring = _chosen(Scoring, self.scoring.data, "scoring")
        return self.amended(Setup("", game, self.rules(size * players_each), kind, scoring=scoring, **fields))

    def amended(self, setup: Setup) -> Setup:
        """Return `setup` with the fields that may change at any time: the name, rounds, clock and tie-breaks."""
        order = tuple(_chosen(TieBreak, each, "tie_breaks") for each in (self.tie_breaks.data or "").split()[:3])
        return replace(
            setup,
            name=" ".join((self.title.data or "").split()),
            rounds=self.rounds.number if setup.format.has_chosen_rounds else setup.rounds,
            minutes=self.minutes.number,
            tie_breaks=order or setup.tie_breaks,
        )

    @staticmethod
    def _number(field: WholeNumberField, if_blank: int) -> int:
        return if_blank if field.number is None else field.number


def _chosen(kind: type[E], text: str | None, field: str) -> E:
    """Read a field as a member of an enum, or refuse it."""
    if text not in list(kind):
        raise Impossible(Problem.NOT_A_CHOICE, field, allowed=tuple(kind))
    return kind(text or "")
