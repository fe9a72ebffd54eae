"""The referee's answer in words, ready for a template to draw."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, NamedTuple

from companion.rules.cards import AnyCard, Rank
from companion.rules.house import Value
from companion.web.referee.dispute import Cards


class WorkingLine(NamedTuple):
    """A line of the working under a verdict: a move, a capture, or a side's best cards."""

    label: str
    #: A bare rank is a card whose suit was not given.
    cards: tuple[AnyCard | Rank, ...]
    arithmetic: str = ""


class OtherTable(NamedTuple):
    """What a table would say if its house rule `option` had this `value`."""

    option: str
    value: Value
    gist: Hashable
    said: str


class HandClaim(NamedTuple):
    """All that a link may say about the cards that lie face down: the code of a refusal, and one number."""

    refusal: str = ""
    figure: int = 0


def added_up(values: Sequence[int]) -> str:
    """Write out a sum: "10 + 10 + 11 = 31"."""
    return f"{' + '.join(map(str, values))} = {sum(values)}"


@dataclass(frozen=True)
class Verdict:
    """A headline, the sentences that explain it, the rule that it cites, and the cards to show with it."""

    tone: Literal["yes", "no", "plain"]
    headline: str
    #: The sentences, or a function that writes them, since the verdicts of other tables are compared but never shown.
    said: str | Callable[[], str]
    rule: StrEnum | None = None
    #: What two verdicts share if they agree, such as whether the move is legal.
    gist: Hashable = None
    #: The gist in a few words, to be followed by “where…” when this is another table's verdict.
    in_short: str = ""
    #: The cards at fault.
    culprits: Cards = ()
    rows: tuple[WorkingLine, ...] = ()
    #: The cards of the hand that the verdict rests on. The others stay face down.
    uses: Cards = ()
    elsewhere: tuple[OtherTable, ...] = ()
    #: Why the move is illegal, which decides what to do now.
    refusal: StrEnum | None = None
    #: The one number that a refusal reveals about the hand, such as its best opening.
    figure: int = 0
    #: What was taken for granted, and what was worked out from the cards.
    assumed: tuple[str, ...] = ()
    inferred: tuple[str, ...] = ()
    #: Whether the verdict rests on cards that are face down, so that its reader cannot check it.
    on_trust: bool = False

    @property
    def opening(self) -> str:
        """The headline as a sentence, to stand before the others."""
        return self.headline if self.headline.endswith("!") else f"{self.headline}."

    @property
    def sentences(self) -> str:
        return self.said if isinstance(self.said, str) else self.said()
