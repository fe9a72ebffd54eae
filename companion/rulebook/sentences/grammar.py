"""Finds every way in which one game's words and roles parse a sentence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import accumulate, islice, pairwise, takewhile
from pathlib import Path

from companion.rulebook.folders import folder_of, read_toml
from companion.rulebook.sentences.parse import CardList, Parse
from companion.rulebook.sentences.roles import TOPIC, Casting, Roles
from companion.rulebook.sentences.symbols import Gap, Said, Symbol, Symbols, symbols_of
from companion.rulebook.sentences.vocabulary import PADDING, Vocabulary
from companion.rulebook.typed.card_words import Connective, known_words
from companion.rulebook.typed.cards import read_pieces
from companion.rulebook.typed.pieces import cut_up
from companion.rulebook.typed.spelling import words_of
from companion.rulebook.typed.tokens import Piece
from companion.rules.cards import Suit

# A sentence past either limit gets no verdict, which bounds the work for one keystroke.
#: The most ways to read a sentence's words. Each word that may or may not be a card doubles the ways.
MOST_WORDINGS = 48
#: The most ways to give roles to the cards that are tried, over all those readings.
MOST_CASTINGS = 2000

_SIGNS = frozenset({"AND", "STOP", "COLON", "OF"})


@dataclass(frozen=True)
class Sentence:
    """A sentence whose words have been sorted into one game's classes."""

    #: Each way to read the words. There are none if there are too many, or if it speaks of cards it does not name.
    wordings: Sequence[Sequence[Said]]
    #: The words that the game does not know. A parse leaves those words out, and so must not be ruled on.
    unknown: tuple[str, ...]
    #: Whether the text has any of the game's words, other than the "and" or "of" that a list of cards may have.
    in_words: bool
    padded: bool
    hints: frozenset[str]


class Grammar:
    """One game's classes of words, and its patterns for the roles of cards."""

    def __init__(self, game: str) -> None:
        files = [read_toml(folder / "sentences.toml") for folder in (Path(__file__).parent, folder_of(game))]
        self.vocabulary = Vocabulary(files)
        patterns: dict[str, list[str]] = {}
        for role, texts in (each for file in files for each in file["roles"].items()):
            patterns.setdefault(role, []).extend(texts)
        self._roles = Roles(patterns)
        #: Each pattern under `[hints]`, which is looked for anywhere in a text.
        self.hints = {
            name: re.compile(rf"\b(?:{'|'.join(lines)})\b")
            for name in files[0]["hints"]
            for lines in [[line for file in files for line in file.get("hints", {}).get(name, "").splitlines()]]
        }

    def read(self, text: str, page_language: str) -> Sentence:
        """Classify the words of a sentence in any language. `page_language` says what single letters mean."""
        words = words_of(text)
        languages = self.vocabulary.likeliest_languages(words, page_language)
        cut = partial(cut_up, language=page_language, classify=partial(self.vocabulary.classify, languages))

        def wordings(places: Sequence[int]) -> list[list[tuple[int, Piece]]]:
            """Each way to cut up the words at these places, with the place of each piece's last word."""
            cuts = islice(cut([words[at] for at in places], italian=languages[0] == "it"), MOST_WORDINGS + 1)
            ends = ((accumulate(piece.word_count for piece in pieces), pieces) for pieces in cuts)
            return [[(places[end - 1], piece) for end, piece in zip(*each, strict=True)] for each in ends]

        as_typed = wordings(range(len(words)))
        padding = [(end, piece) for end, piece in as_typed[0] if _is_padding(piece)]
        skipped = {at for end, piece in padding for at in range(end + 1 - piece.word_count, end + 1)}
        # Padding may interrupt a phrase or a count, as in "tre ehm re", so the words are also read without it.
        unpadded = wordings([at for at in range(len(words)) if at not in skipped]) if skipped else []
        unpadded = [sorted([*each, *padding], key=lambda placed: placed[0]) for each in unpadded if _is_all_read(each)]
        hints = frozenset(name for name, pattern in self.hints.items() if pattern.search(" ".join(words).lower()))
        unreadable = max(len(as_typed), len(unpadded)) > MOST_WORDINGS or "unclear" in hints
        return Sentence(
            wordings=[] if unreadable else list(dict.fromkeys(map(self._in_context, [*as_typed, *unpadded]))),
            unknown=tuple(dict.fromkeys(word for each in as_typed for word in _unknown(each))),
            in_words=any(each.classes - _SIGNS and each.text.lower() not in known_words() for _, each in as_typed[0]),
            padded=bool(padding),
            hints=hints,
        )

    def parse(self, sentence: Sentence) -> list[Parse]:
        """Every parse of every reading of the sentence's words, or none if there are too many to try."""
        parses: list[Parse] = []
        tries = MOST_CASTINGS
        for number, wording in enumerate(sentence.wordings):
            symbols = symbols_of(wording)
            if symbols is None:
                continue
            castings = list(islice(self._roles.castings(symbols.symbols), tries + 1))
            tries -= len(castings)
            if tries < 0:
                return []
            parses += _parses(sentence, number, symbols, [each for each in castings if each])
        return parses

    def _in_context(self, wording: Sequence[tuple[int, Piece]]) -> tuple[Said, ...]:
        """The pieces other than padding and unknown words, each with the player that the sentence is speaking of."""
        found, subject, padded, names_a_player = [], "", False, False
        for _end, piece in wording:
            text = "" if piece.tokens else piece.text.lower()
            player = next((name for name in ("asker", "other") if self.hints[name].search(text)), "")
            player = "other" if "PLAYER" in piece.classes else player
            subject = player or ("asker" if self.hints["askers_own"].search(text) else subject)
            names_a_player |= bool(player)
            if _is_padding(piece) or not piece.is_known:
                padded = True
            else:
                found.append(Said(piece, subject, padded, names_a_player))
                padded = names_a_player = False
        return tuple(found)


