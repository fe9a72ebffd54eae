"""Gathers what a game's templates need, which they get as `table`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from flask import url_for

from companion.actions.change_game import as_drawn
from companion.rules.problems import Impossible
from companion.rules.sheet.changes import Change, Forfeit, LiftForfeit, Reenter, Reseat, SetRules, Undo
from companion.rules.sheet.fold import extend
from companion.rules.table import SideId, order_of_play
from companion.store.circles.links import Role
from companion.store.database.ids import short_hash
from companion.store.games.loading import SavedGame
from companion.web.shared import keyring
from companion.web.shared.access import open_game
from companion.web.shared.games.entered import Entered
from companion.web.shared.games.parts import deck_for, parts_of
from companion.web.shared.preferences import language
from companion.web.shared.wording.names import every_side_name, short_sides, side_names, text_width
from companion.web.shared.wording.problems import explain
from companion.web.sheet.at_table import AtTable, at_table
from companion.web.sheet.change_words import name_change
from companion.web.sheet.headline import headline
from companion.web.sheet.marks import Marks

#: Names up to this wide are set larger.
_SHORT_NAME_EMS = 4.4
#: So many columns hold any short name. With more, names that are too wide for one row take turns on two.
_ROOMY_COLUMNS = 4
#: The width of a row of names on a small phone.
_ROW_EMS = 24


@dataclass(frozen=True)
class Column:
    """One side's heading and total on the sheet."""

    id: SideId
    index: int
    name: str
    #: The name in short. `lines` has a line for each partner, and `short` has them all on one.
    lines: Sequence[str]
    short: str
    total: int


class CardTable:
    """A saved game as one phone sees it: with the names to show, and what the phone's link may do."""

    def __init__(self, saved: SavedGame, role: Role) -> None:
        self.saved, self.sheet, self.role = saved, saved.sheet, role
        self.names = side_names(saved)
        self.deck = deck_for(self.sheet.rules)
        self.may_score = role.includes(Role.SCORE)
        self.may_share = role.includes(Role.WATCH)
        # A tournament's cards only score. A link that one of them made would still work after the card was replaced.
        self.may_manage = role.includes(Role.CIRCLE if saved.tournament_id else Role.SCORE)
        self.may_give_links = role.includes(Role.CIRCLE if saved.tournament_id else Role.WATCH)
        self.url = url_for("sheet.show", game_id=saved.id)
        self.columns = {
            side: Column(side, index, self.names[side], short.lines, short.text, self.sheet.totals[side])
            for index, (side, short) in enumerate(short_sides(saved).items())
        }

    @classmethod
    def open(cls, game_id: str, need: Role = Role.WATCH) -> Self:
        """Load a game with this phone's links, and refuse the request unless one of them has the role `need`."""
        return cls(*open_game(game_id, need))

    @property
    def sees_history(self) -> bool:
        """Whether this phone may open the record book of the game's circle."""
        return any(link.circle_id == self.saved.circle_id for link in keyring.record_books())

    @property
    def players(self) -> int:
        return len(order_of_play(self.sheet.sides))

    @property
    def has_other_ways(self) -> bool:
        """Whether this phone may enter the next round, and the game's form takes one in more than one way."""
        sheet = self.sheet
        form = parts_of(sheet.game.name).form(Entered(), sheet.playing, sheet.rules)
        return self.may_score and not sheet.finished and len(form.modes) > 1

    @property
    def takes_latecomers(self) -> bool:
        """Whether a player may be added now. A tournament's draw decides who sits at its tables."""
        return self.sheet.takes_latecomers and not self.sheet.finished and not self.in_tournament

    @cached_property
    def marks(self) -> Marks | None:
        """The game's marks, or None for a kind of game that has none."""
        parts = parts_of(self.sheet.game.name).mark
        return Marks(self.saved, parts) if parts else None

    @cached_property
    def in_tournament(self) -> AtTable | None:
        return at_table(self.saved) if self.saved.tournament_id else None

    @cached_property
    def widest_name(self) -> float:
        """The width in ems of the widest line among the short names."""
        return max(text_width(line) for column in self.columns.values() for line in column.lines)

    @property
    def has_long_names(self) -> bool:
        return self.widest_name > _SHORT_NAME_EMS

    @cached_property
    def column_classes(self) -> str:
        """The CSS classes that give the board and the rounds the same columns."""
        count = len(self.columns)
        is_crowded = count > _ROOMY_COLUMNS and self.widest_name * count > _ROW_EMS
        looks = {"long-names": self.has_long_names, "staggered": is_crowded, "partners": self.players > count}
        return " ".join([f"n{count}", *(name for name, applies in looks.items() if applies)])

    @cached_property
    def dealer(self) -> str:
        return self.saved.names[self.sheet.dealer.player]

    @cached_property
    def leader(self) -> str:
        """The name of the player who plays first in the next round."""
        return self.saved.names[self.sheet.leader.player]

    @cached_property
    def headline(self) -> str:
        return headline(self.saved)

    @property
    def to_undo(self) -> str | None:
        """The name of the change that Undo would take back, or None if there is none that this phone may."""
        sheet = self.sheet
        if (
            self.saved.tournament_id
            and isinstance(sheet.to_undo, Reseat)
            and as_drawn(extend(sheet, Undo())) != as_drawn(sheet)
        ):
            return None
        return self._name_if_allowed(sheet.to_undo)

    @property
    def to_redo(self) -> str | None:
        """The name of the change that Redo would make again, or None if there is none that this phone may."""
        return self._name_if_allowed(self.sheet.to_redo)

    def _name_if_allowed(self, change: Change | None) -> str | None:
        return name_change(change, self.saved) if change and self.may_make(change) else None

    def may_make(self, change: Change | None) -> bool:
        """Return whether this phone may make, undo or redo a change.

        At a tournament's table, only the organiser may change the house rules or make an exception to them, and a
        forfeit is given and lifted in the tournament.
        """
        if isinstance(change, Forfeit | LiftForfeit):
            return False
        is_exception = isinstance(change, Reenter) and change.exception
        return self.may_manage or not (isinstance(change, SetRules) or is_exception)

    @cached_property
    def reentries(self) -> list[Reenter]:
        """The re-entries that this phone is offered."""
        return [each for each in self.sheet.possible_reentries if self.may_score and self.may_make(each)]

    @cached_property
    def shape(self) -> str:
        """A hash of all that decides how the round form is drawn. A phone keeps its form until this changes."""
        sheet = self.sheet
        drawn = self.saved.stamp if sheet.finished else (self.names, sheet.playing, sheet.rules, self.deck.italian)
        return short_hash(repr((drawn, self.may_score, language())), 10)

    def explain(self, problem: Impossible) -> str:
        """Word a refusal with this game's names and cards."""
        return explain(problem, every_side_name(self.saved), self.deck)
