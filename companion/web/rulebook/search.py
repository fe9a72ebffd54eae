"""Finds the rules that answer a question, in whichever language it is asked."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from math import log

from companion.rules.games import GAMES
from companion.web.rulebook.book import Rule, Text, rules_of
from companion.web.rulebook.words import WEAK, Vocabulary, words_of

MOST_HITS = 5
#: What a word counts for in a rule's text, against 1 in its title or in a question that it lists.
IN_TEXT = 0.45
#: What a word such as "how" or "cards" counts for.
WEAK_WORD = 0.4
#: How much the game being read, or named in the question, is preferred.
THIS_GAME = 1.4
#: Hits that score less than this share of the best are noise.
NEAR_BEST = 0.45

_BY_NUMBER = re.compile(r"\s*(?:rule|regola)\s*([0-9]{1,3})\s*", re.IGNORECASE)
# A bare "scopa" is also the sweep, and a bare "scala" the run.
_GAME_NAMES = {
    "scala40": re.compile(r"\bscala\s*(?:40|quaranta)\b", re.IGNORECASE),
    "scopa": re.compile(r"\b(?:in|at|nella|della|a)\s+scopa\b", re.IGNORECASE),
}

Meanings = Mapping[str, float]


@dataclass(frozen=True)
class Hit:
    game: str
    rule: Rule


@dataclass(frozen=True)
class _Entry:
    hit: Hit
    weights: Mapping[str, float]
    #: The words of its title, and of each question that it lists.
    phrases: Sequence[frozenset[str]]


def _headings(rule: Rule) -> Iterator[tuple[str, str]]:
    yield from rule.title.root.items()
    yield from ((language, each) for language, asked in rule.asked.root.items() for each in asked.split(","))


def _body(rule: Rule) -> Iterator[tuple[str, str]]:
    texts: list[Text | None] = [rule.text, rule.forgotten, *(way.text for way in rule.ways)]
    return ((language, re.sub(r"{\w+}", "", words)) for text in texts if text for language, words in text.root.items())


class _Index:
    def __init__(self) -> None:
        self.entries: list[_Entry] = []
        seen: list[tuple[str, str]] = []
        for hit in (Hit(game, rule) for game in GAMES for rule in rules_of(game).values()):
            headings, body = list(_headings(hit.rule)), list(_body(hit.rule))
            phrases = [frozenset(words_of(text)) for _, text in headings]
            weights = {word: IN_TEXT for _, text in body for word in words_of(text)}
            weights |= {word: 1 for phrase in phrases for word in phrase}
            self.entries.append(_Entry(hit, weights, [phrase for phrase in phrases if phrase]))
            seen += [(word, language) for language, text in headings + body for word in words_of(text)]
        self.vocabulary = Vocabulary(seen)
        rules_with = Counter(word for entry in self.entries for word in entry.weights)
        self.rarity = {word: self._rarity(word, count) for word, count in rules_with.items()}

    def _rarity(self, word: str, rules: int) -> float:
        return log(1 + len(self.entries) / rules) * (WEAK_WORD if word in WEAK else 1)

    def weight(self, word: str, meanings: Meanings) -> float:
        """A typed word tells more, the fewer rules it could lead to."""
        count = sum(not meanings.keys().isdisjoint(entry.weights) for entry in self.entries)
        return self._rarity(word, count) if count else 0

    def score(self, entry: _Entry, asked: Sequence[tuple[Meanings, float]]) -> float:
        """How much of the question the rule mentions, plus how close the question is to one of its phrases."""
        whole = sum(weight for _, weight in asked)
        mentioned = sum(
            weight * max((sure * entry.weights.get(word, 0) for word, sure in meanings.items()), default=0)
            for meanings, weight in asked
        )
        if not mentioned:
            return 0
        return mentioned / whole + max(self._likeness(phrase, asked, whole) for phrase in entry.phrases)

    def _likeness(self, phrase: frozenset[str], asked: Sequence[tuple[Meanings, float]], whole: float) -> float:
        shared = sum(weight * max(meanings.get(word, 0) for word in phrase) for meanings, weight in asked)
        unasked = sum(self.rarity[word] for word in phrase if not any(word in meanings for meanings, _ in asked))
        return shared / (whole + unasked / 2)


@cache
def _index() -> _Index:
    return _Index()


def search(question: str, game: str | None = None) -> list[Hit]:
    """The best rules of both games, best first. `game` is the one being read, if any."""
    index = _index()
    named = next((name for name, pattern in _GAME_NAMES.items() if pattern.search(question)), None)
    if named:
        game, question = named, _GAME_NAMES[named].sub(" ", question)
    words = list(dict.fromkeys(words_of(question)))
    if named and not words:
        return [Hit(named, next(iter(rules_of(named).values())))]
    if numbered := _BY_NUMBER.fullmatch(question):
        hits = [entry.hit for entry in index.entries if entry.hit.rule.number == int(numbered[1])]
        return [hit for hit in hits if game in (None, hit.game)]
    meanings = [index.vocabulary.meanings(word, unfinished=word == words[-1]) for word in words]
    asked = [(each, index.weight(word, each)) for word, each in zip(words, meanings, strict=True)]
    scored = [
        (index.score(entry, asked) * (THIS_GAME if entry.hit.game == game else 1), entry.hit) for entry in index.entries
    ]
    scored.sort(key=lambda pair: -pair[0])
    return [hit for score, hit in scored[:MOST_HITS] if score and score >= NEAR_BEST * scored[0][0]]
