"""Says where a small word such as "a", "as" or "uno" may be an ace, and where it may be only a word.

Each place gets every reading that grammar allows there. Which was meant is left to the question that is asked.
"""

from companion.rulebook.typed.card_words import Connective
from companion.rulebook.typed.spelling import STOP
from companion.rulebook.typed.tokens import ACES_THAT_ARE_WORDS, Piece, TypedWords
from companion.rules.cards import Rank

_NUMBER_ONE = ("one", "uno")
MAY_BE_AN_ACE = ("a", *ACES_THAT_ARE_WORDS, *_NUMBER_ONE)


def ace_or_word(words: TypedWords, at: int, classes: frozenset[str]) -> list[Piece]:
    """The readings of one of `MAY_BE_AN_ACE`. `classes` are those that the grammar gives it as a word."""
    word, typed = words.word(at), words.as_typed[at]
    if word in _NUMBER_ONE:
        return _one(words, at, classes)
    if word == "a":
        small = Piece(typed, classes=classes) if classes else Piece(typed, (Connective.ARTICLE,))
        if not _may_be_an_article(words, at):
            return [words.as_card(at)]
        ace = words.as_card(at, far_fetched=True)
        in_order = [ace, small] if words.is_rank(at - 1) and words.is_rank(at + 1) else [small, ace]
        return in_order if _may_be_in_a_row(words, at) else [small]
    small = Piece(typed, classes=classes)
    if not words.tokens(at):
        return [small]
    # A word that the grammar does not know stops the verdict, so it is a reading only where words follow it.
    may_be_a_word = classes or not (words.is_card(at + 1) or _ends_a_phrase(words, at))
    if words.has_a_telling_capital(at) or not may_be_a_word:
        return [words.as_card(at)]
    return [words.as_card(at, far_fetched=True), small]


def _one(words: TypedWords, at: int, classes: frozenset[str]) -> list[Piece]:
    """Read "one" or "uno", which counts the card after it, is an ace, or stands for a card or a player named before."""
    typed = words.as_typed[at]
    ace = Piece(typed, (Rank.ACE,))
    if words.suit_follows(at):
        return [Piece(typed, (Connective.ONE_OF,)), Piece(typed, (Rank.ACE,), far_fetched=True)]
    # Italian counts one card with "un".
    if words.word(at) == "one" and (following := words.rank(at + 1)):
        counts = Piece(typed, (Connective.ARTICLE,))
        is_a_number = isinstance(following, Rank) and Rank.TWO <= following <= Rank.TEN
        return [counts, ace] if is_a_number else [counts]
    listed = any(words.is_card(each) or words.word(each) in _NUMBER_ONE for each in (at - 1, at + 1))
    listed |= words.word(at) == "uno" and any(words.is_a(each, Connective.AND) for each in (at - 1, at + 1))
    has_an_article = words.is_a(at - 1, Connective.ARTICLE) or words.word(at - 1) == "a"
    return [ace] if listed or has_an_article else [Piece(typed, classes=classes)]


def _may_be_an_article(words: TypedWords, at: int) -> bool:
    """Whether "a" stands where an article or a preposition could, unlike "a of spades", "a a a" or "take A"."""
    if words.has_a_telling_capital(at) or _ends_a_phrase(words, at) or words.word(at + 1) == "a":
        return False
    if words.suit_follows(at):
        # Italians also say "7 8 9 a cuori".
        return words.italian and words.is_rank(at - 1) and words.is_card(at + 1)
    if words.rank(at - 1) is Rank.KING and words.rank(at + 1) is Rank.TWO and not words.is_rank(at + 2):
        return words.is_a(at - 2, Connective.ARTICLE) or words.word(at - 2) == "a"
    starts_a_run = words.rank(at + 1) in (Rank.TWO, Rank.KING) and words.is_rank(at + 2)
    return not (words.as_typed[at] == "A" and starts_a_run)


def _may_be_in_a_row(words: TypedWords, at: int) -> bool:
    """Whether "a" may be one of several bare ranks that stand side by side: "a 2 3", "king a 5"."""
    has_an_article = words.word(at - 2) == "a" or words.is_a(at - 2, Connective.ARTICLE)
    after_a_rank = words.word(at - 1) == "a" or (words.is_rank(at - 1) and not has_an_article)
    # Whoever writes the courts that follow as capitals would write an ace as one too.
    before_capitals = words.as_typed[at] == "a" and not {"J", "Q", "K"}.isdisjoint(words.as_typed[at + 1 : at + 3])
    return after_a_rank or (words.is_rank(at + 1) and words.is_rank(at + 2) and not before_capitals)


def _ends_a_phrase(words: TypedWords, at: int) -> bool:
    return words.word(at + 1) in ("", STOP, "+") or words.is_a(at + 1, Connective.AND)
