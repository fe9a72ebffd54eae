"""An answer in words, ready to be drawn."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, NamedTuple

from companion.rules.referee.book import Rule
from companion.rules.referee.ruling import Ruling
from companion.web.pages.referee.dispute import Cards
from companion.web.wording.cards import FRENCH, Deck
from companion.web.wording.referee import say
from companion.web.wording.referee.elsewhere import legality


class Row(NamedTuple):
    """A line of the working: a move, a capture, a side's best cards."""

    label: str
    cards: Cards
    arithmetic: str = ""


@dataclass(frozen=True)
class Verdict:
    tone: Literal["yes", "no", "plain"]
    headline: str
    #: Or what words them: most verdicts are only compared with the one that is shown.
    said: str | Callable[[], str]
    rule: Rule | None = None
    #: Two verdicts with the same gist agree; `in_short` says it, to be followed by “where…”.
    gist: Hashable = None
    in_short: str = ""
    culprits: Cards = ()
    rows: tuple[Row, ...] = ()
    #: The cards of the hand that it rests on. The others stay face down.
    uses: Cards = ()
    elsewhere: str = ""

    @property
    def sentences(self) -> str:
        return self.said if isinstance(self.said, str) else self.said()

    @classmethod
    def of(cls, ruling: Ruling[Any], yes: str, no: str, deck: Deck = FRENCH, **more: Any) -> "Verdict":
        tone: Literal["yes", "no"] = "yes" if ruling.legal else "no"
        headline, short = yes if ruling.legal else no, legality(ruling.legal)
        said = partial(say, ruling, deck)
        return cls(tone, headline, said, ruling.rule, ruling.legal, short, ruling.culprits, **more)
