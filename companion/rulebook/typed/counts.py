"""Says where a number may count cards, as in "3 kings", and where it may be a card, as in "3 4 5".

Most Italian names of cards have no plural, so "tre due" is three 2s or a 3 and a 2, and keeps both readings.
"""

from companion.rulebook.typed.card_words import (
    COUNTS,
    HANDFULS,
    ITALIAN_NUMBERS,
    PLURALS,
    UNCHANGING,
    Connective,
    Several,
)
from companion.rulebook.typed.tokens import Piece, TypedWords
from companion.rules.cards import JOKER, Joker, Rank, Suit

WORDS_FOR_CARDS = frozenset({"cards", "carte"})
_NEVER_CARDS = (*WORDS_FOR_CARDS, "players", "friends", "opponents", "partners", "avversari")
_THINGS = ("runs", "sets", "melds", "sequences", "pairs", "tris", "scale", "poker", "combinazioni", "coppie")
#: A number is a card after an Italian article for one thing ("il tre"), and a count after one for several ("i tre").
SINGULAR_ARTICLES = ("il", "un", "col", "al", "sul", "del", "dal", "nel", "mio", "suo", "altro")
_PLURAL_ARTICLES = ("coi", "ai", "sui", "dei", "miei", "suoi", "gli", "le", "altri")
_WITH = ("with", "con", "col")


def is_a_quantity(words: TypedWords, at: int) -> bool:
    """Whether the number here counts something that names no card: "3 cards", "two runs", "5 points"."""
    rank, counted = words.rank(at), words.word(at + 1)
    if not isinstance(rank, Rank) or not Rank.TWO <= rank <= Rank.TEN:
        return False
    things = counted in _THINGS and words.word(at) in COUNTS
    return counted in _NEVER_CARDS or ((things or counted in ("points", "punti")) and not words.is_rank(at - 1))


def counted_cards(words: TypedWords, at: int) -> list[Piece]:
    """The ways to read what starts here if it may count cards, the likeliest first. Empty if it surely does not."""
    word = words.word(at)
    if each := handful(words, at):
        return _counting(words, at, 3, HANDFULS[word], each)
    if word in PLURALS and words.suit_follows(at):
        return [Piece(words.as_typed[at], (Several(None, PLURALS[word]),))]
    if word not in COUNTS or words.word(at - 1) in SINGULAR_ARTICLES:
        return []
    if each := words.plural(at + 1):
        return _before_a_plural(words, at, each)
    if words.rank(at) and words.is_rank(at + 1) and (each := words.rank(at + 1)):
        return _before_a_singular(words, at, each)
    return []


def handful(words: TypedWords, at: int) -> Rank | Joker | None:
    """The rank of "a pair of sevens" or "un tris di re", unless the cards are then counted or listed one by one."""
    if words.word(at) not in HANDFULS or not words.is_a(at + 1, Connective.OF):
        return None
    each, beyond = words.plural(at + 2) or words.rank(at + 2), at + 3
    if words.is_rank(beyond) or words.plural(beyond):
        return None
    while words.word(beyond) == "," or words.is_a(beyond, Connective.OF) or _is_suit(words, beyond):
        beyond += 1
    return None if each in words.tokens(beyond) else each


def _counting(words: TypedWords, at: int, length: int, count: int, each: Rank | Joker) -> list[Piece]:
    """Read some words as counted cards. In "three kings with a joker" the joker may be one of the three."""
    text, beyond = words.phrase(at, length), at + length
    with_a_joker = words.word(beyond) in _WITH and JOKER in (words.rank(beyond + 1), words.rank(beyond + 2))
    counts = (count, count - 1) if with_a_joker and count > 2 else (count,)
    return [Piece(text, (Several(number, each),)) for number in counts]


def _before_a_plural(words: TypedWords, at: int, each: Rank | Joker) -> list[Piece]:
    """Read "three kings" or `3 7s`. The `s` may also mean spades, for one card or for a run such as `3 4 5s`."""
    count = COUNTS[words.word(at)]
    as_count = _counting(words, at, 2, count, each)
    may_be_spades = words.word(at).isdigit() and words.word(at + 1) not in PLURALS and not words.suit_follows(at + 1)
    # Straight after a card, "both" may speak of that card and the next: "Kh both 3s".
    if words.word(at) == "both" and words.is_card(at - 1):
        return [Piece(words.as_typed[at])]
    if may_be_spades and words.is_rank(at - 1):
        return [words.as_card(at), *_far_fetched(as_count)]
    if may_be_spades and (each == count + 1 or words.is_card(at + 2)):
        return [*as_count, words.as_card(at, far_fetched=not words.is_card(at + 2))]
    return as_count


