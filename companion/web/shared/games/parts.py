"""Declares what a game supplies to the pages, and keeps each game's parts under its name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from companion.rules.cards import AnyCard
from companion.rules.games import game_of
from companion.rules.house import HouseRules, Value
from companion.web.shared.games.category import Category
from companion.web.shared.games.round_form import RoundForm
from companion.web.shared.wording.cards import FRENCH, Deck


@dataclass(frozen=True)
class Words:
    """The title and explanation of a house rule or a preset, marked with `N_`."""

    title: str
    line: str
    #: Values that are not shown as they are.
    values: Mapping[Value, str] = field(default_factory=dict)
    #: For a rule that a ruling reads: each value as the end of a sentence such as “Illegal where…”.
    where: Mapping[Value, str] = field(default_factory=dict)


@dataclass(frozen=True)
class FirstQuestion:
    """A house rule as a circle's first game asks about it, in a few words that are marked with `N_`."""

    text: str
    #: For a rule that is a number: the common answers, which get a key each. Any other can be typed.
    answers: Sequence[int | None] = ()


@dataclass(frozen=True, kw_only=True)
class MarkParts:
    """The words and drawing for a game's marks, which are tapped during play and carried into the round's form."""

    #: The form's field for each side, before its id.
    field: str
    #: The name of the mark's small drawing.
    art: str
    #: The text on the button, and the labels of the keys that add and remove a mark for `name`.
    call: str
    more: str
    fewer: str
    #: Said of a mark of `name` that round `number` was saved without, and of one for a round still to come.
    missed: str
    early: str
    #: Said when a waiting round loses marks because the round that was saved in its place has counted them.
    spent: str


@dataclass(frozen=True, kw_only=True)
class GameParts:
    """All that the shared pages need of one game. Texts are marked with `N_`, and translated where they are shown."""

    #: The game's title, unless it has the same name in every language.
    title: str = ""
    #: The name of the game's small drawing in lists.
    emblem: str
    #: The cards on the game's tile on Home. Without any, the game and its presets get keys under the tiles.
    cover: Sequence[AnyCard] = ()
    #: Who can play, said when a table is refused.
    tables: str
    #: By number of players: why that many cannot play, where there is a reason to give.
    no_table_for: Mapping[int, str] = field(default_factory=dict)
    #: By number of players: how many teams the new-game form starts with.
    usual_teams: Mapping[int, int] = field(default_factory=dict)
    #: By preset: the `usual_teams` of a game that starts from it.
    preset_teams: Mapping[str, Mapping[int, int]] = field(default_factory=dict)
    #: What players call the game under these house rules, if they have another name for it.
    variant: Callable[[Any], str | None] = lambda _rules: None
    form: type[RoundForm[Any]]
    mark: MarkParts | None = None
    #: What it is called when one round wins the game, in a game that allows that.
    outright: str = ""
    deck: Callable[[Any], Deck] = lambda _rules: FRENCH

    #: The words for each house rule and each preset, by name.
    options: Mapping[str, Words]
    presets: Mapping[str, Words]
    #: The house rules that the form always shows.
    up_front: Sequence[str]
    #: The other house rules, which the form folds, by the title of their group. Tables differ most on the first group.
    groups: Mapping[str, Sequence[str]] = field(default_factory=dict)
    #: The house rules that tables differ on so much that a circle's first game asks about them, by name.
    first_questions: Mapping[str, FirstQuestion] = field(default_factory=dict)
    #: House rules that are offered to one number of players only.
    only_for_players: Mapping[str, int] = field(default_factory=dict)

    #: Whether the game registers a referee, a rulebook and a course, so that its sheet links to them.
    has_referee: bool = False
    #: The game's statistics round by round, under the names that `Game.tally` counts them by.
    categories: Mapping[str, Category] = field(default_factory=dict)
    categories_note: str = ""


_PARTS: dict[str, GameParts] = {}


def register_parts(game: str, parts: GameParts) -> None:
    """Make a game's parts known to the pages. Each package in `web/games` calls this as it is imported."""
    _PARTS[game] = parts


def parts_of(game: str) -> GameParts:
    """The parts of the game with this stored name."""
    return _PARTS[game]


def parts_for(rules: HouseRules | type[HouseRules]) -> GameParts:
    """The parts of the game that these house rules belong to."""
    return parts_of(game_of(rules).name)


def deck_for(rules: HouseRules) -> Deck:
    """How this phone names and draws the cards of a game under these house rules."""
    return parts_for(rules).deck(rules)
