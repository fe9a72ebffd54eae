"""A game as one phone sees it: what its pages draw, by name and in seat order."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from flask import url_for

from companion.rules.problems import Impossible
from companion.rules.sheet.changes import Change, SetRules
from companion.rules.table import SideId, order_of_play
from companion.store.circles.links import Role
from companion.store.database.ids import short_hash
from companion.store.games.loading import SavedGame
from companion.web.shared import keyring
from companion.web.shared.access import open_game
from companion.web.shared.games.parts import deck_for, parts_of
from companion.web.shared.preferences import language
from companion.web.shared.wording.cards import listed
from companion.web.shared.wording.names import in_two_lines, name_parts, short_parts, side_names, text_width
from companion.web.shared.wording.problems import explain
from companion.web.sheet.at_table import AtTable, at_table
from companion.web.sheet.change_words import name_change
from companion.web.sheet.headline import headline
from companion.web.sheet.marks import Marks


@dataclass(frozen=True)
class Column:
    id: SideId
    index: int
    name: str
    #: What its name is made of: its players, or the one name of the team.
    parts: Sequence[str]
    #: Its name in short: a line for each partner, and those on one line.
    lines: Sequence[str]
    short: str
    total: int


class Table:
    def __init__(self, saved: SavedGame, role: Role) -> None:
        self.saved, self.sheet, self.role = saved, saved.sheet, role
        self.names = side_names(saved)
        self.deck = deck_for(self.sheet.rules)
        self.may_score = role.includes(Role.SCORE)
        self.may_share = role.includes(Role.WATCH)
        self.may_set_rules = role.includes(Role.CIRCLE if saved.tournament_id else Role.SCORE)
        self.url = url_for("sheet.show", game_id=saved.id)
        parts, short = name_parts(saved), short_parts(saved)
        self.columns: dict[SideId, Column] = {}
        for index, side in enumerate(self.sheet.sides):
            name, lines = self.names[side.id], short[side.id]
            is_cut_team = len(lines) < len(side.seats) and lines != [name]
            whole = in_two_lines(name) if is_cut_team else None
            total = self.sheet.totals[side.id]
            self.columns[side.id] = Column(
                side.id, index, name, parts[side.id], whole or lines, name if whole else listed(lines), total
            )

    @classmethod
    def open(cls, game_id: str, need: Role = Role.WATCH) -> "Table":
        return cls(*open_game(game_id, need))

    @property
    def sees_history(self) -> bool:
        return any(link.circle_id == self.saved.circle_id for link in keyring.record_books())

    @property
    def players(self) -> int:
        return len(order_of_play(self.sheet.sides))

    @cached_property
    def marks(self) -> Marks | None:
        parts = parts_of(self.sheet.game.name).mark
        return Marks(self.saved, parts) if parts else None

    @cached_property
    def in_tournament(self) -> AtTable | None:
        return at_table(self.saved) if self.saved.tournament_id else None

    @cached_property
    def widest_name(self) -> float:
        """Of the short ones, in ems."""
        return max(text_width(line) for column in self.columns.values() for line in column.lines)

    @cached_property
    def widest_word(self) -> float:
        """Of the full names, in ems: what a column needs if they are to wrap."""
        return max((text_width(word) for name in self.names.values() for word in name.split()), default=0)

    @cached_property
    def dealer(self) -> str:
        return self.saved.names[self.sheet.dealer.player]

    @cached_property
    def leader(self) -> str:
        return self.saved.names[self.sheet.leader.player]

    @cached_property
    def headline(self) -> str:
        return headline(self.saved)

    @property
    def to_undo(self) -> str | None:
        return self._step_over(self.sheet.to_undo)

    @property
    def to_redo(self) -> str | None:
        return self._step_over(self.sheet.to_redo)

    def _step_over(self, change: Change | None) -> str | None:
        return name_change(change, self.saved) if change and self.may_step_over(change) else None

    def may_step_over(self, change: Change | None) -> bool:
        """A tournament's table may not undo or redo the house rules that its organiser set."""
        return self.may_set_rules or not isinstance(change, SetRules)

    @cached_property
    def shape(self) -> str:
        """Changes only when the round form would be drawn differently. Until then a phone keeps the one it has."""
        sheet = self.sheet
        drawn = self.saved.stamp if sheet.finished else (self.names, sheet.playing, sheet.rules, self.deck.italian)
        return short_hash(repr((drawn, self.may_score, language())), 10)

    def explain(self, problem: Impossible) -> str:
        return explain(problem, self.names, self.deck)