def _before_a_singular(words: TypedWords, at: int, each: Rank | Joker) -> list[Piece]:
    """Read "tre re", "due 5" or "2 joker"."""
    word, name = words.word(at), words.word(at + 1)
    as_count = _counting(words, at, 2, COUNTS[word], each)
    is_number = isinstance(each, Rank) and Rank.TWO <= each <= Rank.TEN
    alone = not words.is_rank(at - 1) and (not words.is_rank(at + 2) or _surely_counts(words, at + 2))
    if words.word(at - 1) in _PLURAL_ARTICLES or (words.italian and words.word(at - 1) == "i"):
        return as_count
    if not _may_count(words, at, is_number=is_number, alone=alone):
        # A hand from two packs may hold "sei due", though no meld or capture does.
        is_a_handful = alone and len(Suit) < COUNTS[word] <= 2 * len(Suit) and {word, name} <= set(ITALIAN_NUMBERS)
        return [words.as_card(at), *_far_fetched(as_count)] if is_a_handful else []
    if _is_in_a_run(words, at):
        # Any card among jokers is a meld, so a count of jokers could never be told from the run by its sense.
        return [words.as_card(at), *([] if each == JOKER and not alone else _far_fetched(as_count))]
    # Two cards side by side are not a list, unless a last one follows: "tre due e asso".
    may_be_listed = words.is_a(at + 2, Connective.AND) and _is_one_bare_rank(words, at + 3)
    written_differently = not word.isdigit() and (name.isdigit() or not is_number)
    if alone and written_differently and (name.isdigit() or not may_be_listed):
        return as_count
    as_card = words.as_card(at, far_fetched=alone and not (may_be_listed and is_number))
    return [*as_count, as_card] if alone and not is_number else [as_card, *as_count]


def _may_count(words: TypedWords, at: int, *, is_number: bool, alone: bool) -> bool:
    """Whether anybody would count with the number here, given that the name after it shows no plural."""
    word, name = words.word(at), words.word(at + 1)
    if not word.isdigit() and name.isdigit():
        return True
    # No meld or capture has five cards of a rank, so only an unmistakable phrase counts that high.
    if COUNTS[word] > len(Suit):
        return alone and not is_number and name in UNCHANGING and not word.isdigit() and words.rank(at + 1) != JOKER
    if not words.italian and word not in ITALIAN_NUMBERS:
        return alone and not is_number and (name in UNCHANGING or not word.isdigit())
    if name.isdigit():
        return _pairs_off(words, at)
    return (name in UNCHANGING or len(name) == 1) and not (word.isdigit() and words.word(at - 1).isdigit())


def _pairs_off(words: TypedWords, at: int) -> bool:
    """Whether a row of digits can all be counts and their cards, as "3 10 3 5" can and "3 10 5" cannot."""
    start = end = at
    while words.word(start - 1).isdigit():
        start -= 1
    while words.word(end).isdigit():
        end += 1
    # Digits are only ever cards in a longer row, in a run, or before the last card of a list: "2 3 e re".
    ends_a_list = words.is_a(end, Connective.AND) and _is_one_bare_rank(words, end + 1)
    if words.is_rank(start - 1) or ends_a_list or _is_in_a_run(words, at):
        return False
    counts = [words.word(each) for each in range(start, end, 2)]
    likely = ("2", "3", "4") if len(counts) == 1 else ("3", "4")
    return (at - start) % 2 == (end - start) % 2 == 0 and all(each in likely for each in counts)


def _is_in_a_run(words: TypedWords, at: int) -> bool:
    """Whether the number here is one of three bare ranks in order, of which one may be a joker."""
    row = [words.rank(at)]
    for step in (-1, 1):
        place = at
        for _ in range(2):
            place += 2 * step if words.is_a(place + step, Connective.AND) else step
            row.insert(0 if step < 0 else len(row), words.rank(place) if words.is_rank(place) else None)
    number = COUNTS[words.word(at)]
    for step in (-1, 1):
        fits = [card == JOKER or card == number + step * offset for offset, card in enumerate(row, -2)]
        if any(all(fits[start : start + 3]) and row[start : start + 3].count(JOKER) < 2 for start in range(3)):
            return True
    return False


def _surely_counts(words: TypedWords, at: int) -> bool:
    return words.word(at) in COUNTS and words.word(at + 1) in PLURALS


def _is_one_bare_rank(words: TypedWords, at: int) -> bool:
    is_rank = isinstance(words.rank(at), Rank) and words.word(at) != "a"
    return is_rank and not words.is_rank(at + 1) and not words.plural(at + 1)


def _is_suit(words: TypedWords, at: int) -> bool:
    return any(isinstance(token, Suit) for token in words.tokens(at)[:1])


def _far_fetched(pieces: list[Piece]) -> list[Piece]:
    return [Piece(piece.text, piece.tokens, far_fetched=True) for piece in pieces]
