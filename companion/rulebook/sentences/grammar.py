"""Finds every way in which a game's grammar parses a sentence.

`sentences.toml`, here and in each game's folder, sorts words and phrases into classes. `sentences.lark`, in the same
folders, says how classes make clauses, in whichever language. Its rules named `ask_NAME` pick a question, its rules
named `role_NAME` give cards their part in that question, and classes named `IF_NAME` are conditions.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from itertools import islice, pairwise
from pathlib import Path

from companion.rulebook.folders import folder_of, read_toml
from companion.rulebook.sentences.parse import Parse
from companion.rulebook.sentences.parser import ParseLabel, SymbolParser, TooManyParses
from companion.rulebook.sentences.symbols import SEPARATORS, Symbol, comma_ends_a_row, cuts_a_list, symbols_of
from companion.rulebook.typed.card_words import PLURALS, known_words
from companion.rulebook.typed.cards import Group, Groups, read_pieces
from companion.rulebook.typed.pieces import cut_up
from companion.rulebook.typed.spelling import words_of
from companion.rulebook.typed.tokens import Piece

# A sentence past either limit is not parsed, which bounds the work for one keystroke.
#: The most ways to cut a sentence into pieces. Each word that may or may not be a card doubles the ways.
MOST_CUTS = 8
#: The most symbols in a sentence with one cut. Parsing takes cubic time, and several cuts share this allowance.
MOST_SYMBOLS = 40
#: A sentence may borrow a word from another language ("is it a tris"), but not a short one such as "a".
SHORTEST_LOANWORD = 4
#: How many phrases have their classes remembered. A sentence is read again at every key, with one more letter.
PHRASES_REMEMBERED = 4096


@dataclass(frozen=True)
class Sentence:
    """A sentence whose words have been sorted into one grammar's classes."""

    #: Each way to cut the sentence into pieces. There are none if it is too long, or speaks of cards it does not name.
    cuts: Sequence[Sequence[Piece]]
    #: The words that the grammar does not know. A parse leaves those words out, and so must not be ruled on.
    unknown: tuple[str, ...]
    #: Whether the text has any of the grammar's words, other than the "and" or "of" that a list of cards may have.
    in_words: bool
    #: Whether the sentence speaks both of the asker and of another player.
    two_players: bool


class Grammar:
    """One game's classes of words and its rules for making clauses of them."""

    def __init__(self, game: str) -> None:
        folders = (Path(__file__).parent, folder_of(game))
        files = [read_toml(folder / "sentences.toml") for folder in folders]
        self._players = [re.compile(rf"\b(?:{pattern})\b") for pattern in files[0].pop("players").values()]
        hints = [file.pop("hints", {}) for file in files]
        self._besides, self._unnamed_cards = _hint(hints, "besides"), _hint(hints, "unnamed")
        self._patterns = _class_patterns(files)
        self._classes_in = lru_cache(PHRASES_REMEMBERED)(self._matching_classes)
        rules = "".join((folder / "sentences.lark").read_text("utf-8") for folder in folders)
        self._parser = SymbolParser(rules, {"CARDS", "JOKER", *SEPARATORS, *(name for file in files for name in file)})

    def read(self, text: str, page_language: str) -> Sentence:
        """Classify the words of a sentence in any language, which is quick beside parsing them.

        `page_language` says what single letters mean, and settles a tie between languages.
        """
        words = words_of(text)
        classify = partial(self._classify, self._likeliest_languages(words, page_language))
        cuts = list(islice(cut_up(words, page_language, classify), MOST_CUTS + 1))
        plain = " ".join(words).lower()
        return Sentence(
            cuts=[] if _too_long(cuts) or self._unnamed_cards.search(plain) else cuts,
            unknown=tuple(dict.fromkeys(piece.text for piece in cuts[0] if not piece.tokens and not piece.classes)),
            in_words=any(piece.classes - SEPARATORS and piece.text.lower() not in known_words() for piece in cuts[0]),
            two_players=all(player.search(plain) for player in self._players),
        )

    def parse(self, sentence: Sentence) -> list[Parse]:
        """Every parse of every cut of the sentence, or none if there are too many."""
        try:
            return [parse for pieces in sentence.cuts for parse in self._parses(pieces, sentence.two_players)]
        except TooManyParses:
            return []

    def sense_of(self, word: str) -> object:
        """The card word or the classes that a word stands for, or something false if the word is unknown.

        Padding counts as unknown, so that a mistyped word is never mended into one that is then ignored.
        """
        classes = frozenset().union(*(self._matching_classes(language, word) for language in self._patterns))
        return known_words().get(word) or PLURALS.get(word) or classes - {"PAD", "ARTICLE"}

    def _matching_classes(self, language: str, phrase: str) -> frozenset[str]:
        return frozenset(name for name, pattern in self._patterns[language].items() if pattern.fullmatch(phrase))

    def _likeliest_languages(self, words: Sequence[str], page_language: str) -> list[str]:
        """Every language, starting with the one that knows most of these words."""

        def words_known(language: str) -> int:
            return sum(bool(self._classes_in(language, word.lower())) for word in words if len(word) > 1)

        return sorted(self._patterns, key=lambda language: (-words_known(language), language != page_language))

    def _classify(self, languages: Sequence[str], phrase: str) -> frozenset[str]:
        """The phrase's classes in the first of the languages that knows the phrase."""
        tried = languages if len(phrase) >= SHORTEST_LOANWORD else languages[:1]
        return next(filter(None, (self._classes_in(language, phrase) for language in tried)), frozenset())

    def _parses(self, pieces: Sequence[Piece], two_players: bool) -> Iterator[Parse]:
        """Every parse of one way to cut the sentence into pieces."""
        symbols = symbols_of(pieces)
        for labels in self._parser.parse(symbols) if symbols else ():
            spans = sorted((label for label in labels if label.name.startswith("role_")), key=lambda each: each.start)
            roles = _cards_by_role(symbols, spans)
            if roles is None:
                continue
            repeated = (name for name, count in Counter(span.name for span in spans).items() if count > 1)
            yield Parse(
                asks=_named("ask_", (label.name for label in labels)),
                roles=roles,
                conditions=_named("IF_", (label.name for label in labels)),
                typed=read_pieces(piece for piece in pieces if piece.tokens),
                lists_cut=sum(cuts_a_list(symbols, span.start, span.end) for span in spans),
                cut_off=_named("role_", _cut_off(symbols, spans)),
                repeated_roles=_named("role_", repeated),
                two_players=two_players,
                padded=any("PAD" in piece.classes for piece in pieces),
                besides=bool(self._besides.search(" ".join(piece.text for piece in pieces).lower())),
            )


