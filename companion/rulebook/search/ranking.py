"""Scores how like each topic a question is, by TF-IDF.

A topic's score has two parts: how typical the question's terms are of the topic as a whole, and the cosine similarity
between the question and the topic's nearest phrasings.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from math import hypot, log

from companion.rulebook.search.phrasings import UNCOVERED, Topic
from companion.rulebook.search.vocabulary import Word, kind_of

# These values were tuned on phrasings that were held back, and on the development list: see benchmarks/search.py.
#: The weights of terms, against 1 for a word's meaning: a word's exact form, and two words in a row.
FORM_WEIGHT, PAIR_WEIGHT = 0.6, 0.5
#: The weights of a weak word such as "how" or "my", and of one particular rank or number.
WEAK_WEIGHT, RANK_WEIGHT = 0.7, 0.7
#: How fast a term gains weight as fewer topics use it.
RARITY_POWER = 0.6
#: What a use of a word in a rule's text counts for, against 1 for a use in a phrasing.
USE_IN_TEXT = 0.5
#: How many uses make a term half as typical of a topic as a term can be.
HALF_TYPICAL = 2.0
#: The weights of a topic's three nearest phrasings, against 1 for the topic as a whole.
NEAREST_WEIGHTS = (0.3, 0.2, 0.2)
#: The bonus for a phrasing that is the question itself. The power makes the bonus fade fast as the two differ.
VERBATIM_BONUS, VERBATIM_POWER = 0.4, 6
#: A word that the books use this often has a familiarity of 1.
EVERYDAY_USES = 20
#: The cap on familiarity, so that one common word does not outweigh many unknown words.
MOST_FAMILIAR = 1.3
#: The familiarity of a word that is in no book.
STRANGE = -1

#: A phrasing or a paragraph that has been read into words, with the topic that it is about.
Sample = tuple[Topic, Sequence[Word]]


class Ranking:
    """An inverted index from terms to the topics and the phrasings that use them."""

    def __init__(self, phrasings: Iterable[Sample], texts: Iterable[Sample], weak: set[str]) -> None:
        self._weak = weak
        terms_of_phrasings = [(topic, _terms(words)) for topic, words in phrasings]
        # Phrasings are known by their place in this list.
        self._topic_of = [topic for topic, _ in terms_of_phrasings]
        self._phrasings_with: dict[str, list[int]] = defaultdict(list)
        self._uses: dict[str, dict[Topic, float]] = defaultdict(dict)
        for phrasing, (topic, terms) in enumerate(terms_of_phrasings):
            for term in terms:
                self._phrasings_with[term].append(phrasing)
                uses = self._uses[term]
                uses[topic] = uses.get(topic, 0) + 1
        for topic, words in texts:
            for term in {word.meaning for word in words}:
                uses = self._uses[term]
                uses[topic] = uses.get(topic, 0) + USE_IN_TEXT
        self._topic_count = len(set(self._topic_of))
        self._greatest_rarity = self._rarity(1)
        self._weights = {term: self._weight(term, uses) for term, uses in self._uses.items()}
        self._lengths = [hypot(*map(self._weights.__getitem__, terms)) for _, terms in terms_of_phrasings]

    def scores(self, words: Sequence[Word]) -> dict[Topic, float]:
        """The score of each topic that uses any of the words. A word that no topic uses lowers every score."""
        confidence = {word.meaning: word.confidence for word in words}
        # Sorted, so that sums round the same way in every run.
        terms = sorted(_terms(words) & self._weights.keys())
        question = {term: self._weights[term] * confidence.get(term, 1) for term in terms}
        unknown = (self._greatest_rarity for meaning in confidence if meaning not in self._weights)
        length = hypot(*question.values(), *unknown)
        scores: dict[Topic, float] = defaultdict(float)
        for term, weight in question.items():
            for topic, uses in self._uses[term].items():
                scores[topic] += (weight / length) ** 2 * uses / (uses + HALF_TYPICAL)
        for topic, cosines in self._cosines(question, length).items():
            cosines.sort(reverse=True)
            nearest = sum(cosine * weight for cosine, weight in zip(cosines, NEAREST_WEIGHTS, strict=False))
            scores[topic] += nearest + VERBATIM_BONUS * cosines[0] ** VERBATIM_POWER
        return scores

    def familiarity(self, word: Word) -> float:
        """How strongly a word suggests that a question is about the books, or `STRANGE` if no book has the word."""
        uses = sum(count for topic, count in self._uses.get(word.meaning, {}).items() if topic != UNCOVERED)
        if not uses and not word.meaning[0].isdigit():
            return STRANGE
        return min(MOST_FAMILIAR, uses / EVERYDAY_USES) * word.confidence

    def _cosines(self, question: Mapping[str, float], length: float) -> dict[Topic, list[float]]:
        """By topic, the cosine between the question and each phrasing that shares a term with the question."""
        products: dict[int, float] = defaultdict(float)
        for term, weight in question.items():
            product = weight * self._weights[term] / length
            for phrasing in self._phrasings_with.get(term, ()):
                products[phrasing] += product
        cosines = defaultdict(list)
        for phrasing, product in products.items():
            cosines[self._topic_of[phrasing]].append(product / self._lengths[phrasing])
        return cosines

    def _rarity(self, topics: float) -> float:
        """The inverse document frequency of a term that this many topics use."""
        return float(log(1 + self._topic_count / topics) ** RARITY_POWER)

    def _weight(self, term: str, uses: Mapping[Topic, float]) -> float:
        """A term weighs more, the fewer topics use it. A topic that hardly uses the term counts as part of a topic."""
        counts = uses.values()
        rarity = self._rarity((sum(counts) / hypot(*counts)) ** 2) if len(uses) > 1 else self._greatest_rarity
        if term.startswith("="):
            return FORM_WEIGHT * rarity
        if " " in term:
            return PAIR_WEIGHT * rarity
        if term in self._weak:
            return WEAK_WEIGHT * rarity
        return RANK_WEIGHT * rarity if kind_of(term) != term else rarity


def _terms(words: Sequence[Word]) -> set[str]:
    """What is compared: each word's meaning and kind, its exact form as `=form`, and two in a row as `one other`."""
    meanings = [word.meaning for word in words]
    kinds = list(map(kind_of, meanings))
    pairs = (*pairwise(meanings), *pairwise(kinds))
    return {*meanings, *kinds, *(f"={word.form}" for word in words), *map(" ".join, pairs)}
