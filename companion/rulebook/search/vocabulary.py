"""Reads a question as the book's words: through their other forms, synonyms, typos and a last word not yet finished."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from math import log
from pathlib import Path
from typing import Any, Literal, NamedTuple

from companion.rulebook.accents import unaccented
from companion.rulebook.folders import folder_of, games_with_a_book, read_toml

#: How sure the reading of a mistyped or unfinished word is.
GUESSED = 0.8
#: Any shorter word is one slip away from too many others.
SHORTEST_TYPO = 4
#: A longer word is nobody's typo, and would be slow to compare.
LONGEST_WORD = 24
#: An article or a preposition points to its language as much as a word that the book uses some twenty times.
SMALL_WORD = 3

_RANKS = frozenset([*map(str, range(2, 11)), "jack", "knight", "queen", "king"])
#: After a number, this makes it the number of players.
_PLAYING = "#playing"


class Word(NamedTuple):
    form: str
    #: Shared by all its forms and synonyms.
    meaning: str
    sure: float = 1


class Variant(NamedTuple):
    game: str
    rule_id: str
    #: The rules of its game that it answers for.
    replaces: Sequence[str]


@cache
def _shared() -> dict[str, Any]:
    return read_toml(Path(__file__).with_name("search.toml"))


@cache
def languages() -> dict[str, Any]:
    return {language: table for language, table in _shared().items() if isinstance(table, dict)}


@cache
def _games() -> dict[str, dict[str, Any]]:
    return {game: read_toml(folder_of(game) / "search.toml") for game in games_with_a_book()}


@cache
def meanings(kind: Literal["card_talk", "off_topic"]) -> frozenset[str]:
    return frozenset(word for source in (_shared(), *_games().values()) for word in source.get(kind, "").split())


def _tables(language: str) -> list[dict[str, Any]]:
    """The language's own table, then each game's table for it."""
    return [source.get(language, {}) for source in (languages(), *_games().values())]


@cache
def _listed(kind: str, language: str) -> frozenset[str]:
    return frozenset(word for table in _tables(language) for word in table.get(kind, "").split())


@lru_cache(maxsize=4096)
def kind_of(meaning: str) -> str:
    """Whether a 7 takes a 4 and a 3 is the same question as whether a king takes a 6 and a 4."""
    if meaning in _RANKS:
        return "#"
    if meaning.endswith(_PLAYING):
        return _PLAYING
    # Totals of one size, such as 37 and 38 or 101 and 201, are asked about for the same reason.
    if re.fullmatch("[3-9][1-9]", meaning):
        return "#thirties" if meaning[0] == "3" else "#tens"
    return "#hundreds" if re.fullmatch("[1-9][0-9]1", meaning) else meaning


def spelt(text: str) -> list[str]:
    plain = text if text.isascii() else unaccented(text)
    return re.findall(r"[^\W\d_]+|[0-9]+", plain.casefold())


def _numbers(language: str) -> dict[str, str]:
    return {word: str(number) for number, word in enumerate(languages()[language]["numbers"].split(), 2)}


@cache
def _idioms(language: str) -> tuple[dict[str, str], re.Pattern[str]]:
    """What is written in place of each idiom and number, and a pattern that finds them, the longest first."""
    groups = [group for table in _tables(language) for group in table.get("idioms", {}).items()]
    idioms = {idiom: plain for plain, written in groups for idiom in written.split(", ")}
    idioms |= _numbers(language)
    return idioms, re.compile(rf"\b(?:{'|'.join(sorted(idioms, key=len, reverse=True))})\b")


def names_a_game_with_no_book(words: Sequence[str], language: str) -> bool:
    """Each language has its own list: "uno" is a game only in English."""
    asked_about = re.sub(languages()[language]["compared"], " ", " ".join(words)).split()
    return not _listed("other_games", language).isdisjoint(asked_about)


def game_spoken_of(words: Sequence[Word]) -> str | None:
    """The one game whose own words these use, if there is just one."""
    used = {word.meaning for word in words}
    games = [game for game, tables in _games().items() if not used.isdisjoint(tables["card_talk"].split())]
    return games[0] if len(games) == 1 else None


def without_variant(words: Sequence[str]) -> tuple[Variant | None, Sequence[str]]:
    """The variant that these words name, if any, and the rest of them."""
    for game, tables in _games().items():
        for rule_id, variant in tables.get("variants", {}).items():
            rest, times = re.subn(variant["name"], " ", " ".join(words))
            if times:
                return Variant(game, rule_id, variant["replaces"]), rest.split()
    return None, words


def without_game(words: Sequence[str], language: str) -> tuple[str | None, list[str]]:
    """The game that these words name, if any, and the rest in plain words, without those that never matter."""
    named, text = None, " ".join(words)
    for game, tables in _games().items():
        if pattern := tables.get(language, {}).get("name"):
            text, times = re.subn(pattern, " ", text)
            named = game if times else named
    idioms, pattern = _idioms(language)
    text = pattern.sub(lambda found: idioms[found[0]], " ".join(text.split()))
    table = languages()[language]
    text = re.sub(table["table_size"], lambda size: f"{table['players']} {size[size.lastindex or 0]}{_PLAYING}", text)
    ignored = _listed("ignored", language)
    return named, [word for word in text.split() if word not in ignored]


def _stems(words: Iterable[str], language: str) -> list[str]:
    import snowballstemmer  # Slow to load, and only a search needs it.

    # A stemmer keeps state, so threads cannot share one.
    stems: list[str] = snowballstemmer.stemmer(languages()[language]["stemmer"]).stemWords(words)
    # Snowball leaves short Italian words whole, which would part asso from assi.
    return [stem[:-1] if language == "it" and len(stem) > 3 and stem[-1] in "aeio" else stem for stem in stems]


def _one_letter_less(word: str) -> set[str]:
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}


class Vocabulary:
    """The words of one language."""

    def __init__(self, language: str, uses: Counter[str]) -> None:
        self.language, self.uses = language, uses
        groups = [group for table in _tables(language) for group in table.get("synonyms", {}).items()]
        named = {word: name for name, words in groups for word in words.split()}
        # Where two meanings share a stem, the one listed last takes the forms that neither lists.
        self._synonyms = dict(zip(_stems(named, language), named.values(), strict=True))
        # A mistyped number was not replaced by its digits.
        named |= _numbers(language)
        forms = sorted({*uses, *named})
        stems = _stems(forms, language)
        self._stems = {stem: self._synonyms.get(stem, stem) for stem in stems}
        self.known = {
            form: Word(form, named.get(form) or self._stems[stem]) for form, stem in zip(forms, stems, strict=True)
        }
        self.weak = {self.known[form].meaning for form in _listed("weak", language) if form in self.known}
        self._slips: dict[str, list[str]] | None = None

    def fit(self, forms: Sequence[str]) -> float:
        """How much these words look like this language."""
        ignored = _listed("ignored", self.language)
        return sum(SMALL_WORD if form in ignored else log(1 + self.uses[form]) for form in forms)

    def other_form(self, form: str) -> Word | None:
        meaning = self._stems.get(_stems([form], self.language)[0])
        return Word(form, meaning) if meaning else None

    def completed(self, form: str) -> Word | None:
        return self._commonest([known for known in self.known if known.startswith(form)])

    def corrected(self, form: str) -> Word | None:
        return self._commonest(sorted(self._one_slip_from(form)))

    def _commonest(self, forms: Sequence[str]) -> Word | None:
        return self.known[max(forms, key=self.uses.__getitem__)]._replace(sure=GUESSED) if forms else None

    def _one_slip_from(self, form: str) -> Iterator[str]:
        if len(form) < SHORTEST_TYPO:
            return
        if self._slips is None:
            slips = defaultdict(list)
            for known in self.known:
                for shorter in _one_letter_less(known):
                    slips[shorter].append(known)
            self._slips = slips
        # Two words that are one slip apart become the same once each loses a letter, or one of them does.
        for shorter in _one_letter_less(form):
            yield from (known for known in self._slips.get(shorter, ()) if _is_a_slip(form, known))


def _is_a_slip(typed: str, known: str) -> bool:
    """A letter added, dropped or changed, or two swapped. People rarely miss the first."""
    changed = sum(one != other for one, other in zip(typed, known, strict=False))
    return typed[0] == known[0] and (len(typed) != len(known) or changed == 1 or sorted(typed) == sorted(known))


def read(form: str, vocabularies: Sequence[Vocabulary], *, unfinished: bool) -> Word:
    """The question's own language comes first. A word that none of them has stands for itself."""
    if form[0].isdigit() or len(form) > LONGEST_WORD:
        return Word(form, form)
    return next(filter(None, _readings(form, vocabularies, unfinished)), Word(form, form))


def _readings(form: str, vocabularies: Sequence[Vocabulary], unfinished: bool) -> Iterator[Word | None]:
    """The surest first."""
    for each in vocabularies:
        yield each.known.get(form)
        yield each.other_form(form)
        yield each.completed(form) if unfinished else None
    for each in vocabularies:
        yield each.corrected(form)
