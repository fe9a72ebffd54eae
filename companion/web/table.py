"""A game as one phone sees it: what its pages draw, by name and in seat order."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

from flask import url_for

from companion.rules.problems import Impossible
from companion.rules.table import SideId, order_of_play
from companion.store.circles import Role
from companion.store.saved import SavedGame
from companion.web.access import open_game
from companion.web.preferences import language
from companion.web.wording.cards import deck_for
from companion.web.wording.changes import name_change
from companion.web.wording.problems import explain
from companion.web.wording.records import headline


@dataclass(frozen=True)
class Column:
    id: SideId
    index: int
    name: str
    players: list[str]
    total: int


class Table:
    def __init__(self, saved: SavedGame, role: Role) -> None:
        self.saved, self.sheet, self.role = saved, saved.sheet, role
        self.names = saved.side_names
        self.deck = deck_for(self.sheet.rules)
        self.may_score = role.includes(Role.SCORE)
        self.url = url_for("sheet.show", game_id=saved.id)
        self.columns = {
            side.id: Column(side.id, index, self.names[side.id], saved.players_of(side), self.sheet.totals[side.id])
            for index, side in enumerate(self.sheet.sides)
        }

    @classmethod
    def open(cls, game_id: str, need: Role = Role.WATCH) -> "Table":
        return cls(*open_game(game_id, need))

    @property
    def players(self) -> int:
        return len(order_of_play(self.sheet.sides))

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
        return name_change(self.sheet.to_undo, self.saved) if self.sheet.to_undo else None

    @property
    def to_redo(self) -> str | None:
        return name_change(self.sheet.to_redo, self.saved) if self.sheet.to_redo else None

    @cached_property
    def shape(self) -> str:
        """Changes only when the round form would be drawn differently. Until then a phone keeps the one it has."""
        sheet = self.sheet
        drawn = self.saved.stamp if sheet.finished else (self.names, sheet.playing, sheet.rules, self.deck.italian)
        return sha256(repr((drawn, self.may_score, language())).encode()).hexdigest()[:10]

    def explain(self, problem: Impossible) -> str:
        return explain(problem, self.names, self.deck)
