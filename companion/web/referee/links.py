"""Where the links of a verdict lead: to its rule, to a penalty, and to playing another table's way."""

from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import urlencode

from flask import url_for

from companion.rulebook.book import find_rule
from companion.rules.games import game_of
from companion.rules.house import HouseRules
from companion.store.circles.links import Role
from companion.store.games.loading import SavedGame
from companion.web.referee.address import Fields, rule_fields, written
from companion.web.referee.contract import referees
from companion.web.referee.verdict import OtherTable
from companion.web.shared.access import opened_from
from companion.web.shared.addresses import rule_path
from companion.web.shared.languages import _
from companion.web.shared.preferences import language
from companion.web.sheet.table import CardTable


def opened_from_a_refereed_game() -> SavedGame | None:
    """The game whose house rules the referee or a book should use, if the page is opened from such a game."""
    saved = opened_from()
    return saved if saved and saved.sheet.game.name in referees() else None


@dataclass(frozen=True)
class Links:
    """What a page that shows a verdict or a rule knows of the table that it is for."""

    rules: HouseRules
    #: The id of the game that the page was opened from. Without one, the house rules travel in each address.
    sheet: str | None = None
    #: The path and the fields that ask the same question again.
    path: str = ""
    again: Fields = field(default_factory=list)
    #: The page that a rule should lead back to, if that is not the game.
    back: str = ""

    #: The id of the rule, in every book, that says how to give a penalty.
    PENALTIES = "penalties"

    @cached_property
    def table(self) -> CardTable | None:
        return CardTable.open(self.sheet, Role.READ) if self.sheet else None

    @property
    def fields(self) -> Fields:
        """The query fields that give another page the same house rules."""
        return [("sheet", self.sheet)] if self.sheet else rule_fields(self.rules)

    def to_rule(self, rule: str) -> str:
        return rule_path(game_of(self.rules).name, rule, [*self.fields, *([("back", self.back)] if self.back else [])])

    def rule_title(self, rule: str) -> str:
        found = find_rule(game_of(self.rules).name, rule)
        return _("Rule %(number)s: %(title)s", number=found.number, title=found.title.say(language()))

    @property
    def to_give_a_penalty(self) -> str | None:
        """The address of the game's form for a penalty, if this phone can give one."""
        table = self.table
        may_give = table and table.may_score and not table.sheet.finished
        return url_for("sheet.give_penalty", game_id=self.sheet) if may_give else None

    @property
    def to_penalties(self) -> str:
        """The form for a penalty or, failing that, the rule that says how to give one."""
        return self.to_give_a_penalty or self.to_rule(self.PENALTIES)

    def to_ask_again(self, other: OtherTable | None = None) -> str:
        """The address of the same question, in the same game or else under another table's house rule."""
        rules = self.rules.but(**{other.option: other.value}) if other else self.rules
        question = [each for each in self.again if each[0] not in (*rules.refereed(), "sheet")]
        return f"{self.path}?{urlencode([*question, *(self.fields if self.sheet else rule_fields(rules))])}"

    def to_set(self, other: OtherTable) -> str:
        """The address that gives the game another table's house rule."""
        rule = f"{other.option}.{written(other.value)}"
        return url_for("referee.play_that_way", game_id=self.sheet, rule=rule)
