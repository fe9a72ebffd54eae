"""What a game supplies to the referee's screens."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from companion.rules.cards import AnyCard
from companion.rules.house import Value
from companion.rules.referee.question import AnyQuestion, Referee, Zone
from companion.rules.referee.ruling import Ruling
from companion.web.referee.dispute import Cards, Dispute
from companion.web.referee.verdict import HandClaim, Verdict
from companion.web.shared.wording.cards import Deck


class ZoneWords(NamedTuple):
    """What a screen says about one zone of its question."""

    label: str
    #: What to ask for while the zone is empty.
    prompt: str = ""
    #: What a verdict takes for granted while the zone is empty, and the refusals after which the verdict says so.
    assumed: str = ""
    assumed_by: tuple[StrEnum, ...] = ()
    #: What the zone's key says while the zone is empty, if its label would not say what it is for.
    offer: str = ""
    #: Whether cards here could change a verdict under some house rules. If not, the zone is not offered.
    matters: Callable[[Any], bool] = lambda _rules: True


class SwitchWords(NamedTuple):
    """What the screens say about one switch, such as "Not opened yet"."""

    label: str
    #: What a verdict takes for granted while the switch is off.
    assumed: str
    #: What a verdict says when the size of the hand has set the switch.
    inferred: str = ""
    #: The one refusal that the switch can change, if there is only one. Otherwise it is neither shown nor mentioned.
    only_after: StrEnum | None = None

    def bears_on(self, verdict: Verdict | None) -> bool:
        return self.only_after is None or (verdict is not None and verdict.refusal is self.only_after)


class Unfinished(NamedTuple):
    """Says that the cards may be only half tapped, so that the screen shows a prompt in place of the verdict."""

    prompt: str
    #: Whether the cards may just as well be complete, so that the player can ask for the verdict anyway.
    may_be_all: bool = False


class Tile(NamedTuple):
    """One card as the screen draws it."""

    #: None is a card that lies face down.
    card: AnyCard | None
    #: What tapping the card sends: see `taps.py`.
    tap: str = ""
    value: int | None = None
    culprit: bool = False


class Strip(NamedTuple):
    """Cards that are drawn together, such as one meld, and what they are worth."""

    tiles: list[Tile]
    total: int | None = None


@dataclass(frozen=True)
class Screen:
    """How one question is shown, and how its answer is put into words."""

    question: AnyQuestion
    title: str
    zones: Mapping[str, ZoneWords]
    #: Makes the verdict from the question's answer, the dispute, and the house rules that the answer was given under.
    verdict: Callable[[Any, Dispute, Any], Verdict]
    #: For a question about a hand: makes the verdict again from a link's shown cards and its claim about the others.
    retold: Callable[[Dispute, HandClaim], Verdict] | None = None
    #: For a verdict that is a number: says in a few words the number that another table would get.
    in_short: Callable[[int], str] | None = None
    #: Says whether to hold the verdict back because more cards are probably coming.
    unfinished: Callable[[Dispute], Unfinished | None] = lambda _dispute: None
    #: Gives the dispute that is ruled on, on a screen whose cards choose among several questions.
    chooses: Callable[[Dispute], Dispute] = lambda dispute: dispute
    #: The question that takes this screen's place as soon as its cards are changed.
    part_of: AnyQuestion | None = None


@dataclass(frozen=True, kw_only=True)
class RefereeParts:
    """What one game supplies to the referee's screens.

    Texts are marked with `N_`, and translated where they are shown. The game also needs the template
    `games/NAME/pack.html`, which lays out the keys.
    """

    referee: Referee
    #: The screens that a player can pick. The referee opens on the first.
    listed: Sequence[Screen]
    #: The screens of the questions that only the cards, a sentence or an address can choose.
    unlisted: Sequence[Screen]
    switches: Mapping[str, SwitchWords]
    #: Words a ruling's reason in a sentence or two.
    say: Callable[[Ruling[Any], Deck], str]
    #: The problems that ask the player for more, and do not say that the cards are impossible.
    asks_for_more: tuple[StrEnum, ...] = ()
    #: Whether a table with these rules might take up this value of a house rule, and still be playing the same game.
    might_play: Callable[[Any, str, Value], bool] = lambda _rules, _option, _value: True

    #: Reads one card of an address or a tap.
    read_card: Callable[[str], AnyCard]
    #: The cards that have a key, in order.
    keys: Callable[[Deck], Sequence[AnyCard]]
    #: The cards of which the pack may hold more or fewer copies than of the others, such as the joker.
    odd_cards: frozenset[AnyCard]
    #: Groups and prices a zone's cards for the screen. By default the cards lie in one row.
    strips: Callable[[Dispute, Zone, Cards, Counter[AnyCard]], Iterable[Strip]] | None = None
    #: What the tap `joker:N` does, in a game with jokers.
    joker_tapped: Callable[[Dispute, str], Dispute] = lambda dispute, _meld: dispute

    @cached_property
    def screens(self) -> Mapping[str, Screen]:
        """Every screen, by the name of its question."""
        return {screen.question.name: screen for screen in (*self.listed, *self.unlisted)}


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


def chosen_by_cards(dispute: Dispute) -> Dispute:
    """The dispute as the question that its cards choose, which on most screens is the question that it has."""
    return screen_of(dispute).chooses(dispute)


def game_citing(rule: StrEnum) -> str:
    """The name of the game that a rule id belongs to."""
    return next(game for game, parts in referees().items() if isinstance(rule, parts.referee.rule_ids))
