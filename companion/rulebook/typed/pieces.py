"""Cuts a text's words into pieces: words for cards, phrases that a grammar knows, and words that are neither."""

from collections.abc import Callable, Iterator, Sequence

from companion.rulebook.typed.aces import MAY_BE_AN_ACE, ace_or_not
from companion.rulebook.typed.card_words import LETTERS, Connective
from companion.rulebook.typed.counts import counted_cards, is_a_quantity
from companion.rulebook.typed.tokens import Piece, TypedWords

#: The most words that are looked up as one phrase. A longer phrase in a `sentences.toml` would never match.
LONGEST_PHRASE = 8

#: Gives the classes of a grammar that a phrase belongs to, which may be none.
Classify = Callable[[str], frozenset[str]]


def cut_up(words: Sequence[str], language: str, classify: Classify = lambda _: frozenset()) -> Iterator[list[Piece]]:
    """Every way to cut the words into pieces, the likeliest first. `language` says what single letters mean."""
    typed = TypedWords(words, LETTERS.get(language, LETTERS["en"]))
    unfinished: list[tuple[int, list[Piece]]] = [(0, [])]
    while unfinished:
        at, pieces = unfinished.pop()
        if at == len(words):
            yield pieces
        else:
            possible = _pieces_at(typed, at, classify)
            unfinished += [(at + piece.word_count, [*pieces, piece]) for piece in reversed(possible)]


def _pieces_at(words: TypedWords, at: int, classify: Classify) -> list[Piece]:
    """Each piece that may start at this word, the likeliest first. The longest phrase that has a class wins."""
    if is_a_quantity(words, at):
        # The piece is left unread, so that "I have 3 cards" stops a verdict and adds no 3 to the hand.
        return [Piece(words.phrase(at, 2))]
    if counted := counted_cards(words, at):
        return counted
    for length in range(min(LONGEST_PHRASE, len(words.as_typed) - at), 1, -1):
        phrase = words.phrase(at, length)
        if classes := classify(phrase.lower()):
            return [Piece(phrase, classes=classes)]
    word, classes = words.as_typed[at], classify(words.word(at))
    if words.word(at) in MAY_BE_AN_ACE:
        small_word = Piece(word, classes=classes) if classes else Piece(word, (Connective.ARTICLE,))
        return [words.as_card(at) if is_ace else small_word for is_ace in ace_or_not(words, at)]
    return [Piece(word, classes=classes) if classes else words.as_card(at)]