@cache
def grammar_of(game: str) -> Grammar:
    return Grammar(game)


def _is_padding(piece: Piece) -> bool:
    return bool(piece.classes & PADDING)


def _is_all_read(wording: Sequence[tuple[int, Piece]]) -> bool:
    return not _unknown(wording) and not any(_is_padding(piece) for _end, piece in wording)


def _unknown(wording: Sequence[tuple[int, Piece]]) -> list[str]:
    return [piece.text for _end, piece in wording if not piece.is_known]


def _parses(sentence: Sentence, number: int, read: Symbols, castings: Sequence[Casting]) -> Iterator[Parse]:
    """The parse for each casting of one reading of the words, unless one of its lists cannot be read as cards."""
    symbols, pieces = read.symbols, [said.piece for said in sentence.wordings[number]]
    card_list = cache(partial(_card_list, symbols))
    typed = read_pieces(piece for piece in pieces if piece.tokens)
    cues = {"MELD": ""} if read.names_a_meld else {}
    cues |= {name: symbol.subject for symbol in symbols if not symbol.is_cards for name in symbol.classes}
    for casting in castings:
        lists = [card_list(each.start, each.end) for each in casting.lists]
        if not lists or not all(each.cards and not each.typed.unread for each in lists):
            continue
        told = (sum(symbol.announced for symbol in symbols[each.start : each.end]) for each in casting.lists)
        if any(count not in (0, len(each.cards)) for count, each in zip(told, lists, strict=True)):
            continue
        used = frozenset().union(*(each.cues for each in casting.lists))
        loose = (symbol.classes for at, symbol in enumerate(symbols) if at not in used and not symbol.is_cards)
        yield Parse(
            lists=tuple(replace(each, role=placed.role) for each, placed in zip(lists, casting.lists, strict=True)),
            cues=cues,
            loose=frozenset().union(*loose),
            conditions=dict(read.conditions),
            typed=typed,
            wording=number,
            strain=casting.strain,
            far_fetched=any(piece.far_fetched for piece in pieces),
            padded=sentence.padded,
            hints=sentence.hints,
        )


def _card_list(symbols: Sequence[Symbol], start: int, end: int) -> CardList:
    """Read the cards of `symbols[start:end]` as one list."""
    pieces = list(symbols[start].pieces)
    for symbol in symbols[start + 1 : end]:
        # An article alone makes no pause, as in "the 5 the 6 the 7".
        if Gap.NEXT_GROUP in symbol.gap:
            pieces.append(Piece("+", (Connective.NEXT_GROUP,)))
        elif symbol.gap & {Gap.AND, Gap.COMMA}:
            pieces.append(Piece(",", (Connective.AND,)))
        pieces += symbol.pieces
    only = any(Gap.ONLY in symbol.gap for symbol in symbols[max(start - 1, 0) : end + 1])
    cues = takewhile(lambda symbol: not symbol.is_cards, reversed(symbols[:start]))
    after = frozenset(name for symbol in cues for name in symbol.classes)
    has_a_stray = any(
        symbol.gap <= {Gap.PADDING, Gap.PLAYER}
        and isinstance(last.pieces[-1].tokens[-1], Suit)
        and not any(isinstance(token, Suit) for piece in symbol.pieces for token in piece.tokens)
        for last, symbol in pairwise(symbols[start:end])
    )
    of_two_players = len({symbol.subject for symbol in symbols[start:end]} - {""}) > 1
    return CardList(TOPIC, read_pieces(pieces), symbols[start].subject, only, after, has_a_stray, of_two_players)
