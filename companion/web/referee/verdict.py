"""An answer in words, ready to be drawn."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, NamedTuple

from companion.rules.cards import AnyCard, Rank
from companion.rules.referee.elsewhere import Elsewhere
from companion.web.referee.dispute import Cards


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
