"""Tells a number that counts from a number that is a card: the 3 of "3 kings" or "3 points" from the 3 of "3 4 5"."""

from companion.rulebook.typed.card_words import COUNTS, HANDFULS, LETTERS, PLURALS, UNCHANGING, Connective, Several
from companion.rulebook.typed.tokens import SHORT_CARD, Piece, TypedWords
from companion.rules.cards import Joker, Rank

_MELDS = ("runs", "sets", "melds", "sequences", "pairs", "tris", "scale", "poker", "combinazioni", "coppie")
#: After one of these an Italian number is a card: "il tre", "col due".
_ITALIAN_ARTICLES = ("il", "un", "col", "al", "sul", "del")


def is_a_quantity(words: TypedWords, at: int) -> bool:
    """Whether the number here counts something that names no card: "3 cards", "two runs", "5 points"."""
    rank, counted = words.rank(at), words.word(at + 1)
    if not isinstance(rank, Rank) or not Rank.TWO <= rank <= Rank.TEN:
        return False
    melds = counted in _MELDS and words.word(at) in COUNTS
    return counted in ("cards", "carte") or ((melds or counted in ("points", "punti")) and not words.is_rank(at - 1))


def counted_cards(words: TypedWords, at: int) -> list[Piece]:
    """The ways to read what starts here if it may count cards, the likeliest first. Empty if it surely does not."""
    word = words.word(at)
    if word in HANDFULS and words.tokens(at + 1) == [Connective.OF]:
        return _handful(words, at)
    if word == "one" and words.rank(at + 1):
        article = Piece(word, (Connective.ARTICLE,))
        return [article] if words.word(at + 1).isalpha() else [article, words.as_card(at)]
    if word not in COUNTS:
        return []
    if each := words.plural(at + 1):
        return _before_a_plural(words, at, each)
    if each := words.rank(at + 1):
        return _before_a_singular(words, at, each)
    return []


def _handful(words: TypedWords, at: int) -> list[Piece]:
    """Read "a pair of sevens" or "un tris di re", unless the cards are then listed one by one."""
    each = words.plural(at + 2) or words.rank(at + 2)
    beyond = at + 4 if words.word(at + 3) == "," else at + 3
    listed_again = words.rank(beyond) == each or any(token == each for token in words.tokens(beyond))
    # "A set of three 5s", "un tris di re di cuori, picche e fiori".
    goes_on = words.tokens(at + 3) == [Connective.OF] or words.is_rank(at + 3) or words.plural(at + 3)
    if not each or listed_again or goes_on:
        return []
    return [Piece(words.phrase(at, 3), (Several(HANDFULS[words.word(at)], each),))]


def _before_a_plural(words: TypedWords, at: int, each: Rank | Joker) -> list[Piece]:
    """Read "three kings" or `3 7s`. The `s` may also mean spades, as in `2 3s` and `3 4 5s`."""
    as_count = _as_count(words, at, each)
    if words.word(at + 1) in PLURALS or not words.word(at).isdigit():
        return [as_count]
    next_in_a_run = each == COUNTS[words.word(at)] + 1
    if words.is_rank(at - 1) or (next_in_a_run and SHORT_CARD.fullmatch(words.word(at + 2))):
        return []
    return [words.as_card(at), as_count] if next_in_a_run else [as_count]


def _before_a_singular(words: TypedWords, at: int, each: Rank | Joker) -> list[Piece]:
    """Read "tre re" or "due 5". Most Italian names of cards have no plural, so a count looks like one more card."""
    word, name, count = words.word(at), words.word(at + 1), COUNTS[words.word(at)]
    as_count, as_card = _as_count(words, at, each), words.as_card(at)
    may_be_italian = word in UNCHANGING or word.isdigit()
    if not may_be_italian or words.word(at - 1) in _ITALIAN_ARTICLES:
        return []
    # "Il re prende 2 5" may be two fives.
    if word == "2" and name.isdigit() and words.letters is LETTERS["it"] and _stand_alone(words, at, at + 1):
        return [as_card, as_count]
    # A digit counts only a name that is written out ("3 re"), and not in the middle of a list.
    if word.isdigit() and (name not in UNCHANGING or words.is_rank(at - 1)):
        return []
    # A name such as "fante" would be in the plural if it were counted.
    if name.isalpha() and len(name) > 1 and name not in UNCHANGING:
        return []
    # Another card follows at once: "tre quattro cinque" is a run, while "tre re asso" may be either.
    if words.is_rank(at + 2) and words.word(at + 2) not in COUNTS:
        in_a_run = isinstance(each, Joker) or each == count + 1
        return [] if in_a_run and isinstance(words.rank(at + 2), Rank) else [as_count, as_card]
    # "Tre quattro e cinque" are three cards, while "tre quattro e un jolly" may be four.
    if name.isalpha() and (each == count + 1 or words.is_rank(at - 1) or words.is_rank(at + 2)):
        run_goes_on = count + 2 in (words.rank(at + 2), words.rank(at + 3)) or words.rank(at - 1) == count - 1
        return [] if run_goes_on else [as_count, as_card]
    return [as_count]


def _as_count(words: TypedWords, at: int, each: Rank | Joker) -> Piece:
    return Piece(words.phrase(at, 2), (Several(COUNTS[words.word(at)], each),))


def _stand_alone(words: TypedWords, first: int, last: int) -> bool:
    """Whether no other card or suit belongs with the words from `first` to `last`."""
    beside = [*words.tokens(first - 1), *words.tokens(last + 1)]
    if words.tokens(last + 1) == [Connective.AND]:
        beside += words.tokens(last + 2)
    return all(token in (Connective.AND, Connective.ARTICLE, Connective.NEXT_GROUP) for token in beside)