@cache
def grammar_of(game: str) -> Grammar:
    return Grammar(game)


def _hint(hints: Sequence[Mapping[str, str]], name: str) -> re.Pattern[str]:
    """One pattern for all the lines that the files give under this name in `[hints]`."""
    lines = (line for each in hints for line in each.get(name, "").splitlines())
    return re.compile(rf"\b(?:{'|'.join(lines)})\b")


def _class_patterns(files: Sequence[Mapping[str, Mapping[str, str]]]) -> dict[str, dict[str, re.Pattern[str]]]:
    """The pattern of each class, by language and then by name. A game's file may add to a shared class."""
    phrases: dict[str, dict[str, list[str]]] = {}
    for file in files:
        for name, languages in file.items():
            for language, lines in languages.items():
                phrases.setdefault(language, {}).setdefault(name, []).extend(lines.strip().splitlines())
    return {
        language: {name: re.compile("|".join(lines)) for name, lines in classes.items()}
        for language, classes in phrases.items()
    }


def _too_long(cuts: Sequence[Sequence[Piece]]) -> bool:
    return len(cuts) > MOST_CUTS or sum(len(symbols_of(pieces)) ** 3 for pieces in cuts) > MOST_SYMBOLS**3


def _named(prefix: str, names: Iterable[str]) -> frozenset[str]:
    """The names that have this prefix, without the prefix and in small letters."""
    return frozenset(name.removeprefix(prefix).lower() for name in names if name.startswith(prefix))


def _cards_by_role(symbols: Sequence[Symbol], spans: Sequence[ParseLabel]) -> Groups | None:
    """Read the cards that each role spans. Returns None if any role spans something that is not cards."""
    roles: dict[str, tuple[Group, ...]] = {}
    for span in spans:
        cards = read_pieces(piece for symbol in symbols[span.start : span.end] for piece in symbol.pieces)
        if cards.unread or not cards.groups:
            return None
        role = span.name.removeprefix("role_")
        roles[role] = roles.get(role, ()) + cards.groups
    return roles


def _cut_off(symbols: Sequence[Symbol], spans: Sequence[ParseLabel]) -> Iterator[str]:
    """The roles whose cards come straight after another role's, and may as well be the end of that role's list."""
    for (_, start, end), following in pairwise(spans):
        adjacent = following.start <= end + 1
        if adjacent and cuts_a_list(symbols, start, end) and not comma_ends_a_row(symbols, start, end):
            yield following.name
