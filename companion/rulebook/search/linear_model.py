"""A small linear model of which words, and which two words together, tell one rule from the rules that resemble it.

`Ranking` measures likeness, so it cannot learn that "joker" with "worth" speaks against a rule that uses both words
apart. This model is softmax regression, trained in one pass as the index is built.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from math import exp
from random import Random

from companion.rulebook.search.phrasings import Topic
from companion.rulebook.search.ranking import Sample
from companion.rulebook.search.vocabulary import Word, kind_of

#: The size of a step of gradient descent. It is large because each phrasing is seen only once.
LEARNING_RATE = 5.0
#: A wrong topic that gets a lower probability than this is not corrected, which keeps the model sparse and quick.
WORTH_CORRECTING = 0.04

#: One feature's weight for each topic, by the topic's place in the sorted list. A missing weight is zero.
Weights = dict[int, float]


class LinearModel:
    def __init__(self, phrasings: Iterable[Sample], weak: set[str]) -> None:
        self._weak = weak
        examples = [(topic, features) for topic, words in phrasings if (features := self._features(words))]
        self._topics = sorted({topic for topic, _ in examples})
        self._weights: dict[str, Weights] = defaultdict(dict)
        places = {topic: place for place, topic in enumerate(self._topics)}
        # Phrasings come rule by rule, and in that order the model would remember the last rules best.
        Random(1).shuffle(examples)
        for topic, features in examples:
            self._learn(places[topic], [self._weights[feature] for feature in features])

    def log_odds(self, words: Sequence[Word]) -> dict[Topic, float]:
        """How likely each topic is for these words, as log-odds up to a constant that all the topics share."""
        features = self._features(words)
        sums = self._sums(self._weights[feature] for feature in features if feature in self._weights)
        return {topic: each / max(1, len(features)) ** 0.5 for topic, each in zip(self._topics, sums, strict=True)}

    def _features(self, words: Sequence[Word]) -> list[str]:
        """The words' meanings and kinds, and every pair of kinds that are not weak."""
        meanings = {word.meaning for word in words}
        kinds = set(map(kind_of, meanings))
        # Sorted, so that sums round the same way in every run.
        return sorted({*meanings, *kinds, *map(" ".join, combinations(sorted(kinds - self._weak), 2))})

    def _sums(self, features: Iterable[Weights]) -> list[float]:
        sums = [0.0] * len(self._topics)
        for weights in features:
            for topic, weight in weights.items():
                sums[topic] += weight
        return sums

    def _learn(self, right_topic: int, features: Sequence[Weights]) -> None:
        """Take one step of gradient descent for one phrasing, changing the weights of its features in place."""
        scale = len(features) ** -0.5
        odds = [exp(each * scale) for each in self._sums(features)]
        total = sum(odds)
        step, least = LEARNING_RATE * scale, WORTH_CORRECTING * total
        changes = {topic: -step * each / total for topic, each in enumerate(odds) if each > least}
        changes[right_topic] = step * (1 - odds[right_topic] / total)
        for weights in features:
            for topic, change in changes.items():
                weights[topic] = weights.get(topic, 0) + change
