"""Scores topics for a question by TF-IDF: against each topic's nearest phrasings, and against all its words at once."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from math import hypot, log

from companion.rulebook.search.phrasings import UNCOVERED, Topic
from companion.rulebook.search.vocabulary import Word, kind_of

# These were tuned on phrasings that were held back, and on the development list: see benchmarks/search.py.
#: What a word's exact form counts for, and two words in a row, against 1 for a word's meaning.
FORM, PAIR = 0.6, 0.5
#: What a word such as "how" or "my" counts for, and one rank rather than another.
WEAK, RANK = 0.7, 0.7
#: What a word in a rule's text counts for, against 1 in a phrasing.
IN_TEXT = 0.5
#: What the nearest phrasing counts for, and the two after it, against 1 for the topic as a whole.
NEAREST = (0.3, 0.2, 0.2)
#: A phrasing that is almost the question itself earns up to this much more.
VERBATIM = 0.4
#: How many uses make a word half as typical of a topic as it can be.
HALF_TYPICAL = 2.0
#: How fast a term gains weight as fewer topics use it.
RARITY = 0.6
#: A word speaks for a question by its uses over EVERYDAY, up to FAMILIAR.
EVERYDAY, FAMILIAR = 20, 1.3

Sentence = tuple[Topic, Sequence[Word]]


def _terms(words: Sequence[Word]) -> set[str]:
    """Meanings and their kinds, forms after an equals sign, and two words in a row with a space between them."""
    meanings = [word.meaning for word in words]
    kinds = list(map(kind_of, meanings))
    pairs = (*pairwise(meanings), *pairwise(kinds))
    return {*meanings, *kinds, *(f"={word.form}" for word in words), *map(" ".join, pairs)}


class Ranking:
    def __init__(self, phrasings: Iterable[Sentence], texts: Iterable[Sentence], weak: set[str]) -> None:
        self._weak = weak
        asked = [(topic, _terms(words)) for topic, words in phrasings]
        self._topics = [topic for topic, _ in asked]
        self._uses: dict[str, dict[Topic, float]] = defaultdict(dict)
        self._phrasings: dict[str, list[int]] = defaultdict(list)
        for number, (topic, terms) in enumerate(asked):
            for term in terms:
                self._phrasings[term].append(number)
                uses = self._uses[term]
                uses[topic] = uses.get(topic, 0) + 1
        for topic, words in texts:
            for term in {word.meaning for word in words}:
                uses = self._uses[term]
                uses[topic] = uses.get(topic, 0) + IN_TEXT
        self._count = len(set(self._topics))
        self._rarest = self._rarity(1)
        self._weights = {term: self._weight(term, uses) for term, uses in self._uses.items()}
        self._lengths = [hypot(*map(self._weights.__getitem__, terms)) for _, terms in asked]

    def _rarity(self, topics: float) -> float:
        return float(log(1 + self._count / topics) ** RARITY)

    def _weight(self, term: str, uses: Mapping[Topic, float]) -> float:
        """A term weighs more, the fewer topics share its uses. A topic that hardly uses it hardly shares it."""
        counts = uses.values()
        rarity = self._rarity((sum(counts) / hypot(*counts)) ** 2) if len(uses) > 1 else self._rarest
        if term.startswith("="):
            return FORM * rarity
        if " " in term:
            return PAIR * rarity
        return (WEAK if term in self._weak else RANK if kind_of(term) != term else 1) * rarity

    def scores(self, words: Sequence[Word]) -> dict[Topic, float]:
        """Each topic that has any of the words. Words that none has lower every score."""
        sure = {word.meaning: word.sure for word in words}
        # Sorted, so that sums round the same way in every run.
        asked = {term: self._weights[term] * sure.get(term, 1) for term in sorted(_terms(words) & self._weights.keys())}
        length = hypot(*asked.values(), *(self._rarest for meaning in sure if meaning not in self._weights))
        scores: dict[Topic, float] = defaultdict(float)
        shared: dict[int, float] = defaultdict(float)
        for term, weight in asked.items():
            for topic, uses in self._uses[term].items():
                scores[topic] += (weight / length) ** 2 * uses / (uses + HALF_TYPICAL)
            product = weight * self._weights[term] / length
            for number in self._phrasings.get(term, ()):
                shared[number] += product
        cosines = defaultdict(list)
        for number, product in shared.items():
            cosines[self._topics[number]].append(product / self._lengths[number])
        for topic, found in cosines.items():
            found.sort(reverse=True)
            scores[topic] += sum(map(float.__mul__, found, NEAREST)) + VERBATIM * found[0] ** 6
        return scores

    def familiarity(self, word: Word) -> float:
        """How much a word speaks for the question being about the books. It is -1 if they do not have it."""
        uses = sum(count for topic, count in self._uses.get(word.meaning, {}).items() if topic != UNCOVERED)
        return min(FAMILIAR, uses / EVERYDAY) * word.sure if uses or word.meaning[0].isdigit() else -1
