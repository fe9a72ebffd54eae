"""What a game supplies to the referee's screens."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from companion.rules.cards import AnyCard
from companion.rules.referee.question import AnyQuestion, Referee, Zone
from companion.rules.referee.ruling import Ruling
from companion.web.referee.dispute import Cards, Dispute
from companion.web.referee.verdict import Claim, Verdict
from companion.web.shared.wording.cards import Deck


class ZoneWords(NamedTuple):
    label: str
    #: What to ask for while it is empty.
    prompt: str = ""
    #: What is taken for granted while it is empty, by the refusals that its cards could overturn.
    assumed: str = ""
    assumed_by: tuple[StrEnum, ...] = ()


class SwitchWords(NamedTuple):
    label: str
    #: What a verdict takes for granted while it is off.
    assumed: str
    #: Why the cards decide it, if they can.
    inferred: str = ""


class Unfinished(NamedTuple):
    """The cards may be only half tapped, so the screen holds its verdict back."""

    prompt: str
    #: Whether they may just as well be all, so that the verdict can be asked for.
    may_be_all: bool = False


class Tile(NamedTuple):
    #: None is face down.
    card: AnyCard | None
    tap: str = ""
    value: int | None = None
    culprit: bool = False


class Strip(NamedTuple):
    """Cards that belong together, and what they are worth."""

    tiles: list[Tile]
    total: int | None = None


@dataclass(frozen=True)
class Screen:
    """The words for one question."""

    question: AnyQuestion
    title: str
    zones: Mapping[str, ZoneWords]
    #: Words the question's answer. It also gets the dispute, and the house rules that the answer was given under.
    verdict: Callable[[Any, Dispute, Any], Verdict]
    #: For a question about a hand: its verdict again, from the cards that were shown and what a link says of the rest.
    retold: Callable[[Dispute, Claim], Verdict] | None = None
    #: For a verdict that is a number: how another table's is said in short.
    in_short: Callable[[int], str] | None = None
    unfinished: Callable[[Dispute], Unfinished | None] = lambda _dispute: None


@dataclass(frozen=True, kw_only=True)
class RefereeParts:
    """Texts are marked with `N_`, and translated where they are shown.

    The game also has `templates/games/NAME/pack.html`, which lays out the keys.
    """

    referee: Referee
    #: The screens, under the headings of the list that they are picked from. The referee opens on the first.
    topics: Mapping[str, Sequence[Screen]]
    switches: Mapping[str, SwitchWords]
    #: A ruling's reason, in a sentence or two.
    say: Callable[[Ruling[Any], Deck], str]
    #: The name of the drawing beside the game's title.
    drawing: str

    #: Reads one card of an address or a tap.
    read_card: Callable[[str], AnyCard]
    #: The cards that have a key, in order.
    keys: Callable[[Deck], Sequence[AnyCard]]
    #: Cards that the pack holds in another number than the rest, under some house rules or all.
    odd_cards: frozenset[AnyCard]
    #: How a zone's cards are grouped and priced on the screen. Without it they lie in one row.
    strips: Callable[[Dispute, Zone, Cards, Counter[AnyCard]], Iterable[Strip]] | None = None
    #: What the tap `joker:N` does, in a game with jokers.
    joker_tapped: Callable[[Dispute, str], Dispute] = lambda dispute, _meld: dispute

    @cached_property
    def screens(self) -> Mapping[str, Screen]:
        return {screen.question.name: screen for screens in self.topics.values() for screen in screens}


_REFEREES: dict[str, RefereeParts] = {}


def register_referee(game: str, parts: RefereeParts) -> None:
    """Give a game a referee. Its package in `web/games` calls this as it is imported."""
    _REFEREES[game] = parts


def referees() -> Mapping[str, RefereeParts]:
    """The games that have a referee and a rulebook, the one with most questions first."""
    return dict(sorted(_REFEREES.items(), key=lambda each: -len(each[1].screens)))


def referee_of(dispute: Dispute) -> RefereeParts:
    """The referee's parts for the game that a dispute is about."""
    return _REFEREES[dispute.game]


def screen_of(dispute: Dispute) -> Screen:
    """The screen that shows a dispute's question."""
    return referee_of(dispute).screens[dispute.question.name]


def game_citing(rule: StrEnum) -> str:
    return next(game for game, parts in referees().items() if isinstance(rule, parts.referee.rule_ids))
