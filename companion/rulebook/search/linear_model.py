"""A small linear model of which words, and which two words together, tell one rule from the rules that resemble it.

The ranking measures likeness, so it cannot learn that "joker" with "worth" speaks against a rule that uses both words
apart. This is softmax regression, trained in one pass as the index is built.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from math import exp
from random import Random

from companion.rulebook.search.phrasings import Topic
from companion.rulebook.search.ranking import Sentence
from companion.rulebook.search.vocabulary import Word, kind_of

LEARNING_RATE = 5.0
#: A wrong topic that is thought less likely than this is not corrected, which keeps the model sparse and quick.
WORTH_CORRECTING = 0.04


class LinearModel:
    def __init__(self, phrasings: Iterable[Sentence], weak: set[str]) -> None:
        self._weak = weak
        examples = [(topic, features) for topic, words in phrasings if (features := self._features(words))]
        self._topics = sorted({topic for topic, _ in examples})
        self._weights: dict[str, dict[int, float]] = defaultdict(dict)
        numbers = {topic: number for number, topic in enumerate(self._topics)}
        # Phrasings come rule by rule, and the model would remember the last rules best.
        Random(1).shuffle(examples)
        for topic, features in examples:
            self._learn(numbers[topic], [self._weights[feature] for feature in features])

    def _features(self, words: Sequence[Word]) -> list[str]:
        """Sorted, so that sums round the same way in every run."""
        meanings = {word.meaning for word in words}
        kinds = set(map(kind_of, meanings))
        return sorted({*meanings, *kinds, *map(" ".join, combinations(sorted(kinds - self._weak), 2))})

    def _sums(self, rows: Iterable[dict[int, float]]) -> list[float]:
        sums = [0.0] * len(self._topics)
        for row in rows:
            for number, weight in row.items():
                sums[number] += weight
        return sums

    def _learn(self, right: int, rows: Sequence[dict[int, float]]) -> None:
        scale = len(rows) ** -0.5
        odds = [exp(each * scale) for each in self._sums(rows)]
        total = sum(odds)
        step, least = LEARNING_RATE * scale, WORTH_CORRECTING * total
        changes = {number: -step * each / total for number, each in enumerate(odds) if each > least}
        changes[right] = step * (1 - odds[right] / total)
        for row in rows:
            for number, change in changes.items():
                row[number] = row.get(number, 0) + change

    def towards(self, words: Sequence[Word]) -> dict[Topic, float]:
        """Each topic's log-odds, give or take a constant."""
        features = self._features(words)
        sums = self._sums(self._weights[feature] for feature in features if feature in self._weights)
        return {topic: each / max(1, len(features)) ** 0.5 for topic, each in zip(self._topics, sums, strict=True)}
