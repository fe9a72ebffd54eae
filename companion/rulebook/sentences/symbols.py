"""Turns the pieces of a sentence into symbols: cards, and the cues around them that say what the cards are."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from companion.rulebook.typed.card_words import HANDFULS, Connective
from companion.rulebook.typed.tokens import Piece
from companion.rules.cards import Suit

CARDS = "CARDS"
#: Classes with this prefix state a circumstance, and may stand anywhere in a sentence.
CONDITION = "IF_"


class Gap(Enum):
    """Something that stands between two symbols, and is no symbol itself."""

    ARTICLE = auto()
    COMMA = auto()
    AND = auto()
    #: A sign or a word such as "run" that starts another group of cards.
    NEXT_GROUP = auto()
    PADDING = auto()
    #: A word that names or implies a player, and so starts a clause.
    PLAYER = auto()
    COLON = auto()
    STOP = auto()
    ONLY = auto()


_GAP_OF_CLASS = {"ARTICLE": Gap.ARTICLE, "AND": Gap.AND, "COLON": Gap.COLON, "STOP": Gap.STOP, "ONLY": Gap.ONLY}
_GAP_OF_CONNECTIVE = {Connective.ARTICLE: Gap.ARTICLE, Connective.AND: Gap.AND, Connective.NEXT_GROUP: Gap.NEXT_GROUP}
#: These tokens go on describing the cards before them, whatever stands between.
_SEQUELS = (Connective.AS, Connective.INCLUDING, Connective.ONE_OF, Connective.DIFFERENT_SUITS, Connective.SAME_SUIT)
#: Before a comma or a stop, one of these stands for a card that is not named: "5, 6 and another".
_INDEFINITE = ("an", "another", "other", "un", "una", "altro", "altra", "altri", "altre")
_A_PAIR = 2


class Said(NamedTuple):
    """A piece in its sentence."""

    piece: Piece
    #: The player that the sentence last spoke of: `asker`, `other`, or nothing yet.
    subject: str
    #: Whether padding was left out just before the piece, and whether the padding or the piece speaks of a player.
    padded: bool
    names_a_player: bool


@dataclass(frozen=True)
class Symbol:
    """Some cards that stand side by side, or a cue: a phrase that says what is asked or where cards are."""

    #: `CARDS`, or every class of the cue.
    classes: frozenset[str]
    pieces: tuple[Piece, ...]
    #: What stands between this symbol and the one before.
    gap: frozenset[Gap]
    subject: str
    #: For cards: how many the sentence has said that there are, or 0.
    announced: int = 0

    @property
    def is_cards(self) -> bool:
        return CARDS in self.classes


class Symbols(NamedTuple):
    """One way to read the words of a sentence."""

    symbols: tuple[Symbol, ...]
    #: Each circumstance that is stated, with the player that it is stated of.
    conditions: tuple[tuple[str, str], ...]
    #: Whether a word such as "run" or "tris" introduces any of the cards.
    names_a_meld: bool


def symbols_of(sentence: Sequence[Said]) -> Symbols | None:
    """Join cards that stand side by side, and note what stands between symbols. None if a card is left unnamed."""
    symbols: list[Symbol] = []
    conditions: list[tuple[str, str]] = []
    gap: set[Gap] = set()
    names_a_meld, announced = False, 0
    pieces = [said.piece for said in sentence]
    for at, (piece, subject, padded, names_a_player) in enumerate(sentence):
        gap |= {kind for kind, there in ((Gap.PADDING, padded), (Gap.PLAYER, names_a_player)) if there}
        stated = {name for name in piece.classes if name.startswith(CONDITION)}
        conditions += [(name.removeprefix(CONDITION).lower(), subject) for name in sorted(stated)]
        classes, following = piece.classes - stated, pieces[at + 1 : at + 3]
        if piece.text.lower() in _INDEFINITE and _ends_here(sentence[at + 1 : at + 2]):
            return None
        names_a_meld |= bool(piece.tokens) and HANDFULS.get(piece.text.lower().split()[0], 0) > _A_PAIR
        if announced and piece.text in (",", ":"):
            continue
        if kind := _gap_of(piece):
            gap.add(kind)
        elif _is_preposition(piece) and _starts_with_a_suit(following):
            continue
        elif "MELD" in classes and _introduces_cards(sentence[at + 1 : at + 3]):
            gap.add(Gap.NEXT_GROUP)
            names_a_meld = True
        elif _is_preposition(piece) and Gap.NEXT_GROUP in gap and at and "MELD" in pieces[at - 1].classes:
            continue
        elif piece.announces and not announced:
            announced = piece.announces
        elif piece.announces or (announced and piece.tokens and Gap.AND in gap):
            return None
        elif stated and not classes:
            gap.add(Gap.COMMA)
        else:
            _append(symbols, piece, classes, frozenset(gap), subject)
            gap = set()
            if announced and symbols[-1].is_cards:
                symbols[-1], announced = replace(symbols[-1], announced=announced), 0
    if Gap.ONLY in gap and symbols and symbols[-1].is_cards:
        symbols[-1] = replace(symbols[-1], gap=symbols[-1].gap | {Gap.ONLY})
    return None if announced else Symbols(tuple(symbols), tuple(conditions), names_a_meld)


def _append(symbols: list[Symbol], piece: Piece, classes: frozenset[str], gap: frozenset[Gap], subject: str) -> None:
    """Add a cue or some cards to the symbols. Cards join the last symbol if they go on from it."""
    if piece.tokens == (Connective.OF,):
        classes = frozenset({"OF"})
    if classes:
        symbols.append(Symbol(classes, (piece,), gap, subject))
    elif symbols and symbols[-1].is_cards and (not gap or _is_a_sequel(symbols[-1].pieces[-1], piece, gap)):
        symbols[-1] = replace(symbols[-1], pieces=(*symbols[-1].pieces, piece))
    else:
        symbols.append(Symbol(frozenset({CARDS}), (piece,), gap, subject))


def _gap_of(piece: Piece) -> Gap | None:
    if piece.text == ",":
        return Gap.COMMA
    first = piece.tokens[0] if piece.tokens else None
    if isinstance(first, Connective):
        return _GAP_OF_CONNECTIVE.get(first)
    return next((gap for name, gap in _GAP_OF_CLASS.items() if name in piece.classes), None)


def _is_a_sequel(last: Piece, piece: Piece, gap: frozenset[Gap]) -> bool:
    """Whether the piece finishes the cards before it, as a suit does."""
    if gap & {Gap.STOP, Gap.NEXT_GROUP}:
        return False
    unfinished = last.tokens[-1] in (Connective.AS, Connective.INCLUDING)
    return unfinished or piece.tokens[0] in _SEQUELS or _starts_with_a_suit([piece])


def _is_preposition(piece: Piece) -> bool:
    return piece.tokens == (Connective.OF,) or "OF" in piece.classes or ("TO" in piece.classes and piece.text == "a")


def _starts_with_a_suit(pieces: Sequence[Piece]) -> bool:
    return any(isinstance(token, Suit) for piece in pieces[:1] for token in piece.tokens[:1])


def _introduces_cards(following: Sequence[Said]) -> bool:
    """Whether cards come straight after a word for a meld: "the run 5 6 7", "a run of 5 6 7"."""
    for said in following:
        piece = said.piece
        if _gap_of(piece) is Gap.COLON:
            continue
        if said.names_a_player or not (piece.tokens or "OF" in piece.classes) or _gap_of(piece):
            return False
        if piece.tokens and piece.tokens != (Connective.OF,):
            return True
    return False


def _ends_here(following: Sequence[Said]) -> bool:
    return not any(said.padded or _gap_of(said.piece) not in (Gap.COMMA, Gap.AND, Gap.STOP) for said in following)
