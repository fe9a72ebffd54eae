"""The words around the rulebook's own text: the labels of its pictures, and what its search box refuses."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from companion.rulebook.book import Example
from companion.rulebook.typed.cards import Group, TypedProblem, read_typed
from companion.rules.cards import Rank
from companion.rules.games import GAMES
from companion.rules.house import HouseRules
from companion.web.referee.contract import referees
from companion.web.rulebook.contract import book_parts, box_parts
from companion.web.shared.games.house import preset_words
from companion.web.shared.games.parts import deck_for
from companion.web.shared.languages import N_, _, pgettext
from companion.web.shared.preferences import language
from companion.web.shared.wording.cards import Deck, listed
from companion.web.shared.wording.problems import word_problems

word_problems(
    {
        TypedProblem.TYPED_TOO_LONG: N_("The box takes up to %(most)s characters."),
        TypedProblem.NO_SUCH_BOOK: N_("The games with a rulebook are: %(games)s."),
    }
)

#: A longer word is cut short where it is quoted, so that it fits a phone's line.
_LONGEST_QUOTE = 20


def example_outcome(game: str, example: Example) -> str:
    """The referee's answer to one of the book's examples, in a few words."""
    expect = example.expect
    if own_words := book_parts(game).outcome(example):
        return own_words
    if expect.legal is False:
        return pgettext("example", "No.")
    if expect.legal:
        return _("Yes, worth %(value)s.", value=expect.value) if expect.value else pgettext("example", "Yes.")
    if expect.values:
        return _("%(one)s to %(other)s.", one=expect.values[0], other=expect.values[1])
    return _("%(value)s points.", value=expect.value) if expect.value else ""


def preset_title(rules: HouseRules, name: str) -> str:
    return _(preset_words(rules, name).title)


class Suggestion(NamedTuple):
    """Something to try in the search box."""

    text: str
    #: The cards to draw in place of the text, if the text is a list of cards.
    groups: Sequence[Group]
    deck: Deck


def suggestions() -> list[Suggestion]:
    """Things to try in the box, from each game in turn."""
    each_game = ([_suggestion(_(text), game) for text in box_parts(game).suggestions] for game in referees())
    return [suggestion for turn in zip_longest(*each_game) for suggestion in turn if suggestion]


def _suggestion(text: str, game: str) -> Suggestion:
    typed = read_typed(text, language())
    return Suggestion(text, typed.groups if typed.is_cards and not typed.unread else (), deck_for(GAMES[game].rules()))


def not_understood(words: Sequence[str]) -> str:
    """Say why a sentence gets no verdict, quoting its unknown words if it has any."""
    if not words:
        return _("No verdict, because this sentence was not understood.")
    return _("No verdict, because of what was not understood: %(words)s.", words=_quoted(words))


def left_out(words: Sequence[str]) -> str:
    """Say which unknown words a chosen reading ignores."""
    return _("Leaving out %(words)s.", words=_quoted(words))


def cannot_read(words: Sequence[str]) -> str:
    """Say which words in a list of cards are no cards."""
    return _("Not read as a card: %(words)s.", words=_quoted(words))


def _quoted(words: Sequence[str]) -> str:
    quoted = [
        _("“%(word)s”", word=word if len(word) <= _LONGEST_QUOTE else word[:_LONGEST_QUOTE] + "…") for word in words
    ]
    return listed(quoted)


def suits_missing(bare: Sequence[Rank], deck: Deck) -> str:
    return _("The suit is missing for: %(ranks)s.", ranks=listed(dict.fromkeys(map(deck.rank, bare))))


def suit_letters(deck: Deck) -> str:
    """Say which letters the request's language reads as the suits of this deck."""
    if deck.italian:
        return _("Suit letters: d coins, h cups, s swords, c or b batons.")
    return _("Suit letters: h hearts, d diamonds, c clubs, s spades.")
