"""How one game understands typed cards and parsed sentences. Each game's `interpreter.py` fills in an `Interpreter`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum, auto
from itertools import groupby
from typing import Any

from companion.rulebook.sentences.meaning import Meaning, SuitedZones
from companion.rulebook.sentences.parse import Parse
from companion.rulebook.typed.cards import TypedCards
from companion.rules.cards import AnyCard, Rank
from companion.rules.house import HouseRules
from companion.rules.referee.question import AnyQuestion

#: A sentence with more meanings gets no verdict, since each meaning must be ruled on under many choices of suits.
MOST_MEANINGS = 12


class Fit(IntEnum):
    """How likely typed cards are to be about a game. With no book open, the game that fits best gets the cards."""

    #: The game's players would not name such cards.
    FOREIGN = auto()
    UNLIKELY = auto()
    POSSIBLE = auto()
    LIKELY = auto()
    VERY_LIKELY = auto()
    CERTAIN = auto()


@dataclass(frozen=True, kw_only=True)
class Interpreter:
    """What one game supplies so that typed cards and sentences can be put to its referee."""

    fit: Callable[[TypedCards], Fit]
    #: The card that a typed card means under some house rules.
    card_meant: Callable[[AnyCard | Rank, Any], AnyCard | Rank] = lambda card, _rules: card
    #: All that a parse may ask under some house rules. Nothing, if any of its cards or conditions would have no use.
    meanings_of: Callable[[Parse, Any], Iterable[Meaning]]
    #: Whether a meaning that rests on a far-fetched reading of some word still counts.
    may_be_meant: Callable[[Parse, Meaning, Any], bool] = lambda _parse, _meaning, _rules: True
    #: A meaning's cards with the suits that a player would take for granted, or None if the suits must be given.
    with_likely_suits: Callable[[Meaning], SuitedZones | None]
    #: The questions to which a player who leaves out the suits expects a "no".
    expects_no: Sequence[AnyQuestion] = ()
    #: The refusals that cannot be explained without naming a suit.
    refusals_about_suits: Sequence[StrEnum] = ()
    #: The questions that never read a suit.
    suitless_questions: Sequence[AnyQuestion] = ()

    def cards_meant(self, typed: TypedCards, rules: HouseRules) -> TypedCards:
        """The typed cards as this game understands them."""
        groups = tuple(tuple(self.card_meant(card, rules) for card in group) for group in typed.groups)
        return replace(typed, groups=groups)

    def interpret(self, parses: Sequence[Parse], rules: HouseRules) -> list[Meaning]:
        """The distinct meanings of a sentence's parses, or none if there are too many to rule on.

        Every reading of the words counts. Within each, only the likeliest parses that mean anything do.
        """
        found: list[tuple[Parse, Meaning]] = []
        for _wording, alike in groupby(parses, lambda parse: parse.wording):
            for _strain, likely in groupby(sorted(alike, key=lambda parse: parse.strain), lambda parse: parse.strain):
                if meanings := [(parse, each) for parse in likely for each in self._meanings(parse, rules)]:
                    found += meanings
                    break
        distinct: list[Meaning] = []
        for parse, meaning in found:
            if meaning not in distinct and (not parse.far_fetched or self.may_be_meant(parse, meaning, rules)):
                distinct.append(meaning)
        return distinct if len(distinct) <= MOST_MEANINGS else []

    def _meanings(self, parse: Parse, rules: HouseRules) -> list[Meaning]:
        lists = tuple(replace(each, typed=self.cards_meant(each.typed, rules)) for each in parse.lists)
        return [each for each in self.meanings_of(replace(parse, lists=lists), rules) if each.fits_its_question()]
