"""What a game supplies to the pages and the API, as `PARTS` in its `parts.py`."""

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
    title: str
    line: str
    #: Values that are not shown as they are.
    values: Mapping[Value, str] = field(default_factory=dict)
    #: For a rule that a ruling reads: each value as the end of a sentence such as “Illegal where…”.
    where: Mapping[Value, str] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class MarkParts:
    """Something that scores as it happens, so that it is tapped during play and carried into the round's form."""

    #: The form's field for each side, before its id.
    field: str
    #: The name of its small drawing.
    art: str
    #: What the button says, and what it and its minus do for `name`.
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
    """Texts are marked with `N_`, and translated where they are shown."""

    #: Its title and a line about it, if it is not a game with a name of its own in every language.
    title: str = ""
    line: str = ""
    #: The name of its small drawing in lists.
    emblem: str
    #: The cards on its tile on the first page. Without any, it gets a line under the tiles.
    cover: Sequence[AnyCard] = ()
    #: Who can play, said when a table is refused.
    tables: str
    #: Why so many cannot play, where there is a reason to give.
    no_table_for: Mapping[int, str] = field(default_factory=dict)
    #: How many teams the new-game form makes of so many players, unless it is told otherwise.
    usual_teams: Mapping[int, int] = field(default_factory=dict)
    #: What players call the game under these house rules, if they have another name for it.
    variant: Callable[[Any], str | None] = lambda _rules: None
    form: type[RoundForm[Any]]
    mark: MarkParts | None = None
    deck: Callable[[Any], Deck] = lambda _rules: FRENCH

    #: The words for each house rule and each preset, by name.
    options: Mapping[str, Words]
    presets: Mapping[str, Words]
    #: The house rules that the new-game form asks before "More house rules".
    up_front: Sequence[str]
    #: House rules that are offered to one number of players only.
    only_for_players: Mapping[str, int] = field(default_factory=dict)

    #: Whether its folder has a `referee.py`, with `REFEREE` in it, a rulebook, a `lesson.py` and a `practice.py`.
    has_referee: bool = False
    #: Its statistics round by round, under the names that `Game.tally` counts them by.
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
    return parts_for(rules).deck(rules)
