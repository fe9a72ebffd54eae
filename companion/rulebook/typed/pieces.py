"""Cuts a text's words into pieces: words for cards, phrases that a grammar knows, and words that are neither."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from companion.rulebook.typed.card_words import LETTERS, Connective
from companion.rulebook.typed.counts import SINGULAR_ARTICLES, WORDS_FOR_CARDS, counted_cards, handful, is_a_quantity
from companion.rulebook.typed.ranges import range_at
from companion.rulebook.typed.small_words import MAY_BE_AN_ACE, ace_or_word
from companion.rulebook.typed.tokens import Piece, TypedWords
from companion.rules.cards import Rank

#: The most words that are looked up as one phrase. A longer phrase in a `sentences.toml` would never match.
LONGEST_PHRASE = 9

#: Gives the classes of a grammar that a phrase belongs to, which may be none.
Classify = Callable[[str], frozenset[str]]


def cut_up(
    words: Sequence[str], language: str, classify: Classify = lambda _: frozenset(), *, italian: bool
) -> Iterator[list[Piece]]:
    """Every way to cut the words into pieces, the likeliest first.

    `language` is the page's, which says what single letters mean. `italian` says whether the words are Italian.
    """
    pieces_at = cache(partial(_pieces_at, TypedWords(words, LETTERS.get(language, LETTERS["en"]), italian), classify))
    unfinished: list[tuple[int, list[Piece]]] = [(0, [])]
    while unfinished:
        at, pieces = unfinished.pop()
        if at == len(words):
            yield pieces
        else:
            unfinished += [(at + piece.word_count, [*pieces, piece]) for piece in reversed(pieces_at(at))]


def _pieces_at(words: TypedWords, classify: Classify, at: int) -> list[Piece]:
    """Each piece that may start at this word, the likeliest first."""
    run = range_at(words, at)
    phrase = _longest_phrase(words, classify, at)
    if not phrase:
        # "Add the 5 to 9 of hearts" is a run only if nothing else can be made of it.
        return [run] if run and not words.rank(at) else [*filter(None, [run]), *_one_word(words, classify, at)]
    # A phrase that starts with a card's name may hide the end of a list: "quattro cinque sei sicuro?"
    in_a_list = words.is_rank(at - 1) or words.word(at - 1) == "e" or words.is_a(at - 1, Connective.ARTICLE)
    may_be_a_card = words.is_card(at) and (in_a_list or words.word(at) in MAY_BE_AN_ACE)
    return [phrase, words.as_card(at, far_fetched=True)] if may_be_a_card and not _counts_cards(phrase) else [phrase]


def _longest_phrase(words: TypedWords, classify: Classify, at: int) -> Piece | None:
    """The longest phrase of two words or more that has a class. It stops short of words that start to name cards."""
    most = min(LONGEST_PHRASE, len(words.as_typed) - at)
    for length in range(most, 1, -1):
        phrase, last = words.phrase(at, length), at + length - 1
        classes = classify(phrase.lower())
        starts_cards = classes and (handful(words, last - 1) or counted_cards(words, last) or range_at(words, last))
        if classes and not starts_cards:
            return Piece(phrase, classes=classes)
    return None


def _counts_cards(phrase: Piece) -> bool:
    """Whether the phrase's number says how many cards there are, as in "the four table cards"."""
    return not WORDS_FOR_CARDS.isdisjoint(phrase.text.lower().split())


def _one_word(words: TypedWords, classify: Classify, at: int) -> list[Piece]:
    """The readings of a word that starts no phrase of the grammar."""
    if is_a_quantity(words, at):
        # The number is no card. Only a number of cards can be checked, so any other is left unread.
        stands_apart = not words.is_rank(at - 1) and not words.is_card(at + 2)
        rank, of_cards = words.rank(at), words.word(at + 1) in WORDS_FOR_CARDS and stands_apart
        return [Piece(words.phrase(at, 2), announces=rank.value if of_cards and isinstance(rank, Rank) else 0)]
    if counted := counted_cards(words, at):
        return counted
    classes = classify(words.word(at))
    if words.word(at) in MAY_BE_AN_ACE:
        return ace_or_word(words, at, classes)
    as_a_word = Piece(words.as_typed[at], classes=classes)
    if words.rank(at) and classes:
        # "Sei" is a six, and also "you are" wherever it is not plainly among cards.
        return [words.as_card(at)] if _is_among_cards(words, at) else [as_a_word, words.as_card(at)]
    return [as_a_word if classes else words.as_card(at)]


def _is_among_cards(words: TypedWords, at: int) -> bool:
    listed = any(
        words.is_card(at + 2 * step if words.is_a(at + step, Connective.AND) else at + step) for step in (-1, 1)
    )
    return listed or words.word(at - 1) in SINGULAR_ARTICLES or words.suit_follows(at)
