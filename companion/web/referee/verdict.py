"""An answer in words, ready to be drawn."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import Any, Literal, NamedTuple

from companion.rules.cards import AnyCard, Rank
from companion.rules.referee.elsewhere import Elsewhere
from companion.rules.referee.ruling import Ruling
from companion.web.referee.dispute import Cards
from companion.web.referee.elsewhere import legality
from companion.web.referee.words import say
from companion.web.shared.wording.cards import FRENCH, Deck


class Row(NamedTuple):
    """A line of the working: a move, a capture, a side's best cards."""

    label: str
    #: A rank alone is a card whose suit was not given.
    cards: tuple[AnyCard | Rank, ...]
    arithmetic: str = ""


class Claim(NamedTuple):
    """All that a link may say about cards that it does not hold: the code of a refusal, and one number."""

    refusal: str = ""
    figure: int = 0


def added_up(values: Sequence[int]) -> str:
    return f"{' + '.join(map(str, values))} = {sum(values)}"


@dataclass(frozen=True)
class Verdict:
    tone: Literal["yes", "no", "plain"]
    headline: str
    #: The sentences, or a function that writes them, since the verdicts of other tables are compared but never shown.
    said: str | Callable[[], str]
    rule: StrEnum | None = None
    #: Two verdicts with the same gist agree; `in_short` says it, to be followed by “where…”.
    gist: Hashable = None
    in_short: str = ""
    culprits: Cards = ()
    rows: tuple[Row, ...] = ()
    #: The cards of the hand that it rests on. The others stay face down.
    uses: Cards = ()
    elsewhere: str = ""
    #: The tables that `elsewhere` speaks of.
    others: "tuple[Elsewhere[Verdict], ...]" = ()
    #: Why the move is illegal, which decides what to do now.
    refusal: StrEnum | None = None
    #: The number that a refusal gives about the hand.
    figure: int = 0
    #: What was taken for granted, and what was worked out from the cards.
    assumed: tuple[str, ...] = ()
    inferred: tuple[str, ...] = ()
    #: Whether it rests on cards that are face down, so that its reader cannot check it.
    on_trust: bool = False

    @property
    def sentences(self) -> str:
        return self.said if isinstance(self.said, str) else self.said()

    @classmethod
    def of(cls, ruling: Ruling[Any], yes: str, no: str, deck: Deck = FRENCH, **more: Any) -> "Verdict":
        tone: Literal["yes", "no"] = "yes" if ruling.legal else "no"
        headline, short = yes if ruling.legal else no, legality(ruling.legal)
        said = partial(say, ruling, deck)
        refusal = None if ruling.legal else ruling.reason
        return cls(tone, headline, said, ruling.rule, ruling.legal, short, ruling.culprits, refusal=refusal, **more)
