"""What a game supplies to the rulebook's pages and to its search box."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from companion.rulebook.book import Example
from companion.rulebook.sentences.interpreter import Interpreter
from companion.rulebook.sentences.meaning import Meaning
from companion.rulebook.typed.cards import TypedCards
from companion.rules.cards import AnyCard, Card, Rank
from companion.web.api.models import Model
from companion.web.referee.dispute import Dispute
from companion.web.rulebook.rulings import BoxRuling

#: A caption, and cards with a label under each.
Figure = tuple[str, Sequence[tuple[Card, object]]]


@dataclass(frozen=True, kw_only=True)
class BookParts:
    """What a game supplies to the pages of its book, whose text is in `companion/rulebook/NAME/chapters`."""

    #: The cards on the book's cover, and the line beside them, which is marked with `N_`.
    cover: str
    blurb: str
    #: The label for an example's cards, given the names of the question and the zone, or None if they need no label.
    zone_label: Callable[[str, str], str | None]
    #: An example's outcome in the game's own words, where the usual "Yes" or "No" will not do.
    outcome: Callable[[Example], str | None] = lambda _example: None
    #: For each name that a rule may give as its `figure`, what to draw under some house rules.
    figures: Mapping[str, Callable[[Any], Sequence[Figure]]] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class BoxParts:
    """What a game supplies so that the search box can rule on typed cards and sentences."""

    #: Things to try in the box, marked with `N_`.
    suggestions: Sequence[str]
    interpreter: Interpreter
    #: The words for each code in a `Meaning`'s `assumed`, marked with `N_`.
    assumptions: Mapping[StrEnum, str]
    #: A ruling for each question that a list of two or more suited cards may be asking.
    rulings: Callable[[TypedCards, Any], Sequence[BoxRuling]]
    #: A ruling on one group of cards that have no suits, if the game has a use for such cards.
    without_suits: Callable[[Sequence[AnyCard | Rank], Any], BoxRuling] | None = None
    #: The ruling on a sentence: its dispute, in which every card has a suit, and the meaning that the dispute is from.
    rule_on_sentence: Callable[[Dispute, Meaning], BoxRuling]
    #: Puts a dispute to the API's route for its question, and gives the last part of that route's path and its answer.
    through_its_route: Callable[[Dispute], tuple[str, Model]]


_BOOKS: dict[str, BookParts] = {}
_BOXES: dict[str, BoxParts] = {}


def register_book(game: str, book: BookParts, box: BoxParts) -> None:
    """Give a rulebook to a game that has a referee. Its package in `web/games` calls this as it is imported."""
    _BOOKS[game], _BOXES[game] = book, box


def book_parts(game: str) -> BookParts:
    return _BOOKS[game]


def box_parts(game: str) -> BoxParts:
    return _BOXES[game]
