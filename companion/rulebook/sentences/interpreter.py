"""How one game understands typed cards and parsed sentences. Each game's `interpreter.py` fills in an `Interpreter`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum, auto
from typing import Any, NamedTuple

from companion.rulebook.sentences.meaning import Meaning, SuitedZones
from companion.rulebook.sentences.parse import Parse
from companion.rulebook.typed.cards import Group, TypedCards
from companion.rules.cards import AnyCard, Card, Rank
from companion.rules.house import HouseRules
from companion.rules.referee.question import AnyQuestion

#: A sentence with more meanings gets no verdict, since each meaning must be ruled on under many choices of suits.
MOST_MEANINGS = 6

#: The conditions that speak of the cards' suits. Every game's grammar has them, and they are no switch of a question.
_SUIT_CONDITIONS = frozenset({"same_suit", "different_suits"})


class Fit(IntEnum):
    """How likely typed cards are to be about a game. With no book open, the game that fits best gets the cards."""

    #: The game's players would not name such cards.
    FOREIGN = auto()
    UNLIKELY = auto()
    POSSIBLE = auto()
    LIKELY = auto()
    VERY_LIKELY = auto()
    CERTAIN = auto()


class Interpretation(NamedTuple):
    """A meaning of a sentence, with what the sentence says about its suits: "7 8 9, all of the same suit"."""

    meaning: Meaning
    suit_conditions: frozenset[str]

    def allows(self, zones: SuitedZones) -> bool:
        """Whether the suits of these cards are as the sentence says."""
        cards = (card for groups in zones.values() for group in groups for card in group)
        suits = [card.suit for card in cards if isinstance(card, Card)]
        return all(len(set(suits)) == (1 if each == "same_suit" else len(suits)) for each in self.suit_conditions)


@dataclass(frozen=True, kw_only=True)
class Interpreter:
    """What one game supplies so that typed cards and sentences can be put to its referee."""

    fit: Callable[[TypedCards], Fit]
    #: The card that a typed card means under some house rules.
    card_meant: Callable[[AnyCard | Rank, Any], AnyCard | Rank] = lambda card, _rules: card
    #: What a parse asks under some house rules, or None if any of its cards or conditions would have no use.
    meaning_of: Callable[[Parse, Any], Meaning | None]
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
        return replace(typed, groups=self._groups_meant(typed.groups, rules))

    def interpret(self, parses: Sequence[Parse], rules: HouseRules) -> list[Interpretation]:
        """The distinct meanings of a sentence's parses, or none if there are too many to rule on.

        A parse that cuts a list of cards in two counts only if no parse makes sense of the list whole.
        """
        for lists_cut in sorted({parse.lists_cut for parse in parses}):
            found: list[Interpretation] = []
            for parse in (each for each in parses if each.lists_cut == lists_cut):
                for meaning in self._meanings(parse, rules):
                    if all(meaning != each.meaning for each in found):
                        found.append(Interpretation(meaning, parse.conditions & _SUIT_CONDITIONS))
            if found:
                return found if len(found) <= MOST_MEANINGS else []
        return []

    def _meanings(self, parse: Parse, rules: HouseRules) -> list[Meaning]:
        roles = {role: self._groups_meant(groups, rules) for role, groups in parse.roles.items()}
        first = self.meaning_of(replace(parse, roles=roles, conditions=parse.conditions - _SUIT_CONDITIONS), rules)
        return [meaning for meaning in (first, first and first.or_else) if meaning and meaning.fits_its_question()]

    def _groups_meant(self, groups: Sequence[Group], rules: HouseRules) -> tuple[Group, ...]:
        return tuple(tuple(self.card_meant(card, rules) for card in group) for group in groups)
