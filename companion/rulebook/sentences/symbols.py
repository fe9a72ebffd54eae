"""Turns the pieces of a sentence into the symbols that the grammar's rules are written in."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.rulebook.typed.card_words import Connective
from companion.rulebook.typed.tokens import Piece
from companion.rules.cards import JOKER, Suit

#: The classes that matter only between two cards.
SEPARATORS = frozenset({"AND", "STOP", "OF", "PLUS"})
_CONNECTIVE_CLASSES = {Connective.AND: "AND", Connective.OF: "OF", Connective.NEXT_GROUP: "PLUS"}


@dataclass(frozen=True)
class Symbol:
    """One item of the parser's input: some cards side by side, a phrase, or what separates two lists of cards."""

    #: Every class that the symbol may be read as, such as `CARDS`, or both `TAKE` and `PICK`.
    classes: frozenset[str]
    pieces: tuple[Piece, ...]


def symbols_of(pieces: Sequence[Piece]) -> list[Symbol]:
    """Join cards that stand side by side into one symbol, and drop the words that the grammar has no use for.

    Articles, padding and separators are dropped, but where they stand between two cards they keep the cards apart.
    """
    symbols: list[Symbol] = []
    separators: list[Symbol] = []
    after_article = False
    for piece, following in zip(pieces, [*pieces[1:], Piece("")], strict=False):
        first = piece.tokens[0] if piece.tokens else None
        after_cards = bool(symbols) and "CARDS" in symbols[-1].classes
        before_suit = any(isinstance(token, Suit) for token in following.tokens[:1])
        if first is Connective.ARTICLE or "ARTICLE" in piece.classes:
            after_article = True
        elif before_suit and (first is Connective.OF or "OF" in piece.classes):
            continue
        elif isinstance(first, Connective) and first in _CONNECTIVE_CLASSES:
            separators.append(Symbol(frozenset({_CONNECTIVE_CLASSES[first]}), (piece,)))
        elif first is not None and after_cards and not separators and not after_article:
            symbols[-1] = Symbol(frozenset({"CARDS"}), (*symbols[-1].pieces, piece))
        elif first is not None:
            if after_cards and separators:
                symbols.append(next((each for each in separators if "STOP" in each.classes), separators[-1]))
            symbols.append(Symbol(frozenset({"CARDS", "JOKER"} if piece.tokens == (JOKER,) else {"CARDS"}), (piece,)))
            separators, after_article = [], False
        elif piece.classes - SEPARATORS - {"PAD"}:
            symbols.append(_phrase(piece, piece.classes))
            separators, after_article = [], False
        else:
            separators.append(_phrase(piece, piece.classes & SEPARATORS or frozenset({"STOP"})))
    return symbols


def _phrase(piece: Piece, classes: frozenset[str]) -> Symbol:
    """A symbol for words that name no card. Inside a list of cards, such words read as a comma does."""
    return Symbol(classes, (replace(piece, tokens=(Connective.AND,)),))


def cuts_a_list(symbols: Sequence[Symbol], start: int, end: int) -> bool:
    """Whether more cards follow `symbols[start:end]` with no word between, and so may belong to the same list."""
    if end == len(symbols) or not symbols[end].classes & {"AND", "CARDS"}:
        return False
    joins = [each.pieces[-1].text for each in symbols[start : end + 1] if "AND" in each.classes]
    # A list ends with its "and", so the comma of "4 and 3, 7" comes after the list.
    comma_after_and = len(joins) > 1 and joins[-1] == "," and joins[-2] != ","
    return not comma_after_and


def comma_ends_a_row(symbols: Sequence[Symbol], start: int, end: int) -> bool:
    """Whether `symbols[start:end]` is cards with only spaces between them, and a comma follows: "6 4 2, 6 takes"."""
    return end == start + 1 and len(symbols[start].pieces) > 1 and symbols[end].pieces[-1].text == ","
