"""Finds the unknown words of a sentence that can only be a player's name."""

from collections.abc import Sequence

from companion.rulebook.sentences.grammar import Grammar
from companion.rulebook.typed.card_words import LETTERS, Connective
from companion.rulebook.typed.spelling import words_of
from companion.rulebook.typed.tokens import TypedWords

#: The word that is read in place of a name.
A_PLAYER = "someone"


def names_among(unknown: Sequence[str], text: str, grammar: Grammar) -> list[str]:
    """The unknown words that have a capital or stand beside a verb, as only a name would."""
    words, hints = TypedWords(words_of(text), LETTERS["en"], italian=False), grammar.hints

    def is_a_name(at: int) -> bool:
        # A mistyped suit may have a capital too.
        may_be_a_suit = words.is_rank(at - 2 if words.is_a(at - 1, Connective.OF) else at - 1)
        does_something = hints["after_a_name"].match(" ".join(map(words.word, range(at + 1, at + 4))))
        is_asked_of = hints["before_a_name"].fullmatch(words.word(at - 1)) and not words.is_card(at + 1)
        is_an_order = hints["like_a_verb"].fullmatch(words.word(at)) or hints["like_an_object"].match(
            words.word(at + 1)
        )
        starts_a_sentence = words.as_typed[at].istitle() and words.word(at + 1).isalpha() and not words.is_card(at + 1)
        has_a_capital = words.has_a_telling_capital(at) or (starts_a_sentence and not is_an_order)
        return not may_be_a_suit and bool(has_a_capital or does_something or is_asked_of)

    candidates = (word for word in unknown if word.isalpha() and not hints["weighty"].fullmatch(word.lower()))
    return [word for word in candidates if any(is_a_name(at) for at, each in enumerate(words.as_typed) if each == word)]
